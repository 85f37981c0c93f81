package server

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
	"zigzag/templates"
)

// pageSet holds each page by its file's name, with the shared parts.
type pageSet map[string]*template.Template

func parsePages() (pageSet, error) {
	names, err := fs.Glob(templates.Files, "[^_]*.html")
	pages := pageSet{}
	for i := 0; err == nil && i < len(names); i++ {
		pages[names[i]], err = template.ParseFS(templates.Files, names[i], "_*.html", names[i]) // again last, to fill the shared parts' blocks
	}
	return pages, err
}

// page is what a template is given.
type page struct {
	Lang               string
	Mode               protocol.Mode
	Title, Description string
	// URL and Image are absolute, for Open Graph.
	URL, Image string
	Boot       *protocol.Boot
	Content    any
	// Kept is the reader's choices, for the links to other pages.
	Kept url.Values
	// FilesAdvice, unless empty, is shown if the page's styles do not load.
	FilesAdvice string
	// An export's head begins with Preamble, and Poster stands in for its plot while the engine loads.
	Preamble template.HTML
	Poster   template.URL

	// status is the reply's, or 0 for OK.
	status   int
	language *lang.Language
	origin   string
	locator  locator
}

// T gives a sentence in the reader's language.
func (p *page) T(english string, args ...any) string {
	return p.language.Translate(msg.Text{English: english, Args: args})
}

// newPage starts a page that shows the experiment of a link. A bad link gives the default
// experiment, with the error beside it.
func (s *Server) newPage(r *http.Request, mode protocol.Mode, link string) (*page, error) {
	l := languageOf(r)
	p := &page{Lang: l.ID, Mode: mode, Kept: keptQuery(r), language: l, origin: s.origin(r), locator: s.locatorOf(r)}
	e, linkErr := s.parse(r, link)
	if _, badLink := errors.AsType[msg.Text](linkErr); linkErr != nil && !badLink {
		return nil, linkErr
	}
	if linkErr != nil {
		var err error
		if e, err = s.parse(r, ""); err != nil {
			return nil, err
		}
	}
	p.FilesAdvice = l.Translate(filesAdvice)
	p.Boot = s.newBoot(p, e, linkErr)
	p.Title, p.Description = "Zigzag", l.Translate(msg.T("See how search algorithms move."))
	if link != "" && linkErr == nil {
		labels := make([]msg.Text, len(e.Runs))
		for i := range labels {
			labels[i] = e.Label(i)
		}
		p.Title = l.Translate(msg.T("{surface}: {methods}", "surface", e.Name(), "methods", labels)) + " · Zigzag"
	}
	p.URL = p.origin + "/?" + e.Link()
	p.Image = p.preview(e.Link())
	return p, nil
}

// origin is the address of the site's root, with no final slash.
func (s *Server) origin(r *http.Request) string {
	if public := s.publicURL(); public != "" {
		return public
	}
	return "http://" + r.Host
}

func (s *Server) publicURL() string {
	if s.config.BaseURL.Host == "" {
		return ""
	}
	return s.config.BaseURL.Scheme + "://" + s.config.BaseURL.Host + s.base
}

func (s *Server) render(w http.ResponseWriter, name string, p *page) error {
	if err := p.locator.finish(p); err != nil {
		return err
	}
	var html bytes.Buffer
	if err := s.pages[name].Execute(&html, p); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Add("Vary", "Accept-Language")
	w.WriteHeader(cmp.Or(p.status, http.StatusOK))
	_, err := html.WriteTo(w)
	return err
}

// openingView is the part of the default surface that its two paths fill.
const openingView = "-4.8,1.8,-3.8,2.2"

func (s *Server) plotPage(mode protocol.Mode) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		p, err := s.newPage(r, mode, r.URL.RawQuery)
		if err != nil {
			return err
		}
		if r.URL.RawQuery == p.Kept.Encode() { // nothing was asked for
			p.Boot.Link += "&view=" + openingView
		}
		if mode == protocol.EmbedMode {
			w.Header().Set("Content-Security-Policy", policy) // any site may frame it
		}
		return s.render(w, "page.html", p)
	}
}
