// Package style is the one table of colours, glyphs and dashes that the page, the charts and the
// exported figures all draw from.
package style

import "zigzag/engine/draw"

// Sheet is the whole table.
type Sheet struct {
	Light Theme              `json:"light"`
	Dark  Theme              `json:"dark"`
	Runs  []Run              `json:"runs"`
	Roles map[draw.Role]Role `json:"roles"`
}

// Theme returns the dark theme or the light one.
func (s *Sheet) Theme(dark bool) *Theme {
	if dark {
		return &s.Dark
	}
	return &s.Light
}

// Theme holds the colours, as #rrggbb.
type Theme struct {
	Paper string `json:"paper"`
	Ink   string `json:"ink"`
	// The contour bands go from Low, at the least cost, to High.
	Low     string            `json:"low"`
	High    string            `json:"high"`
	Contour string            `json:"contour"`
	Runs    []string          `json:"runs"`
	Groups  []string          `json:"groups"`
	Colours map[string]string `json:"colours"`
}

// Run is what, besides colour, tells one run from another.
type Run struct {
	Glyph string    `json:"glyph"`
	Dash  []float64 `json:"dash,omitempty"`
}

// Role is the look of the marks with one role. Lengths are in CSS pixels.
type Role struct {
	// Colour is a key of Theme.Colours, or "run" for the colour of the run that drew the mark.
	Colour  string    `json:"colour"`
	Glyph   string    `json:"glyph"`
	Radius  float64   `json:"radius"`
	Width   float64   `json:"width"`
	Dash    []float64 `json:"dash,omitempty"`
	Opacity float64   `json:"opacity"`
	// Fill is the opacity inside areas, boxes and ellipses.
	Fill float64 `json:"fill"`
}

// Default is Zigzag's look. The runs' colours follow Okabe and Ito, darkened to read on pale bands.
var Default = Sheet{
	Light: Theme{
		Paper: "#ffffff", Ink: "#1f2733", Low: "#abc6e0", High: "#fbfcfe", Contour: "#7f9bb8",
		Runs:   []string{"#d9480f", "#0b5cad", "#00805f", "#a8408a", "#9a6a00", "#1f2733", "#0e8aa8", "#6741d9"},
		Groups: []string{"#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#8c6bd1", "#a3a32b"},
		Colours: map[string]string{
			"ink": "#1f2733", "grey": "#66758a", "red": "#c2255c", "green": "#00805f",
			"amber": "#b86e00", "violet": "#6741d9", "blue": "#0b5cad", "glow": "#ffd84d", "shade": "#c9c4bd",
		},
	},
	Dark: Theme{
		Paper: "#12171f", Ink: "#e6ebf2", Low: "#2f4c6b", High: "#10151d", Contour: "#6384a8",
		Runs:   []string{"#ff8a4c", "#6cb8ff", "#3ddba8", "#f291d2", "#f2c94c", "#e6ebf2", "#4fd8f0", "#b49cff"},
		Groups: []string{"#e69f00", "#56b4e9", "#1fb88c", "#dd8fba", "#4a90e2", "#f07a2e", "#a98cf0", "#c4c44a"},
		Colours: map[string]string{
			"ink": "#e6ebf2", "grey": "#9aa8ba", "red": "#ff7aa2", "green": "#3ddba8",
			"amber": "#f2c94c", "violet": "#b49cff", "blue": "#6cb8ff", "glow": "#8a6d12", "shade": "#3a3836",
		},
	},
	Runs: []Run{
		{"circle", nil}, {"square", nil}, {"diamond", nil}, {"triangle", nil},
		{"wedge", []float64{7, 3}}, {"circle", []float64{2, 3}}, {"square", []float64{7, 3}}, {"diamond", []float64{2, 3}},
	},
	Roles: map[draw.Role]Role{
		draw.Step:       {"run", "circle", 4, 2.5, nil, 1, 0.12},
		draw.Gradient:   {"ink", "circle", 3, 1.75, nil, 1, 0.1},
		draw.Memory:     {"violet", "circle", 3, 1.75, nil, 1, 0.1},
		draw.Probe:      {"ink", "ring", 3.5, 1.25, nil, 0.85, 0.05},
		draw.Accepted:   {"green", "circle", 3.5, 1.5, nil, 1, 0.15},
		draw.Uphill:     {"amber", "triangle", 4.5, 1.5, nil, 1, 0.15},
		draw.Rejected:   {"red", "cross", 3.5, 1.5, []float64{4, 3}, 0.9, 0.12},
		draw.Model:      {"run", "plus", 4.5, 1.5, []float64{6, 4}, 0.9, 0.04},
		draw.Theory:     {"ink", "plus", 5, 1.25, []float64{2, 3}, 0.8, 0},
		draw.Guide:      {"grey", "circle", 2, 1, nil, 0.8, 0.05},
		draw.Curve:      {"ink", "circle", 3, 1.75, nil, 1, 0.08},
		draw.Member:     {"run", "circle", 3.25, 1.25, nil, 0.85, 0.17},
		draw.Parent:     {"violet", "diamond", 5, 1.5, nil, 1, 0.35},
		draw.Best:       {"amber", "star", 8.5, 1.75, nil, 1, 0.2},
		draw.Discarded:  {"grey", "cross", 3.25, 1.1, nil, 0.9, 0.12},
		draw.Active:     {"red", "ring", 7, 2, nil, 1, 0.15},
		draw.Train:      {"blue", "circle", 2.5, 1.5, nil, 0.7, 0.2},
		draw.Datum:      {"blue", "circle", 4, 1.5, nil, 0.9, 0.2},
		draw.Validation: {"green", "diamond", 3.25, 1.25, []float64{5, 3}, 0.9, 0.2},
		draw.Density:    {"violet", "circle", 3, 1.75, nil, 0.85, 0.25},
		draw.Bits:       {"ink", "square", 3, 1, nil, 1, 1},
		draw.Minimum:    {"ink", "plus", 5, 1.5, nil, 0.9, 0},
		draw.Solution:   {"ink", "star", 8, 1.5, nil, 1, 0},
		draw.Constraint: {"ink", "circle", 3, 2, nil, 0.85, 0},
		draw.Infeasible: {"shade", "circle", 3, 0, nil, 1, 0.58},
	},
}
