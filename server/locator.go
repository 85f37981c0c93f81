package server

import (
	"cmp"
	"html/template"
	"net/http"
	"strings"

	"zigzag/server/lessons"
	"zigzag/server/protocol"
)

// A locator gives the addresses of what a page refers to. The same handlers and templates write a
// page for the server, for a site and for an interactive file, and only their locators differ.
type locator interface {
	host() protocol.Host
	// page is "" for a page that cannot be reached.
	page(path, query string) string
	// asset takes a name in package static.
	asset(name string) template.URL
	thumbnail(link, theme string) string
	image(*lessons.Image) string
	// finish makes the last changes to a page before it is written.
	finish(*page) error
}

type locatorKey struct{}

func (s *Server) locatorOf(r *http.Request) locator {
	if exported, found := r.Context().Value(locatorKey{}).(locator); found {
		return exported
	}
	return served{s.base}
}

// served is the locator of the server's own pages.
type served struct{ base string }

func (served) host() protocol.Host { return protocol.ServerHost }

func (s served) page(path, query string) string { return withQuery(s.base+path, query) }

func (s served) asset(name string) template.URL {
	return template.URL(s.base + "/static/" + assetVersion() + "/" + name)
}

func (s served) thumbnail(link, theme string) string {
	return s.base + "/api/figure.svg?size=360x240&" + link + "&theme=" + cmp.Or(theme, "light")
}

func (s served) image(image *lessons.Image) string { return s.base + imagePath(image) }

func (served) finish(*page) error { return nil }

func withQuery(address, query string) string { return strings.TrimSuffix(address+"?"+query, "?") }

// Asset is the address of a file of package static.
func (p *page) Asset(name string) template.URL { return p.locator.asset(name) }

// Host is what will hold the page.
func (p *page) Host() protocol.Host { return p.locator.host() }
