package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

func TestAWrongAddressIsRedirectedOrGetsAPage(t *testing.T) {
	for _, base := range []string{"", "/zigzag"} {
		config := Config{}
		config.BaseURL.Path = base
		s := newSite(t, config)
		s.Client().CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		second := lessonPath(s.app.config.Lessons.BuiltIn()[1])
		for path, want := range map[string]string{
			"/reference/?lang=es": "/reference?lang=es", "/Lessons": "/lessons", "/lessons/2": second, "/lessons/2/3": second + "/3",
			second + "/2/": second + "/2", "/R/ABCDEFGH": "/r/abcdefgh",
		} {
			if got := s.get(base + path); got.status != http.StatusFound || got.header.Get("Location") != base+want {
				t.Errorf("%s: %d to %s", base+path, got.status, got.header.Get("Location"))
			}
		}
		for _, path := range []string{"/lessons/999", "/lessons/0", second + "/99", "/nowhere", "//example.net/", "/%3Cb%3E"} {
			got := s.get(base + path)
			if got.status != http.StatusNotFound || !strings.Contains(got.body, "<h1>Page not found") || strings.Contains(got.body, "<b>") {
				t.Errorf("%s: %d %.200s", base+path, got.status, got.body)
			}
		}
		for path, accept := range map[string]string{"/api/nowhere": "text/html", "/nowhere": "application/json"} {
			if got := s.get(base+path, "Accept", accept); got.status != http.StatusNotFound || !json.Valid([]byte(got.body)) {
				t.Errorf("%s: %d %.200s", base+path, got.status, got.body)
			}
		}
	}
}
