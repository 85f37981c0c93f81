package engine

import (
	"slices"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// Watch asks for the details of the steps From, From+Stride, … A run with a Watch ends when
// Detail returns false.
type Watch struct {
	From, Stride int
	// Shows says which layers are on.
	Shows func(*draw.Layer) bool
	// Panels says that the step's panels are wanted too.
	Panels bool
	// Phase is the part of each step to show, from 1; 0 is the finished step.
	Phase int
	// Pick is the item of a pickable mark that is pointed at, from 1; 0 is none.
	Pick int
	// Follow says that Pick is the item's number as the step began. A phase may renumber the items.
	Follow bool
	Detail func(*Detail) bool
}

// Detail is what a method shows of the move that led to step K.
type Detail struct {
	K         int
	Marks     []draw.Mark
	Panels    []draw.Panel
	Equations []draw.Equation
	Sentence  msg.Text
}

// Watched reports whether someone looks at the step being made. All drawing goes behind it, and
// must not draw a random number or count an evaluation: looking never changes a run.
func (s *Search) Watched() bool { return s.K == s.watched }

// Observed reports whether someone looks at any step, so that history for drawing is worth keeping.
func (s *Search) Observed() bool { return s.watch != nil }

// Shows reports whether a layer of the watched step is on.
func (s *Search) Shows(layer *draw.Layer) bool { return s.Watched() && s.watch.Shows(layer) }

// WantsPanels reports whether the watched step's panels are on screen.
func (s *Search) WantsPanels() bool { return s.Watched() && s.watch.Panels }

// Phase returns the part of the watched step to show, from 1; 0 is the finished step.
func (s *Search) Phase() int { return s.watch.Phase }

// Picked returns the index of the item that is pointed at. It may be out of range.
func (s *Search) Picked() (item int, ok bool) { return s.watch.Pick - 1, s.watch.Pick > 0 }

// Follows reports whether the picked item is to be followed through the phases that renumber it.
func (s *Search) Follows() bool { return s.watch.Follow }

// Draw puts marks on the plot, if their layer is on.
func (s *Search) Draw(layer *draw.Layer, marks ...draw.Mark) {
	if s.Shows(layer) {
		s.detail.Marks = append(s.detail.Marks, draw.OnSurface(s.Surface, marks...)...)
	}
}

// Panel adds a small plot beside the main one.
func (s *Search) Panel(panel draw.Panel) {
	if s.WantsPanels() {
		s.detail.Panels = append(s.detail.Panels, panel)
	}
}

// Use tells the data panel which training rows the step being made has learnt from.
func (s *Search) Use(rows ...int) {
	if s.WantsPanels() {
		for _, row := range draw.Shown(rows) {
			s.inUse = append(s.inUse, s.Now.Samples.Train[row])
		}
	}
}

// Explain adds to the account of the watched step: what happened, and the arithmetic of it.
func (s *Search) Explain(sentence msg.Text, equations ...draw.Equation) {
	s.detail.Sentence = msg.Sentences(s.detail.Sentence, sentence)
	s.detail.Equations = append(s.detail.Equations, equations...)
}

// show hands over the watched step's detail, and reports whether more are wanted.
func (s *Search) show(p *Point) bool {
	if s.K == 0 && s.detail.Sentence.IsZero() {
		s.Explain(msg.T("The search starts at {w}, where the cost is {cost}.", "w", p.W, "cost", p.Cost),
			draw.Eq(s.method.Rule, `w_0 = @,\quad C(w_0) = @`, p.W, p.Cost))
	}
	if !s.method.Constrained {
		s.ExplainScores()
	}
	if s.Now.Samples != nil && s.watch.Panels {
		s.detail.Panels = slices.Insert(s.detail.Panels, 0, draw.DataPanel(s.Now.Samples, s.inUse, p.W))
		s.inUse = nil
	}
	if s.OnCurve() {
		s.finishOnCurve(p)
	}
	detail := s.detail
	detail.K = s.K
	s.detail = Detail{}
	s.watched += max(s.watch.Stride, 1)
	return s.watch.Detail(&detail)
}
