package chart

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/minima"
)

// history is a run's curves.
type history struct {
	cost, best series
	readings   map[*engine.Reading]*series
	outcome    engine.Outcome
	// These are of the whole run, whatever part of it the axis shows.
	length, lowest float64
}

func record(ctx context.Context, e *experiment.Experiment, i int, axis Axis, yield func() error) (*history, error) {
	run := e.Runs[i]
	h := &history{cost: series{axis: axis}, best: series{axis: axis}, readings: map[*engine.Reading]*series{}, lowest: math.Inf(1)}
	var columns []*series
	if i == e.View.Focus {
		for _, reading := range run.ReadingsOn(e.Surface) {
			h.readings[reading] = &series{axis: axis}
			columns = append(columns, h.readings[reading])
		}
	}
	keep := func(b *engine.Batch) error {
		for j, step := range b.Steps {
			h.length = float64(b.First + j)
			if e.View.ByEvals {
				h.length = float64(step.Evals)
			}
			if step.Cost < h.lowest && engine.Finite(step.Cost) && (e.Surface.Feasible == nil || e.Surface.Feasible.Contains(step.W)) {
				h.lowest = step.Cost
			}
			h.cost.add(h.length, step.Cost)
			h.best.add(h.length, h.lowest)
			for c, column := range columns {
				column.add(h.length, b.Readings[j*len(columns)+c])
			}
		}
		return nil
	}
	var err error
	h.outcome, err = engine.Run(ctx, &e.Problem, &run.Setup, engine.Observer{Steps: keep, Readings: len(columns) > 0, Yield: yield, Terse: true})
	return h, err
}

// All returns the convergence chart of all the runs, and then the charts of the run in focus.
func All(ctx context.Context, e *experiment.Experiment, theme *style.Theme, yield func() error) ([]Lines, error) {
	axis := stepAxis(e)
	histories := make([]*history, len(e.Runs))
	for i := range e.Runs {
		var err error
		if histories[i], err = record(ctx, e, i, axis, yield); err != nil {
			return nil, err
		}
	}
	var survey *minima.Survey
	if !e.View.Linear && e.Surface.Drift == nil {
		var err error
		if survey, err = e.Surface.Survey(yield); err != nil {
			return nil, err
		}
	}
	return slices.Concat([]Lines{convergence(e, histories, survey, theme)}, ownCharts(e, histories[e.View.Focus], theme)), nil
}

// stepAxis is the horizontal axis that the link asks for. Unless it is zoomed, its end is open.
func stepAxis(e *experiment.Experiment) Axis {
	axis := Axis{Name: msg.T("step"), Min: e.View.Span.From, Max: math.Inf(1), Log: e.View.LogX, Whole: true}
	if e.View.ByEvals {
		axis.Name = msg.T("evaluations")
	}
	if axis.Log {
		axis.Min = max(axis.Min, 1)
	}
	if e.View.Span.To > 0 {
		axis.Max = max(e.View.Span.To, axis.Min+1)
	}
	return axis
}

// finish fits the axes to runs that end at a length.
func (c *Lines) finish(e *experiment.Experiment, length float64, diverges bool) {
	if c.X = stepAxis(e); math.IsInf(c.X.Max, 1) {
		c.X.Max = max(length, c.X.Min+1)
	}
	if length < c.X.Min {
		c.Note = msg.Sentences(c.Note, msg.T("The curves end at {end}, before this axis begins.", "end", length))
	} else if c.X.Log && e.View.Span.From == 0 && !e.View.ByEvals {
		c.Note = msg.Sentences(c.Note, msg.T("Step 0 has no place on a logarithmic axis."))
	}
	switch {
	case !diverges:
		c.fitY(0)
	case c.Y.Log:
		c.fitY(1e6 * c.start())
	default:
		c.fitY(4 * c.start())
	}
}

// solidCurve marks its points with a glyph if they are few.
func solidCurve(name msg.Text, points []r2.Vec, colour, glyph string) Curve {
	const mostGlyphs = 41
	if len(points) > mostGlyphs {
		glyph = ""
	}
	return Curve{name, points, Solid(colour), glyph}
}

