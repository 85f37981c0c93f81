package maps

import (
	"strings"
	"sync"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
)

// The keys of the surface's own settings start with one of these.
const (
	surfacePrefix = "surface."
	letterPrefix  = "let."
)

// SweepAxes lists what a sweep of an experiment's run in focus can vary, over the spans of their
// sliders: the method's main settings, its others, then those of the surface.
func SweepAxes(e *experiment.Experiment) []Axis {
	u := &e.Runs[e.View.Focus].Setup
	axes := methodAxes(&e.Problem, u, "", func(t *trial) param.Values { return t.setup.Values })
	if u.Inner != nil {
		axes = append(axes, methodAxes(&e.Problem, u.Inner, experiment.InnerPrefix, func(t *trial) param.Values { return t.setup.Inner.Values })...)
	}
	prefix := surfacePrefix
	if e.Entry == nil {
		prefix = letterPrefix
	}
	for _, p := range e.Settings.Params {
		axis := spanning(prefix, p, p.Slider, e.Settings.Float(p.Key))
		if p == experiment.Lasso || strings.HasPrefix(p.Key, experiment.ConstantPrefix) { // these have keys of their own
			axis.Key = p.Key
		}
		axes = append(axes, surfaceAxis(e.Landscape, axis))
	}
	return axes
}

func methodAxes(p *engine.Problem, u *engine.Setup, prefix string, valuesOf func(*trial) param.Values) []Axis {
	hints := u.Hints(p)
	var main, others []Axis
	for _, setting := range u.Values.Params {
		// Another inner method would need other settings, and an idle setting would change nothing.
		if u.Inner != nil && setting.Key == "local" || !u.Values.Applies(setting) || setting.NeedsConstraints && p.Surface.Feasible == nil {
			continue
		}
		span := setting.Slider
		for _, hint := range hints {
			if hint.Key == setting.Key && hint.Span.Min < hint.Span.Max && engine.Finite(hint.Span.Max-hint.Span.Min) {
				span = hint.Span
			}
		}
		axis := spanning(prefix, setting, span, u.Values.Float(setting.Key))
		axis.set = func(t *trial, _ int, value float64) { valuesOf(t).Set(setting.Key, value) }
		if setting.Main && !axis.IsChoice() {
			main = append(main, axis)
		} else {
			others = append(others, axis)
		}
	}
	return append(main, others...)
}

// spanning returns the axis of a slider's span, widened to hold the present value.
func spanning(prefix string, p *param.Param, span param.Span, value float64) Axis {
	a := Axis{Key: prefix + p.Key, Param: p, Min: span.Min, Max: span.Max, Log: span.Log, Current: value}
	if a.IsChoice() {
		a.Min, a.Max = 0, float64(len(p.Choices)-1)
	} else if value > 0 || !a.Log {
		a.Min, a.Max = min(a.Min, value), max(a.Max, value)
	}
	return a
}

// surfaceAxis makes the axis rebuild the surface, once for each of its values.
func surfaceAxis(l *experiment.Landscape, a Axis) Axis {
	var built sync.Map
	a.set = func(t *trial, index int, value float64) {
		surface, ok := built.Load(index)
		if !ok {
			settings := l.Settings.Clone()
			settings.Set(a.Param.Key, value)
			surface, _ = built.LoadOrStore(index, l.With(settings))
		}
		t.problem.Surface = surface.(*surfaces.Surface)
	}
	a.rebuilds = true
	return a
}
