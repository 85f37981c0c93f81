package export

import (
	"zigzag/engine"
	"zigzag/engine/methods"
	"zigzag/engine/methods/rule"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
)

// Catalog describes every surface and method, for /api/catalog, zigzag list and the reference page.
type Catalog struct {
	Surfaces []Surface `json:"surfaces"`
	Methods  []Method  `json:"methods"`
}

// Surface describes a surface of the library, at its defaults.
type Surface struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	About   string       `json:"about"`
	TeX     string       `json:"tex"`
	Formula string       `json:"formula,omitempty"`
	Domain  protocol.Box `json:"domain"`
	Start   [2]float64   `json:"start"`
	Params  []Param      `json:"params"`
}

// Method describes a method.
type Method struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	About   string      `json:"about"`
	Family  string      `json:"family"`
	Kind    engine.Kind `json:"kind"`
	Rule    string      `json:"rule"`
	Symbols []Symbol    `json:"symbols"`
	Origin  string      `json:"origin,omitempty"`
	// Pseudocode is the method, with its default choices, as a rule that can be typed.
	Pseudocode string   `json:"pseudocode,omitempty"`
	Surfaces   []string `json:"surfaces"`
	// Variables is 1 or 2 for a method that needs just so many.
	Variables int                `json:"variables,omitempty"`
	Params    []Param            `json:"params"`
	Values    []protocol.Reading `json:"values"`
}

// Symbol defines one symbol of a method's rule.
type Symbol struct {
	TeX     string `json:"tex"`
	Meaning string `json:"meaning"`
}

// Param describes a setting.
type Param struct {
	Key     string   `json:"key"`
	Symbol  string   `json:"symbol,omitempty"`
	Label   string   `json:"label"`
	Help    string   `json:"help"`
	Allowed string   `json:"allowed"`
	Choices []string `json:"choices,omitempty"`
	// Default is as a link spells it. It is absent when it depends on the surface.
	Default string `json:"default,omitempty"`
	// Optional says that a link leaves the setting out while it is off.
	Optional bool `json:"optional,omitempty"`
}

// NewCatalog describes everything in the reader's language.
func NewCatalog(l *lang.Language) Catalog {
	var c Catalog
	for _, entry := range surfaces.Library {
		s := entry.Build(param.Defaults(entry.Params))
		c.Surfaces = append(c.Surfaces, Surface{
			entry.ID, l.Translate(entry.Name), l.Translate(entry.About), s.TeX, s.Source,
			protocol.NewBox(s.Domain), [2]float64{s.Start.X, s.Start.Y}, describeParams(entry.Params, l),
		})
	}
	for _, family := range methods.Families {
		for _, m := range family.Methods {
			c.Methods = append(c.Methods, Method{
				m.ID, l.Translate(m.Name), l.Translate(m.About), l.Translate(family.Name), m.Kind, m.Rule, describeSymbols(m, l), m.Origin, rule.Pseudocode(m),
				methods.SurfacesFor(m), m.Variables, describeParams(m.Params, l), protocol.NewReadings(m.Readings, l),
			})
		}
	}
	return c
}

func describeSymbols(m *engine.Method, l *lang.Language) []Symbol {
	symbols := make([]Symbol, len(m.Symbols))
	for i, symbol := range m.Symbols {
		symbols[i] = Symbol{symbol.TeX, l.Translate(symbol.Meaning)}
	}
	return symbols
}

func describeParams(params []*param.Param, l *lang.Language) []Param {
	described := make([]Param, len(params))
	for i, p := range params {
		d := Param{Key: p.Key, Symbol: p.Symbol, Label: l.Translate(p.Label), Help: l.Translate(p.Help), Allowed: l.Translate(p.Describe()), Choices: p.ChoiceIDs(), Optional: p.Optional}
		if !p.Auto {
			d.Default = p.Format(p.Default)
		}
		described[i] = d
	}
	return described
}
