// Package engine says what a search method is, and holds the one runner that drives them all.
package engine

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

// Method is everything there is to know about one algorithm.
type Method struct {
	ID    string
	Name  msg.Text
	About msg.Text // one or two sentences
	Rule  string   // the update rule, as TeX
	Kind  Kind
	// Search is the algorithm: a loop that yields its steps until told to stop.
	Search func(s *Search)

	Params []*param.Param
	// Suit suggests values for the Suited settings that were left out.
	Suit func(p *Problem, v param.Values)
	// Check refuses settings that do not go together.
	Check func(v param.Values) error
	// Needs says why the method cannot run on a surface; nil runs on all.
	Needs func(s *surfaces.Surface) error
	// Steps is the method's own default number of steps; nil takes the experiment's.
	Steps func(v param.Values) int
	// Work is the number of evaluations that a step may be expected to take; nil means one.
	Work func(v param.Values) float64
	// Overhead is what a step costs besides its evaluations, in about nanoseconds; nil means little.
	Overhead func(v param.Values) float64
	// Inner maps the choices of the setting "local" to methods, for a method that runs another.
	Inner func(id string) *Method

	// Gradient says that the steps carry the gradient at their point.
	Gradient bool
	// IgnoresStart says that the method spreads over the domain, and makes no use of the start point.
	IgnoresStart bool
	// Random says, of these settings, that the seed matters; nil means that it never does.
	Random func(v param.Values) bool

	Trail    Trail
	Readings []*Reading
	Charts   []Chart
	Layers   []*draw.Layer
	// Phases names the parts of a step that can be looked at one by one.
	Phases []msg.Text
	// Hints fits sliders to the problem. It runs on every slider move, so it must be cheap.
	Hints func(p *Problem, v param.Values) []Hint
	// Advice adds to a verdict what to try, or what the theory says; it may be empty.
	Advice func(p *Problem, v param.Values, o *Outcome) msg.Text
	// Border traces the theoretical limit of stability in the plane of two settings, if known.
	Border func(p *Problem, v param.Values, xKey, yKey string, within r2.Box) []r2.Vec
}

// Always is the Random of a method that cannot do without chance.
func Always(param.Values) bool { return true }

// Kind decides which stopping rules and verdicts apply to a method.
type Kind string

// The kinds.
const (
	Local   Kind = "local"   // deterministic, from the start point; the stop rules apply
	Sampled Kind = "sampled" // local, but a sample at a time: it runs until its steps are spent
	Global  Kind = "global"  // stays in the domain, and reports the best point that it has seen
)

// Trail says how the steps so far are drawn.
type Trail string

// The trails.
const (
	Joined    Trail = ""      // a line with a dot for each step
	Walk      Trail = "walk"  // a thin faint line, for long random walks
	Scattered Trail = "dots"  // dots alone
	NoTrail   Trail = "marks" // only the current step: the method's marks tell the story
)

// Reading is a named number that a method records with its steps.
type Reading struct {
	Key    string
	Symbol string // for a table's heading; the key serves if empty
	Label  msg.Text
}

// Chart plots readings against the step.
type Chart struct {
	ID    string
	Title msg.Text
	Log   bool
	Lines []Line
}

// Line is one series of a chart.
type Line struct {
	Reading *Reading
	// Predicted lines are pale bands, in the colour of the line before them.
	Predicted bool
}

// Hint fits one slider to the problem.
type Hint struct {
	Key   string
	Span  param.Span // the zero Span keeps the declared one
	Ticks []Tick
	// Note says what the ticks rest on, such as which point's Hessian.
	Note msg.Text
}

// Tick is a value from theory that one click on a slider sets.
type Tick struct {
	Value float64
	Label string   // 2/λmax
	Help  msg.Text // what happens there
}

// Problem is what all the runs of an experiment share.
type Problem struct {
	Surface *surfaces.Surface
	Start   r2.Vec
	Seed    uint64
	Stop    Stop
	// Evals is each run's budget of evaluations; 0 is off.
	Evals int
}

// Stop holds the tolerances that end a Local run; 0 turns one off.
type Stop struct{ Grad, Cost, Move float64 }

// DefaultStop is what a link without "stop" means.
var DefaultStop = Stop{Grad: 1e-8}

// Reference is the point whose Hessian the theory uses: the minimum nearest to the start, or
// the start itself where none is known.
func (p *Problem) Reference() (w r2.Vec, isMinimum bool) {
	w = p.Start
	for _, m := range p.Surface.Minima() {
		if !isMinimum || r2.Norm2(r2.Sub(m.W, p.Start)) < r2.Norm2(r2.Sub(w, p.Start)) {
			w, isMinimum = m.W, true
		}
	}
	return w, isMinimum
}

// TheoryNote says which Hessian the theory uses. It is empty on a quadratic, which has only one.
func (p *Problem) TheoryNote() msg.Text {
	if p.Surface.Quadratic {
		return msg.Text{}
	}
	w, isMinimum := p.Reference()
	if isMinimum {
		return msg.T("The theory uses the Hessian at the minimum {w}.", "w", w)
	}
	return msg.T("The theory uses the Hessian at the start {w}.", "w", w)
}

// Width is the longer side of the domain: the scale against which a move is long or short.
func (p *Problem) Width() float64 {
	size := p.Surface.Domain.Size()
	return max(size.X, size.Y)
}

// LengthHint fits the slider of a setting that is a distance on the plot.
func (p *Problem) LengthHint(key string) Hint {
	return Hint{Key: key, Span: param.Span{Min: param.Round(p.Width()/2000, 1), Max: param.Round(p.Width()/2, 1), Log: true}}
}
