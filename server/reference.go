package server

import (
	"net/http"
	"slices"

	"zigzag/engine"
	"zigzag/engine/methods"
	"zigzag/server/render/export"
	"zigzag/surfaces/base/msg"
)

// entry is a surface or a method on the reference page.
type entry struct {
	ID, Name, About, TeX, Link string
	// Params are always shown, and More are the optional settings.
	Params, More []export.Param
	// One of these is set.
	Method  *export.Method
	Surface *export.Surface
	// Only lists the surfaces that a method runs on, unless it runs on all.
	Only []export.Surface
}

type chapter struct {
	Name    string
	Entries []entry
}

func (s *Server) referencePage(w http.ResponseWriter, r *http.Request) error {
	p, err := s.newTextPage(r, "/reference", msg.T("Reference"),
		msg.T("Every method and surface, with its rule and the parameters that a link can set."))
	if err != nil {
		return err
	}
	c := export.NewCatalog(p.language)
	var chapters []chapter
	for _, m := range c.Methods {
		if len(chapters) == 0 || chapters[len(chapters)-1].Name != m.Family {
			chapters = append(chapters, chapter{Name: m.Family})
		}
		last := &chapters[len(chapters)-1]
		last.Entries = append(last.Entries, methodEntry(m, c.Surfaces))
	}
	library := chapter{Name: p.language.Translate(msg.T("Surfaces"))}
	for _, f := range c.Surfaces {
		library.Entries = append(library.Entries, entry{
			ID: f.ID, Name: f.Name, About: f.About, TeX: f.TeX, Link: "surface=" + f.ID, Params: f.Params, Surface: &f,
		})
	}
	p.Content = slices.Concat(chapters, []chapter{library})
	return s.render(w, "reference.html", p)
}

func methodEntry(m export.Method, all []export.Surface) entry {
	e := entry{ID: m.ID, Name: m.Name, About: m.About, TeX: m.Rule, Method: &m}
	for _, p := range m.Params {
		if p.Optional {
			e.More = append(e.More, p)
		} else {
			e.Params = append(e.Params, p)
		}
	}
	if len(m.Surfaces) == 0 { // it needs a curve
		e.Link = methods.Home(methods.Find(m.ID)) + "&at=2&run=" + m.ID
		return e
	}
	surface := m.Surfaces[0]
	if len(m.Surfaces) < len(all) {
		e.Only = slices.DeleteFunc(slices.Clone(all), func(f export.Surface) bool { return !slices.Contains(m.Surfaces, f.ID) })
	} else if m.Kind == engine.Global {
		surface = "styblinski" // one bowl gives a global search nothing to choose between
	}
	e.Link = "surface=" + surface + "&run=" + m.ID
	return e
}

// With returns the page with other content, for a template that needs both.
func (p *page) With(content any) *page {
	part := *p
	part.Content = content
	return &part
}
