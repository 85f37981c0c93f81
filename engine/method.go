// Package engine says what a search method is, and holds the one runner that drives them all.
package engine

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Method is everything there is to know about one algorithm.
type Method struct {
	ID    string
	Name  msg.Text
	About msg.Text // one or two sentences
	Rule  string   // the update rule, as TeX
	// Symbols defines the symbols of Rule, other than those of the settings.
	Symbols []Symbol
	// Origin cites where the method was first published. It is not translated.
	Origin string
	Kind   Kind
	// KindFor gives the kind of a method whose settings change it; nil means always Kind.
	KindFor func(v param.Values) Kind
	// Optimality gives the test of a method that seeks something other than the surface's minimum,
	// as under weight decay. It may be nil, or return nil.
	Optimality func(p *Problem, v param.Values) verdict.Test
	// Search is the algorithm: a loop that yields its steps until told to stop.
	Search func(s *Search)
	// SearchMany, unless nil, takes exactly the same steps from many starts side by side.
	SearchMany func(m *Many)

	Params []*param.Param
	// AutoDefaults suggests values for the Auto settings that were left out.
	AutoDefaults func(p *Problem, v param.Values)
	// DefaultsForSteps suggests values for the Auto settings that depend on the number of steps.
	DefaultsForSteps func(v param.Values, steps int)
	// Check refuses settings that do not go together.
	Check func(v param.Values) error
	// Needs says why the method cannot run on a surface; nil runs on all.
	Needs func(s *surfaces.Surface) error
	// Variables is 1 or 2 for a method that needs just so many; 0 takes either.
	Variables int
	// Steps is the method's own default number of steps; nil, or 0, takes the experiment's.
	Steps func(p *Problem, v param.Values) int
	// StepsUnlessGiven names a setting. A run that gives it takes the experiment's steps, unless
	// it asks for the method's with steps:auto.
	StepsUnlessGiven string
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
	// Replays says that the steps were made elsewhere. No stop rule cuts them short.
	Replays bool
	// Constrained says that the method deals with constraints itself. Otherwise a local method runs
	// through them, and a global one is given scores that rank any feasible point first.
	Constrained bool
	// Proximal says that the method is made for a lasso term, and IgnoresLasso that it does not see one.
	Proximal, IgnoresLasso bool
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
	// Advice adds to a verdict what to try, or what the theory says; it may be empty. A local
	// method is asked only about a symptom that its step can cause, and must answer o.Symptom.
	Advice func(p *Problem, v param.Values, o *Outcome) msg.Text
	// Remark goes before the verdict's reason, whatever the verdict is; it may be empty.
	Remark func(s *Search) msg.Text
	// Steady predicts where the mean cost of a run that never settles levels off. It may be nil, or return nil.
	Steady func(p *Problem, u *Setup) *SteadyState
	// Border traces the theoretical limit of stability in the plane of two settings, if known.
	Border func(p *Problem, v param.Values, xKey, yKey string, within r2.Box) []r2.Vec
}

// SteadyState is what the theory says of a run's later steps.
type SteadyState struct {
	// Misadjustment is the mean of (C − Cmin)/Cmin.
	Misadjustment float64
	// Caveat names a condition of the theory that the run does not meet. It may be empty.
	Caveat msg.Text
}

// Symbol defines one symbol of a method's rule.
type Symbol struct {
	TeX     string
	Meaning msg.Text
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
	NoTrail   Trail = "marks" // only the current step: the method's marks show the rest
)

// Reading is a named number that a method records with its steps.
type Reading struct {
	Key    string
	Symbol string // for a table's heading; the key serves if empty
	Label  msg.Text
	// Only says with which settings the reading exists; nil means with all.
	Only func(v param.Values) bool
	// On says on which surfaces it exists; nil means on all.
	On func(s *surfaces.Surface) bool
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