// convergence charts the runs' costs. The survey may be nil.
func convergence(e *experiment.Experiment, histories []*history, survey *minima.Survey, theme *style.Theme) Lines {
	c := Lines{ID: "convergence", Title: msg.T("Convergence"), Y: FittedAxis(msg.T("cost"), !e.View.Linear)}
	length, lowest, diverges := 0.0, math.Inf(1), false
	for i, h := range histories {
		points, colour := h.cost.points(), theme.Runs[i]
		if e.Runs[i].Method.Kind == engine.Global && e.Surface.Drift == nil {
			c.Curves = append(c.Curves, Curve{Points: points, Stroke: faint(colour)})
			points = h.best.points()
			c.Note = msg.T("A global search has two lines: each step’s cost, faint, and the lowest so far.")
		}
		curve := solidCurve(e.Label(i), points, colour, style.Default.Runs[i].Glyph)
		if style.Default.Runs[i].Dash != nil {
			curve.Stroke, curve.Glyph = dashed(colour), ""
		}
		c.Curves = append(c.Curves, curve)
		length, lowest, diverges = max(length, h.length), min(lowest, h.lowest), diverges || h.outcome.Status == engine.Diverged
	}
	if c.Y.Log && e.Surface.Feasible != nil {
		c.measureFromConstrainedMinimum(survey)
	} else if c.Y.Log {
		c.measureFromMinimum(baselineOf(e, survey, lowest), diverges)
	}
	c.finish(e, length, diverges)
	return c
}

// measureFromMinimum turns costs into heights above the baseline, which a log axis can always show.
func (c *Lines) measureFromMinimum(base baseline, diverges bool) {
	least, known := base.cost, base.known
	switch {
	case least >= 0 && (!known || least < 1e-15*c.start()) || !engine.Finite(least):
		return
	case !known && diverges:
		c.Y.Log, c.Note = false, msg.Sentences(c.Note, msg.T("The cost falls below zero without bound, so the scale is linear."))
		return
	}
	c.Note = msg.Sentences(base.note, c.Note)
	c.Y.Name = msg.Raw("C − C*")
	for _, curve := range c.Curves {
		for i := range curve.Points {
			curve.Points[i].Y -= least
		}
	}
}

// start is the greatest size of any curve's first value.
func (c *Lines) start() float64 {
	start := 0.0
	for _, curve := range c.Curves {
		if len(curve.Points) > 0 {
			start = max(start, math.Abs(curve.Points[0].Y))
		}
	}
	return start
}

func ownCharts(e *experiment.Experiment, h *history, theme *style.Theme) []Lines {
	var all []Lines
	own := theme.Runs[e.View.Focus]
	others := []string{theme.Colours["violet"], theme.Colours["ink"], theme.Colours["green"], theme.Colours["amber"]}
	colours := append([]string{own}, slices.DeleteFunc(others, func(colour string) bool { return colour == own })...)
	for _, declared := range e.Runs[e.View.Focus].Method.Charts {
		c := Lines{ID: declared.ID, Title: declared.Title, Y: FittedAxis(msg.Text{}, declared.Log)}
		colour := -1
		for _, line := range declared.Lines {
			if !line.Predicted || colour < 0 {
				colour++
			}
			values := h.readings[line.Reading]
			if values == nil || !values.started { // the run's settings leave this reading out
				continue
			}
			curve := solidCurve(line.Reading.Label, values.points(), colours[colour%len(colours)], "circle")
			if line.Predicted {
				curve.Stroke, curve.Glyph = predicted(curve.Stroke.Colour), ""
			}
			c.Curves = append(c.Curves, curve)
		}
		if len(c.Curves) > 0 {
			all = append(all, c)
		}
	}
	if validation := h.readings[engine.Validation]; validation != nil {
		// It comes first when generalisation is the subject, and otherwise leaves the method's own charts in sight.
		place := len(all)
		if h.outcome.Status == engine.Stopped || e.Runs[e.View.Focus].Kind() != engine.Sampled {
			place = 0
		}
		all = slices.Insert(all, place, Lines{
			ID: "validation", Title: msg.T("Training and validation cost"), Y: FittedAxis(msg.Text{}, !e.View.Linear),
			Curves: []Curve{
				solidCurve(msg.T("training cost"), h.cost.points(), own, "circle"),
				{Name: engine.Validation.Label, Points: validation.points(), Stroke: dashed(theme.Colours["green"])},
			},
		})
	}
	for i := range all {
		all[i].Keyed = len(all[i].Curves) > 1
		all[i].finish(e, h.length, h.outcome.Status == engine.Diverged)
	}
	return all
}
