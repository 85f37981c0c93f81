package server

import (
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
	"zigzag/static"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// boot is what the page's script starts from.
type boot struct {
	Lang       string               `json:"lang"`
	Languages  []*lang.Language     `json:"languages"`
	Messages   msg.Dictionary       `json:"messages"`
	Base       string               `json:"base"`
	PublicURL  string               `json:"publicUrl"`
	Assets     string               `json:"assets"`
	Libraries  bool                 `json:"libraries"`
	Mode       string               `json:"mode"`
	Link       string               `json:"link"`
	Warnings   []string             `json:"warnings"`
	InputError *protocol.InputError `json:"refusal,omitempty"`
	// Class is the code of the class that the page follows.
	Class    string       `json:"class,omitempty"`
	Surfaces []menuItem   `json:"surfaces"`
	Families []menuFamily `json:"families"`
	Style    *style.Sheet `json:"style"`
}

type menuItem struct {
	ID    string   `json:"id"`
	Name  string   `json:"name"`
	About string   `json:"about"`
	Only  []string `json:"only,omitempty"`
}

type menuFamily struct {
	Name    string     `json:"name"`
	Methods []menuItem `json:"methods"`
}

func (s *Server) newBoot(p *page, e *experiment.Experiment, refusal error) *boot {
	l := p.language
	b := &boot{
		Lang: l.ID, Languages: lang.All(), Messages: l.Page, Base: s.base, PublicURL: s.publicURL(), Assets: p.Assets,
		Libraries: static.HasLibraries(), Mode: p.Mode, Link: e.Link(), Warnings: l.TranslateAll(e.Warnings), Style: &style.Default,
	}
	if refusal != nil {
		b.InputError = protocol.NewRefusal(refusal, l)
	}
	for _, entry := range surfaces.Library {
		b.Surfaces = append(b.Surfaces, menuItem{ID: entry.ID, Name: l.Translate(entry.Name), About: l.Translate(entry.About)})
	}
	for _, family := range methods.Families {
		menu := menuFamily{Name: l.Translate(family.Name), Methods: []menuItem{}}
		for _, m := range family.Methods {
			item := menuItem{ID: m.ID, Name: l.Translate(m.Name), About: l.Translate(m.About)}
			if m.Needs != nil {
				item.Only = methods.SurfacesFor(m)
			}
			menu.Methods = append(menu.Methods, item)
		}
		b.Families = append(b.Families, menu)
	}
	return b
}
