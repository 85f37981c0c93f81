package server

import (
	"maps"
	"net/http"
	"net/url"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// newTextPage starts a page that has no live plot.
func (s *Server) newTextPage(r *http.Request, path string, title, description msg.Text) (*page, error) {
	p, err := s.newPage(r, protocol.TextMode, "")
	if err != nil {
		return nil, err
	}
	p.Title, p.Description, p.URL = p.language.Translate(title)+" · Zigzag", p.language.Translate(description), p.origin+path
	p.Boot = &protocol.Boot{Host: p.Host(), Assets: p.Boot.Assets, Libraries: p.Boot.Libraries, Languages: p.Boot.Languages}
	return p, nil
}

// keptQuery is the reader's choices that go with them from page to page.
func keptQuery(r *http.Request) url.Values {
	kept := url.Values{}
	if experiment.Lookup(r.URL.RawQuery, "lang") != "" {
		kept.Set("lang", languageOf(r).ID)
	}
	for key, value := range map[string]string{"theme": "dark", "present": "1"} {
		if experiment.Lookup(r.URL.RawQuery, key) == value {
			kept.Set(key, value)
		}
	}
	return kept
}

// To is the address of another page, with the reader's choices.
func (p *page) To(path string) string { return p.locator.page(path, p.Kept.Encode()) }

// Open is the address of the full page for a link, with the reader's choices.
func (p *page) Open(link string) string {
	return p.locator.page("/", strings.TrimSuffix(link+"&"+p.Kept.Encode(), "&"))
}

// In is this page's query in another language.
func (p *page) In(lang string) string {
	query := maps.Clone(p.Kept)
	query.Set("lang", lang)
	return "?" + query.Encode()
}

// Thumbnail is the address of a link's figure, small and without words.
func (p *page) Thumbnail(link string) string {
	return p.locator.thumbnail(plotOnly(link), p.Kept.Get("theme"))
}

// preview is the address of a link's figure for Open Graph.
func (p *page) preview(link string) string {
	return p.origin + "/api/figure.png?size=1200x630&" + plotOnly(link)
}

// plotOnly leaves out of a link the keys that could make its figure slow, or have it refused.
func plotOnly(link string) string {
	for _, key := range []string{"stage", "map", "camera"} {
		_, link = experiment.Take(link, key)
	}
	return link
}
