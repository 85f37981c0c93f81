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

// ParamsOn lists the settings that the method takes on a surface.
func (m *Method) ParamsOn(s *surfaces.Surface) []*param.Param {
	if m.Kind != Global && validates(s) {
		return append(slices.Clip(m.Params), Patience)
	}
	return m.Params
}

// ReadingsOn lists the readings that the method's steps have on a surface.
func (m *Method) ReadingsOn(s *surfaces.Surface) []*Reading {
	if validates(s) {
		return append(slices.Clip(m.Readings), Validation)
	}
	return m.Readings
}

// RunsOn says why the method cannot run on a surface, or returns nil.
func (m *Method) RunsOn(s *surfaces.Surface) error {
	if m.Needs == nil {
		return nil
	}
	return m.Needs(s)
}

// Hints fits the run's sliders to the problem, if its method knows how.
func (u *Setup) Hints(p *Problem) []Hint {
	if u.Method.Hints == nil {
		return nil
	}
	return u.Method.Hints(p, u.Values)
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
func (p *Problem) Price(evals int) float64 { return float64(evals) * (p.Surface.Work + bookkeeping) }

// bookkeeping is what a method spends around one evaluation, in about nanoseconds.
const bookkeeping = 40
