package maps

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

// Measure is a number that a run ends with.
type Measure string

// The measures.
const (
	Steps Measure = "steps"
	Evals Measure = "evals"
	Best  Measure = "best"
	Last  Measure = "last"
)

// Measures declares the setting that chooses one.
var Measures = &param.Param{Key: "show", Choices: []param.Choice{
	{ID: string(Steps), Label: msg.T("steps to converge")},
	{ID: string(Evals), Label: msg.T("evaluations to converge")},
	{ID: string(Best), Label: msg.T("lowest cost")},
	{ID: string(Last), Label: msg.T("final cost")},
}}

// IsCost reports whether the measure is a cost, which a run has even if it does not converge.
func (s Measure) IsCost() bool { return s == Best || s == Last }

// Applies reports whether the measure means anything of a run that ended so.
func (s Measure) Applies(status engine.Status) bool {
	return status == engine.Converged || s.IsCost() && status != "" && status != engine.Diverged && status != engine.Undefined
}

// Of returns the measure of a run.
func (s Measure) Of(o *engine.Outcome) float64 {
	switch s {
	case Steps:
		return float64(o.Steps)
	case Evals:
		return float64(o.Last.Evals)
	case Best:
		return o.Best.Cost
	}
	return o.Last.Cost
}

// Label names the measure.
func (s Measure) Label() msg.Text {
	return Measures.Choices[slices.IndexFunc(Measures.Choices, func(c param.Choice) bool { return c.ID == string(s) })].Label
}

func axisParams(name string, knobs []Axis) []*param.Param {
	choices := make([]param.Choice, len(knobs))
	for i, knob := range knobs {
		choices[i].ID = param.Fold(knob.Key)
	}
	return []*param.Param{
		{Key: name, Choices: choices},
		{Key: name + ".min", Allowed: param.Any},
		{Key: name + ".max", Allowed: param.Any},
		{Key: name + ".scale", Choices: []param.Choice{{ID: "linear"}, {ID: "log"}}},
	}
}

func (m *Map) readSweep(settings []experiment.Setting) error {
	knobs := Knobs(m.experiment)
	if len(knobs) == 0 {
		return msg.T("Neither {method} nor this surface has a setting to sweep.", "method", m.Setup.Method.Name)
	}
	plane := slices.ContainsFunc(settings, func(s experiment.Setting) bool { return strings.HasPrefix(s.Key, "y") })
	count, power := countParam(256, MaxSide), 1
	if plane {
		count, power = countParam(128, MaxSide), 2
	}
	values, err := readSettings(slices.Concat(axisParams("x", knobs), axisParams("y", knobs), []*param.Param{Measures, count}), settings)
	if err != nil {
		return err
	}
	m.n = m.count(values, power)
	m.Show = map[engine.Kind]Measure{engine.Local: Steps, engine.Sampled: Last, engine.Global: Best}[m.Setup.Method.Kind]
	if values.Given(Measures.Key) {
		m.Show = Measure(values.Choice(Measures.Key))
	}
	if m.X, err = m.readAxis("x", values, knobs); err != nil {
		return err
	}
	if plane {
		if m.Y, err = m.readAxis("y", values, knobs); err != nil {
			return err
		}
	}
	if !values.Given("x.min") && !values.Given("x.max") && !values.Given("x.scale") {
		m.frameBorder()
	}
	switch {
	case !plane:
	case !values.Given("y") || m.X.Key == m.Y.Key:
		return msg.T("A sweep over a plane needs two different settings, as in map=sweep,x:eta,y:beta.")
	case m.X.rebuilds && m.Y.rebuilds:
		return msg.T("Only one axis of a sweep can be a setting of the surface.")
	}
	return nil
}

