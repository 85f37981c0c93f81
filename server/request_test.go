package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheLinkChoosesBeforeTheBrowser(t *testing.T) {
	for _, c := range []struct{ query, accept, want string }{
		{"", "", "en"}, {"", "es-MX,en;q=0.5", "es"}, {"", "la,ja;q=0.8", "ja"}, {"", "la", "en"},
		{"LANG=JA", "es", "ja"}, {"lang=en", "ja", "en"}, {"lang=%", "es", "es"},
	} {
		r := httptest.NewRequest(http.MethodGet, "/?"+c.query, nil)
		r.Header.Set("Accept-Language", c.accept)
		if got := languageOf(r).ID; got != c.want {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}

func TestAPathIsUnescapedOnce(t *testing.T) {
	s := newSite(t, Config{})
	for path, want := range map[string]string{
		"/r/ABCD%20EFGH": `"class":"ABCDEFGH"`, "/r/%41BCDEFGH": `"class":"ABCDEFGH"`,
		"/r/%2541BCDEFGH": "“%41BCDEFGH” is not a class code", "/r/100%25": "“100%” is not a class code", "/r/a%2Fb": "“a/b” is not a class code",
	} {
		if !strings.Contains(s.get(path).body, want) {
			t.Errorf("%s does not give %s", path, want)
		}
	}
}

func TestAWrongMethodIsToldTheRightOnes(t *testing.T) {
	s := newSite(t, Config{})
	for path, want := range map[string]string{"/api/class": "GET, HEAD, POST", "/api/run": "GET, HEAD", "/": "GET, HEAD"} {
		w := httptest.NewRecorder()
		s.app.ServeHTTP(w, httptest.NewRequest(http.MethodPut, path, nil))
		if w.Code != http.StatusMethodNotAllowed || w.Header().Get("Allow") != want {
			t.Errorf("%s: %d, Allow: %s", path, w.Code, w.Header().Get("Allow"))
		}
	}
}
