// Package bracket holds the methods that close an interval round a minimum of a curve.
package bracket

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
)

var (
	leftReading  = &engine.Reading{Key: "a", Label: msg.T("left end of the bracket")}
	rightReading = &engine.Reading{Key: "b", Label: msg.T("right end of the bracket")}
	widthReading = &engine.Reading{Key: "width", Symbol: "b − a", Label: msg.T("width of the bracket")}

	readings = []*engine.Reading{leftReading, rightReading, widthReading}
	charts   = []engine.Chart{
		{ID: "width", Title: msg.T("Width of the bracket"), Log: true, Lines: []engine.Line{{Reading: widthReading}}},
		{ID: "ends", Title: msg.T("Ends of the bracket"), Lines: []engine.Line{{Reading: leftReading}, {Reading: rightReading}}},
	}
	bracketLayer = &draw.Layer{ID: "bracket", Label: msg.T("Bracket")}
	endsSymbol   = symbol.Of(`a,\ b`, msg.T("the ends of the bracket, at first those of the domain"))
)

// closedShare is the share of its first width at which a bracket counts as closed.
const closedShare = 1e-10

// bracket is the interval that is being closed.
type bracket struct {
	s    *engine.Search
	a, b float64
	// first is the interval at the start, and before the one before the last cut.
	first, before [2]float64
}

// open makes the first bracket: the domain, less any stretch at an end where the formula has no value.
func open(s *engine.Search) *bracket {
	domain := s.Surface.Domain
	r := &bracket{s: s, a: firstValue(s, domain.Min.X, domain.Max.X), b: firstValue(s, domain.Max.X, domain.Min.X)}
	r.first = [2]float64{r.a, r.b}
	if !s.Watched() {
		return r
	}
	if r.a == domain.Min.X && r.b == domain.Max.X {
		s.Explain(msg.T("The first bracket is the whole domain."))
	} else {
		s.Explain(msg.T("The first bracket is the part of the domain where the formula has a value."))
	}
	return r
}

// firstValue returns the first place on the way from one end to the other at which the formula has
// a value, or else the end itself. That belongs to stating the problem, so it counts no evaluation.
func firstValue(s *engine.Search, from, to float64) float64 {
	const places = 256
	hasValue := func(x float64) bool { return !math.IsNaN(s.Now.Value(r2.Vec{X: x})) }
	outside := from
	for i := range places + 1 {
		inside := from + (to-from)*float64(i)/places
		if !hasValue(inside) {
			outside = inside
			continue
		}
		for j := 0; j < 60 && i > 0; j++ {
			if middle := (inside + outside) / 2; hasValue(middle) {
				inside = middle
			} else {
				outside = middle
			}
		}
		if i > 0 && math.Abs(inside-from) < closedShare*math.Abs(to-from) { // only the end itself lacks one
			return from
		}
		return inside
	}
	return from
}

// keep cuts the bracket down.
func (r *bracket) keep(a, b float64) { r.before, r.a, r.b = [2]float64{r.a, r.b}, a, b }

// yield reports p as the next step, and says whether the bracket is to be cut again.
func (r *bracket) yield(p engine.Point) bool {
	s, width := r.s, r.b-r.a
	s.Record(leftReading, r.a)
	s.Record(rightReading, r.b)
	s.Record(widthReading, width)
	if s.Watched() {
		r.show()
	}
	if !s.Yield(&p) {
		return false
	}
	if width > max(closedShare*(r.first[1]-r.first[0]), 1e-15*math.Abs(p.W.X)) {
		return true
	}
	if domain := s.Surface.Domain; r.a == domain.Min.X || r.b == domain.Max.X {
		s.Stall(msg.T("The bracket has closed on an end of the domain, which it cannot leave."))
	} else {
		s.Stall(msg.T("The bracket has closed to a width of {width}.", "width", width))
	}
	return false
}

func (r *bracket) show() {
	s, a, b := r.s, r2.Vec{X: r.a}, r2.Vec{X: r.b}
	if s.K > 0 {
		dropped := draw.New(draw.Boxes, draw.Discarded, r2.Vec{X: r.before[0]}, a)
		if r.before[0] == r.a {
			dropped.At = []r2.Vec{b, {X: r.before[1]}}
		}
		s.Draw(bracketLayer, dropped.Named(msg.T("the part just dropped")))
	}
	s.Draw(bracketLayer, draw.New(draw.Boxes, draw.Member, a, b).Named(msg.T("bracket")).For("bracket"))
	window := s.Surface.Window()
	foot := window.Min.Y + window.Size().Y/25
	s.DrawGraph(bracketLayer,
		draw.New(draw.Label, draw.Step, r2.Vec{X: r.a, Y: foot}).Labelled(msg.Raw("a")),
		draw.New(draw.Label, draw.Step, r2.Vec{X: r.b, Y: foot}).Labelled(msg.Raw("b")))
}

func (r *bracket) equation() draw.Equation {
	return draw.Eq(`\term{bracket}{[a,\ b]}`, `[@,\ @],\quad b - a = @`, r.a, r.b, r.b-r.a)
}