// frameBorder refits X, if it is a step size with a known limit of stability, to run evenly from
// 0 to a little past that limit, as textbooks draw it.
func (m *Map) frameBorder() {
	if m.Setup.Method.Border == nil || m.Y.rebuilds || len(m.ticks()) == 0 || !m.X.Param.Allowed.Contains(0) {
		return
	}
	alone := m.Setup.Method.Border(m.Problem, m.Setup.Values, m.X.Key, "", r2.Box{})
	if len(alone) == 0 {
		return
	}
	limit := alone[0].X
	for _, w := range m.Border() {
		limit = max(limit, w.X)
	}
	m.X.Min, m.X.Max, m.X.Log = 0, param.Round(1.2*limit, 2), false
	m.X.divide(m.n)
}

func (m *Map) readAxis(name string, values param.Values, knobs []Axis) (Axis, error) {
	a := knobs[values.Int(name)]
	for key, end := range map[string]*float64{name + ".min": &a.Min, name + ".max": &a.Max} {
		if values.Given(key) && a.IsChoice() {
			return a, msg.T("“{key}” is one of a few choices, so it takes no range.", "key", a.Key)
		} else if values.Given(key) {
			*end = values.Float(key)
		}
	}
	if a.Log = a.Log && a.Min > 0; values.Given(name + ".scale") {
		a.Log = values.Choice(name+".scale") == "log"
	}
	if a.Log && a.Min <= 0 && !values.Given(name+".min") {
		a.Min = a.Max / 1000
	}
	// No cell lies on an end, so an end that is itself excluded will do.
	closed := param.Between(a.Param.Allowed.Min, a.Param.Allowed.Max)
	switch {
	case a.IsChoice():
	case !(a.Min < a.Max):
		return a, msg.T("The sweep’s {axis}.min, {min}, must be below its {axis}.max, {max}.", "axis", name, "min", a.Min, "max", a.Max)
	case !closed.Contains(a.Min) || !closed.Contains(a.Max) || a.Param.Integer && !(a.Param.Accepts(a.Min) && a.Param.Accepts(a.Max)):
		return a, msg.T("The sweep from {min} to {max} leaves what “{key}” allows: {allowed}.",
			"min", a.Min, "max", a.Max, "key", a.Key, "allowed", a.Param.Describe())
	case a.Log && a.Min <= 0:
		return a, msg.T("A logarithmic axis needs {axis}.min above 0.", "axis", name)
	}
	a.divide(m.n)
	return a, nil
}

// Border returns the theoretical limit of stability across a sweep of two settings, if the method knows one.
func (m *Map) Border() []r2.Vec {
	if m.Setup.Method.Border == nil || m.Y.Key == "" {
		return nil
	}
	// Along an axis that changes the surface, the border is asked for a row at a time.
	across, along, swapped := &m.X, &m.Y, m.X.rebuilds
	if swapped {
		across, along = along, across
	}
	within := r2.Box{Min: r2.Vec{X: m.X.Min, Y: m.Y.Min}, Max: r2.Vec{X: m.X.Max, Y: m.Y.Max}}
	if !along.rebuilds {
		return m.Setup.Method.Border(m.Problem, m.Setup.Values, m.X.Key, m.Y.Key, within)
	}
	var curve []r2.Vec
	t := m.newTrial()
	for i, value := range along.Values {
		along.set(t, i, value)
		line := m.Setup.Method.Border(&t.problem, t.setup.Values, across.Key, along.Key, within)
		if len(line) > 0 && swapped {
			curve = append(curve, r2.Vec{X: value, Y: line[0].X})
		} else if len(line) > 0 {
			curve = append(curve, r2.Vec{X: line[0].X, Y: value})
		}
	}
	return curve
}

// Ticks returns the values from theory that lie along X, rising.
func (m *Map) Ticks() []engine.Tick {
	ticks := slices.DeleteFunc(m.ticks(), func(t engine.Tick) bool { return t.Value < m.X.Min || t.Value > m.X.Max })
	slices.SortFunc(ticks, func(a, b engine.Tick) int { return cmp.Compare(a.Value, b.Value) })
	return ticks
}

func (m *Map) ticks() []engine.Tick {
	for _, hint := range m.Setup.Hints(m.Problem) {
		if hint.Key == m.X.Key {
			return slices.Clone(hint.Ticks)
		}
	}
	return nil
}
