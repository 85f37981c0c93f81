package protocol

import (
	"encoding/json"
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/server/lang"
)

// DetailsRequest is answered by Details for each window.
type DetailsRequest struct {
	Link    string          `json:"link"`
	Windows []DetailsWindow `json:"windows"`
}

// DetailsWindow is the steps from, from+stride, … of a run. The reply has up to `count` of them:
// fewer when they are large, or the run ends.
type DetailsWindow struct {
	Run    int `json:"run"`
	From   int `json:"from"`
	Stride int `json:"stride"`
	Count  int `json:"count"`
	// Panels and Why ask for more than the marks.
	Panels bool `json:"panels,omitempty"`
	Why    bool `json:"why,omitempty"`
	// Phase and Pick count from 1.
	Phase int `json:"phase,omitempty"`
	Pick  int `json:"pick,omitempty"`
	// Follow says that Pick is the item's number as the step began, whatever the phase.
	Follow bool `json:"follow,omitempty"`
}

// Details answers one window.
type Details struct {
	Run     int             `json:"run"`
	Details []EncodedDetail `json:"details"`
}

// Mark is a draw.Mark in the reader's language. engine/draw/mark.go says how each shape reads its points.
type Mark struct {
	Shape    draw.Shape  `json:"shape"`
	Role     draw.Role   `json:"role"`
	At       Coordinates `json:"at"`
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
			Shape: m.Shape, Role: m.Role, At: Coordinates{m.At, digits}, Label: l.Translate(m.Label), Name: l.Translate(m.Name),
			Term: m.Term, Group: m.Group, Pickable: m.Pickable, Edge: m.Edge, Cells: m.Cells, Columns: m.Columns,
		}
		for _, opacity := range m.Opacity {
			out[i].Opacity = append(out[i].Opacity, Number(math.Round(100*opacity)/100))
		}
	}
	return out
}

// Detail is what a method shows of the move that led to step k.
type Detail struct {
	K         int        `json:"k"`
	Marks     []Mark     `json:"marks"`
	Panels    []Panel    `json:"panels,omitempty"`
	Sentence  string     `json:"sentence,omitempty"`
	Equations []Equation `json:"equations,omitempty"`
}

// Panel is a small plot of a method's own.
type Panel struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	X      string `json:"x,omitempty"`
	Y      string `json:"y,omitempty"`
	Box    Box    `json:"box"`
	Square bool   `json:"square,omitempty"`
	Marks  []Mark `json:"marks"`
	Note   string `json:"note,omitempty"`
}

// Equation is TeX, in which `\term{name}{…}` ties a part to the marks with that `term`.
type Equation struct {
	Rule   string `json:"rule"`
	Worked string `json:"worked"`
}

// EncodedDetail is a Detail as JSON.
type EncodedDetail = json.RawMessage

// EncodeDetail encodes a step's marks and panels and, with why, its explanation. It must be called
// before the run goes on, because the method reuses the detail's memory.
func EncodeDetail(d *engine.Detail, digits int, why bool, l *lang.Language) EncodedDetail {
	out := Detail{K: d.K, Marks: NewMarks(d.Marks, digits, l)}
	for _, p := range d.Panels {
		out.Panels = append(out.Panels, Panel{
			p.ID, l.Translate(p.Title), l.Translate(p.X), l.Translate(p.Y), NewBox(p.Box), p.Square,
			NewMarks(p.Marks, DigitsFor(p.Box), l), l.Translate(p.Note),
		})
	}
	if why {
		out.Sentence = l.Translate(d.Sentence)
		for _, eq := range d.Equations {
			out.Equations = append(out.Equations, Equation{eq.Rule, eq.Filled()})
		}
	}
	encoded, _ := json.Marshal(out) // it holds nothing that JSON refuses
	return encoded
}
