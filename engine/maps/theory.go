package maps

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/param"
)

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
