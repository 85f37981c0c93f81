package engine

import (
	"slices"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// MaxSteps is the most steps that a run may take.
const MaxSteps = 100_000

// Setup is a method with all its settings chosen.
type Setup struct {
	Method *Method
	Values param.Values
	Steps  int
	// Inner is the method that this one runs, if it runs one. Its Steps are not used.
	Inner *Setup
	// OwnStart moves this run's start. Run and Hints apply it themselves.
	OwnStart OwnStart
}

// Kind is the method's kind with these settings.
func (u *Setup) Kind() Kind {
	if u.Method.KindFor == nil {
		return u.Method.Kind
	}
	return u.Method.KindFor(u.Values)
}

// Patience is the setting of early stopping, which the runner applies to any local method.
var Patience = &param.Param{
	Key: "patience", Label: msg.T("patience"),
	Help:    msg.T("Stop after this many steps without a new lowest validation cost; 0 never stops early."),
	Allowed: param.Between(0, MaxSteps), Slider: param.Span{Max: 100}, Integer: true,
}

// Validation is the reading that every step has on a surface with a validation set.
var Validation = &Reading{Key: "validation", Label: msg.T("validation cost")}

func validates(s *surfaces.Surface) bool { return s.Samples != nil && s.Samples.Held != nil }

// OwnParamsOn lists those of the method's own settings that exist on a surface.
func (m *Method) OwnParamsOn(s *surfaces.Surface) []*param.Param {
	return without(m.Params, func(p *param.Param) bool { return p.NeedsSamples && s.Samples == nil })
}

// ParamsOn lists the settings that the method takes on a surface: its own, and the runner's.
func (m *Method) ParamsOn(s *surfaces.Surface) []*param.Param {
	if m.Kind != Global && validates(s) {
		return append(m.OwnParamsOn(s), Patience)
	}
	return m.OwnParamsOn(s)
}

// ReadingsOn lists the readings that the run's steps have on a surface.
func (u *Setup) ReadingsOn(s *surfaces.Surface) []*Reading {
	readings := without(u.Method.Readings, func(r *Reading) bool { return r.Only != nil && !r.Only(u.Values) || r.On != nil && !r.On(s) })
	if validates(s) {
		return append(readings, Validation)
	}
	return readings
}

func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// DefaultSteps is the method's own default number of steps with these settings, or 0 if it has none.
func (u *Setup) DefaultSteps(p *Problem) int {
	if u.Method.Steps == nil {
		return 0
	}
	return min(u.Method.Steps(p, u.Values), MaxSteps)
}

// HasDefaultSteps reports whether Steps is that default. It then stays the default when a setting
// changes, so that a finer grid is still searched whole.
func (u *Setup) HasDefaultSteps(p *Problem) bool { return u.Steps > 0 && u.Steps == u.DefaultSteps(p) }

// SetSteps sets the number of steps, and the defaults that depend on it.
func (u *Setup) SetSteps(steps int) {
	if u.Steps = steps; u.Method.DefaultsForSteps != nil {
		u.Method.DefaultsForSteps(u.Values, steps)
	}
}

// RunsOn says why the method cannot run on a surface, or returns nil.
func (m *Method) RunsOn(s *surfaces.Surface) error {
	if err := m.checkVariables(s); err != nil || m.Needs == nil {
		return err
	}
	return m.Needs(s)
}

// Hints fits the run's sliders to the problem, if its method knows how.
func (u *Setup) Hints(p *Problem) []Hint {
	if u.Method.Hints == nil {
		return nil
	}
	return u.Method.Hints(u.ProblemOf(p), u.Values)
}

// Work estimates what the run costs if it takes all its steps, in about nanoseconds.
func (u *Setup) Work(p *Problem) float64 {
	perStep := 1.0
	if u.Method.Work != nil {
		perStep = u.Method.Work(u.Values)
	}
	if u.Inner != nil && u.Inner.Method.Work != nil {
		perStep *= u.Inner.Method.Work(u.Inner.Values)
	}
	evals := perStep * float64(u.Steps+1)
	if p.Evals > 0 {
		evals = min(evals, float64(p.Evals)+perStep)
	}
	return evals*p.Price(1) + evals/perStep*u.overhead()
}

func (u *Setup) overhead() float64 {
	if u.Method.Overhead == nil {
		return 0
	}
	return u.Method.Overhead(u.Values)
}

// Price estimates what so many evaluations cost, in about nanoseconds.
func (p *Problem) Price(evals int) float64 {
	each := p.Surface.Work + bookkeeping
	if set := p.Surface.Feasible; set != nil {
		each += set.EvaluationWork()
	}
	return float64(evals) * each
}

// bookkeeping is what a method spends around one evaluation, in about nanoseconds.
const bookkeeping = 40
