package server

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zigzag/server/lessons"
)

func TestAFoldersImagesAndProblemsAreServedAndNothingElseOfIt(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"a.md":  "# A\n## One\nlink: run=gd\n\n![](a.svg) <script>",
		"b.md":  "# B\n## One\nlink: run=gd",
		"a.svg": "<svg/>", "answers.png": "secret",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	library, err := lessons.Open(lessons.Options{Folder: folder, NoBuiltIn: true})
	if err != nil {
		t.Fatal(err)
	}
	s := newSite(t, Config{Lessons: library, BaseURL: url.URL{Scheme: "https", Host: "example.org", Path: "/course"}})
	for _, page := range []string{"/lessons/a", "/lessons/a/1/text"} {
		path := addresses(s.get(page).body, "<p><img src")[0]
		image := s.get(path)
		if !strings.HasPrefix(path, "/course/") || image.body != "<svg/>" || !strings.HasPrefix(image.header.Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("%s gives %q, with %v", path, image.body, image.header)
		}
	}
	for _, path := range []string{"/lesson-images/answers.png", "/lesson-images/a.md", "/lesson-images/..%2Fa.svg", "/lessons/minima"} {
		if status := s.get(path).status; status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
	status := func(page string) string { return s.get(addresses(s.get(page).body, "data-folder-status")[0]).body }
	for page, named := range map[string]bool{"/lessons": true, "/lessons/a": true, "/lessons/b": false} {
		if got := status(page); strings.Contains(got, "a.md:5") != named || strings.Contains(got, folder) || strings.Contains(got, `\u003cscript`) {
			t.Errorf("%s: %s", page, got)
		}
	}
}
