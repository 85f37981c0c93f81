package server

import (
	"slices"

	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/engine/methods/rule"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
	"zigzag/static"
	"zigzag/surfaces"
)

// newBoot gives a page's script what it starts from. linkErr, unless nil, is why the address's
// link was refused.
func (s *Server) newBoot(p *page, e *experiment.Experiment, linkErr error) *protocol.Boot {
	l := p.language
	b := &protocol.Boot{
		Lang: l.ID, Languages: lang.All(), Messages: l.Page, Base: s.base, PublicURL: s.publicURL(), Assets: s.base + "/static/" + assetVersion(),
		Host: p.Host(), ShareURL: s.config.ShareURL, Engine: static.EngineSize(),
		Libraries: static.HasLibraries(), Mode: p.Mode, Link: e.Link(), Warnings: l.TranslateAll(e.Warnings), Style: &style.Default,
	}
	if linkErr != nil {
		b.InputError = protocol.NewInputError(linkErr, l)
	}
	sampled := methods.SurfacesFor(methods.Find("sgd"))
	for _, entry := range surfaces.Library {
		item := protocol.MenuItem{ID: entry.ID, Name: l.Translate(entry.Name), About: l.Translate(entry.About)}
		b.Surfaces = append(b.Surfaces, protocol.MenuSurface{MenuItem: item, Sampled: slices.Contains(sampled, entry.ID)})
	}
	for _, example := range rule.Examples {
		b.Rules = append(b.Rules, protocol.MenuRule{ID: example.ID, Name: l.Translate(example.Name), Source: example.Source, Settings: example.Settings})
	}
	for _, family := range methods.Families {
		menu := protocol.MenuFamily{Name: l.Translate(family.Name), Methods: []protocol.MenuMethod{}}
		for _, m := range family.Methods {
			item := protocol.MenuMethod{MenuItem: protocol.MenuItem{ID: m.ID, Name: l.Translate(m.Name), About: l.Translate(m.About)}}
			if item.Variables = m.Variables; m.Needs != nil {
				item.Only = methods.SurfacesFor(m)
			}
			for _, p := range m.Params {
				if p.Main && len(p.Choices) == 0 {
					item.Numbers = append(item.Numbers, p.Key)
				}
			}
			menu.Methods = append(menu.Methods, item)
		}
		b.Families = append(b.Families, menu)
	}
	return b
}
