package protocol

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/server/lang"
)

// Mark is a draw.Mark in the reader's language.
type Mark struct {
	Shape    draw.Shape  `json:"shape"`
	Role     draw.Role   `json:"role"`
	At       coordinates `json:"at"`
	Label    string      `json:"label,omitempty"`
	Name     string      `json:"name,omitempty"`
	Term     string      `json:"term,omitempty"`
	Opacity  []Number    `json:"opacity,omitempty"`
	Group    int         `json:"group,omitempty"`
	Pickable bool        `json:"pickable,omitempty"`
	Edge     draw.Edge   `json:"edge,omitempty"`
	Cells    []byte      `json:"cells,omitempty"`
	Columns  int         `json:"columns,omitempty"`
}

// NewMarks encodes marks, with so many significant digits to a coordinate.
func NewMarks(marks []draw.Mark, digits int, l *lang.Language) []Mark {
	out := make([]Mark, len(marks))
	for i, m := range marks {
		out[i] = Mark{
			Shape: m.Shape, Role: m.Role, At: coordinates{m.At, digits}, Label: l.Translate(m.Label), Name: l.Translate(m.Name),
			Term: m.Term, Group: m.Group, Pickable: m.Pickable, Edge: m.Edge, Cells: m.Cells, Columns: m.Columns,
		}
		for _, opacity := range m.Opacity {
			out[i].Opacity = append(out[i].Opacity, Number(math.Round(100*opacity)/100))
		}
	}
	return out
}

// Detail is what a method shows of one step. It shares memory with the method's own, so it must
// be encoded before the run goes on.
type Detail struct {
	K         int        `json:"k"`
	Marks     []Mark     `json:"marks"`
	Panels    []panel    `json:"panels,omitempty"`
	Sentence  string     `json:"sentence,omitempty"`
	Equations []equation `json:"equations,omitempty"`
}

type panel struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	X      string `json:"x,omitempty"`
	Y      string `json:"y,omitempty"`
	Box    Box    `json:"box"`
	Square bool   `json:"square,omitempty"`
	Marks  []Mark `json:"marks"`
	Note   string `json:"note,omitempty"`
}

type equation struct {
	Rule   string `json:"rule"`
	Worked string `json:"worked"`
}

// NewDetail encodes a step's marks and panels and, with why, its explanation.
func NewDetail(d *engine.Detail, digits int, why bool, l *lang.Language) Detail {
	out := Detail{K: d.K, Marks: NewMarks(d.Marks, digits, l)}
	for _, p := range d.Panels {
		out.Panels = append(out.Panels, panel{
			p.ID, l.Translate(p.Title), l.Translate(p.X), l.Translate(p.Y), NewBox(p.Box), p.Square,
			NewMarks(p.Marks, DigitsFor(p.Box), l), l.Translate(p.Note),
		})
	}
	if why {
		out.Sentence = l.Translate(d.Sentence)
		for _, eq := range d.Equations {
			out.Equations = append(out.Equations, equation{eq.Rule, eq.Filled()})
		}
	}
	return out
}
