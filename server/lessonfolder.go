package server

import (
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"zigzag/server/lessons"
	"zigzag/surfaces/base/msg"
)

// lessonImage serves an image that a lesson shows. The name is a hash, and never reaches the file system.
func (s *Server) lessonImage(w http.ResponseWriter, r *http.Request) error {
	course, _ := s.config.Lessons.Current()
	image := course.Image(pathParam(r, "name"))
	if image == nil {
		return notFound(w, r)
	}
	h := w.Header()
	h.Set("Content-Type", image.MediaType)
	h.Set("Cache-Control", "public, max-age=31536000, immutable")
	h.Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:")
	_, err := w.Write(image.Data)
	return err
}

// folderWatch tells a page where to ask whether the lecturer's files have changed, and which version it shows.
type folderWatch struct{ URL, Version string }

// folderWatch is for one lesson or, with no slug, for the gallery. It is nil if there is no folder.
func (s *Server) folderWatch(slug, version, lang string) *folderWatch {
	if s.config.Lessons == nil {
		return nil
	}
	return &folderWatch{s.base + "/api/lessons/status?" + url.Values{"lesson": {slug}, "lang": {lang}}.Encode(), version}
}

var problemList = template.Must(template.New("").Parse(`<details class="lesson-problems{{if .Fatal}} fatal" open{{else}}"{{end}}>` +
	`<summary>{{.Heading}}</summary><ul>{{range .Items}}<li><b>{{.Place}}</b> {{.Text}}</li>{{end}}</ul></details>`))

// lessonStatus answers a page that has a folderWatch.
func (s *Server) lessonStatus(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	course, problems := s.config.Lessons.Current()
	version, links := course.Version(), []string{}
	if slug := r.URL.Query().Get("lesson"); slug != "" {
		i := course.Find(slug)
		if i < 0 { // some editors remove a file for a moment as they save it
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
		version = course[i].Version
		for _, step := range course[i].Steps {
			links = append(links, step.Link)
		}
		problems = slices.DeleteFunc(slices.Clone(problems), func(p lessons.Problem) bool { return p.Slug != slug && p.Line > 0 })
	}
	var list strings.Builder
	if len(problems) > 0 {
		language := languageOf(r)
		heading := msg.Count(len(problems), "{n} warning for the author", "{n} warnings for the author")
		if problems.Fatal() {
			heading = msg.T("A saved change has a mistake, and is not shown.")
		}
		var items []map[string]string
		for _, p := range problems {
			items = append(items, map[string]string{"Place": p.Place(), "Text": language.Translate(p.Text)})
		}
		if err := problemList.Execute(&list, map[string]any{"Fatal": problems.Fatal(), "Heading": language.Translate(heading), "Items": items}); err != nil {
			return err
		}
	}
	return writeJSON(w, http.StatusOK, map[string]any{"version": version, "links": links, "problems": list.String()})
}
