package server

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/server/lang"
	"zigzag/server/lessons"
	"zigzag/server/render/export"
)

// addresses lists what an attribute holds, wherever a pattern that ends in its name matches.
func addresses(body, pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern+`="([^"]*)"`).FindAllStringSubmatch(body, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func TestALessonsPageHoldsAllItsTextInEachLanguage(t *testing.T) {
	s := newSite(t, Config{})
	for _, lesson := range lessons.BuiltIn() {
		for _, l := range lang.All() {
			body := s.get("/lessons/" + lesson.Slug + "?lang=" + l.ID).body
			for i, step := range lesson.In(l.ID).Steps {
				if !strings.Contains(body, string(step.Heading.HTML)) || !strings.Contains(body, string(step.Body.HTML)) {
					t.Errorf("%s in %s lacks step %d", lesson.Slug, l.ID, i+1)
				}
			}
			if image := addresses(body, `og:image" content`); len(image) != 1 || !strings.HasSuffix(image[0], lesson.Cover) {
				t.Errorf("%s previews as %q", lesson.Slug, image)
			}
		}
	}
	for _, path := range []string{"/lessons/nothing", "/lessons/minima/0", "/lessons/minima/6", "/lessons/minima/x/text"} {
		if status := s.get(path).status; status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
}

func TestNextLeadsFromTheGalleryThroughEveryStepAndBack(t *testing.T) {
	s := newSite(t, Config{BaseURL: url.URL{Scheme: "https", Host: "example.org", Path: "/course"}})
	hiddenStep := regexp.MustCompile(`<section [^>]* hidden>`)
	const gallery = "/course/lessons?lang=ja&theme=dark"
	at := addresses(s.get(gallery).body, `card-link" href`)[0]
	for _, lesson := range lessons.BuiltIn() {
		for i, step := range lesson.In("ja").Steps {
			path, query, _ := strings.Cut(at, "?")
			if i == 0 {
				path += "/1"
			}
			if words := s.get(path + "/text?" + query).body; !strings.Contains(words, string(step.Body.HTML)) || hiddenStep.MatchString(words) {
				t.Fatalf("%s is not step %d of %s: %s", at, i+1, lesson.Slug, words)
			}
			at = addresses(s.get(at).body, `rel="next" href`)[0]
		}
	}
	if at != gallery {
		t.Errorf("the last step leads to %s", at)
	}
}

func TestEveryThumbnailIsAFigure(t *testing.T) {
	const typedRule = 1
	s := newSite(t, Config{})
	c := export.NewCatalog(lang.Match("en"))
	for path, want := range map[string]int{"/lessons": len(lessons.BuiltIn()), "/reference": len(c.Methods) + len(c.Surfaces) + typedRule} {
		pictures := addresses(s.get(path).body, `alt="" width="360" height="240" loading="lazy" src`)
		if len(pictures) != want {
			t.Errorf("%s has %d pictures, not %d", path, len(pictures), want)
		}
		for _, picture := range pictures {
			if reply := s.get(picture); reply.status != http.StatusOK {
				t.Errorf("%s: %s", picture, reply.body)
			}
		}
	}
}

func TestTheReferenceOpensEveryMethodAndSurface(t *testing.T) {
	body := newSite(t, Config{}).get("/reference").body
	entry := func(id string) string {
		_, rest, found := strings.Cut(body, fmt.Sprintf(`class="entry" id=%q`, id))
		if !found || strings.Contains(rest, fmt.Sprintf(`id=%q`, id)) {
			t.Fatalf("%s should have one anchor", id)
		}
		text, _, _ := strings.Cut(rest, "</article>")
		return text
	}
	c := export.NewCatalog(lang.Match("en"))
	for _, m := range c.Methods {
		text := entry(m.ID)
		if opened := enginetest.Parse(t, addresses(text, `opener" href`)[0]); opened.Runs[0].Method.ID != m.ID {
			t.Errorf("%s opens %s", m.ID, opened.Link())
		}
		for _, p := range m.Params {
			if !strings.Contains(text, "<code>"+p.Key+"</code>") {
				t.Errorf("%s lacks %s", m.ID, p.Key)
			}
		}
	}
	for _, f := range c.Surfaces {
		if text := html.UnescapeString(entry(f.ID)); !strings.Contains(text, f.TeX) || !strings.Contains(text, "?surface="+f.ID) {
			t.Errorf("%s lacks its formula or its link", f.ID)
		}
	}
}
