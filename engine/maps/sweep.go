package maps

import (
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

func axisParams(name string, axes []Axis) []*param.Param {
	choices := make([]param.Choice, len(axes))
	for i, axis := range axes {
		choices[i].ID = param.Fold(axis.Key)
	}
	return []*param.Param{
		{Key: name, Choices: choices},
		{Key: name + ".min", Allowed: param.Any},
		{Key: name + ".max", Allowed: param.Any},
		{Key: name + ".scale", Choices: []param.Choice{{ID: "linear"}, {ID: "log"}}},
	}
}

func (m *Map) readSweep(settings []experiment.Setting) error {
	axes := SweepAxes(m.experiment)
	if len(axes) == 0 {
		return msg.T("Neither {method} nor this surface has a setting to sweep.", "method", m.Setup.Method.Name)
	}
	plane := slices.ContainsFunc(settings, func(s experiment.Setting) bool { return strings.HasPrefix(s.Key, "y") })
	count, power := countParam(256, MaxSide), 1
	if plane {
		count, power = countParam(128, MaxSide), 2
	}
	values, err := readSettings(slices.Concat(axisParams("x", axes), axisParams("y", axes), []*param.Param{Measures, count}), settings)
	if err != nil {
		return err
	}
	m.n = m.count(values, power)
	m.Show = map[engine.Kind]Measure{engine.Local: Steps, engine.Sampled: Last, engine.Global: Best}[m.Setup.Kind()]
	if values.Given(Measures.Key) {
		m.Show = Measure(values.Choice(Measures.Key))
	}
	if m.X, err = m.readAxis("x", values, axes); err != nil {
		return err
	}
	if plane {
		if m.Y, err = m.readAxis("y", values, axes); err != nil {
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

func (m *Map) readAxis(name string, values param.Values, axes []Axis) (Axis, error) {
	a := axes[values.Int(name)]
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
