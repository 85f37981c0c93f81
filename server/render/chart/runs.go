package chart

import (
	"context"
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// history is a run's curves.
type history struct {
	cost, best series
	readings   map[*engine.Reading]*series
	outcome    engine.Outcome
	length     float64
}

func record(ctx context.Context, e *experiment.Experiment, i int, yield func() error) (*history, error) {
	run, h := e.Runs[i], &history{readings: map[*engine.Reading]*series{}}
	var columns []*series
	if i == e.View.Focus {
		for _, reading := range run.ReadingsOn(e.Surface) {
			h.readings[reading] = &series{}
			columns = append(columns, h.readings[reading])
		}
	}
	best := math.Inf(1)
	keep := func(b *engine.Batch) error {
		for j, step := range b.Steps {
			h.length = float64(b.First + j)
			if e.View.ByEvals {
				h.length = float64(step.Evals)
			}
			if step.Cost < best {
				best = step.Cost
			}
			h.cost.add(h.length, step.Cost)
			h.best.add(h.length, best)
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

// Make returns the convergence chart of all the runs, and then the charts of the run in focus.
func Make(ctx context.Context, e *experiment.Experiment, r Reader, yield func() error) ([]protocol.Chart, error) {
	histories := make([]*history, len(e.Runs))
	for i := range e.Runs {
		var err error
		if histories[i], err = record(ctx, e, i, yield); err != nil {
			return nil, err
		}
	}
	axis := msg.T("step")
	if e.View.ByEvals {
		axis = msg.T("evaluations")
	}
	var made []protocol.Chart
	for _, lines := range slices.Concat([]Lines{convergence(e, histories, r.Theme)}, ownCharts(e, histories[e.View.Focus], r.Theme)) {
		lines.X = axis
		made = append(made, lines.Build(r))
	}
	return made, nil
}

func convergence(e *experiment.Experiment, histories []*history, theme *style.Theme) Lines {
	c := Lines{ID: "convergence", Title: msg.T("Convergence"), Y: msg.T("cost"), Log: !e.View.Linear}
	diverges := false
	for i, h := range histories {
		curve := Curve{Name: e.Label(i), Points: h.cost.points(), Colour: theme.Runs[i], Dashed: style.Default.Runs[i].Dash != nil}
		if e.Runs[i].Method.Kind == engine.Global && e.Surface.Drift == nil {
			c.Curves = append(c.Curves, Curve{Name: curve.Name, Points: curve.Points, Colour: curve.Colour, Faint: true})
			curve.Points = h.best.points()
			c.Note = msg.T("A global search has two lines: each step’s cost, faint, and the lowest so far.")
		}
		c.Curves = append(c.Curves, curve)
		c.XMax = max(c.XMax, h.length)
		diverges = diverges || h.outcome.Status == engine.Diverged
	}
	if c.Log {
		c.measureFromMinimum(e, diverges)
	}
	if diverges {
		c.capDivergence()
	}
	return c
}

// measureFromMinimum turns costs into heights above the least, which a log axis can always show.
func (c *Lines) measureFromMinimum(e *experiment.Experiment, diverges bool) {
	seen, _ := extent(c.Curves)
	least, known := seen, false
	if minima := e.Surface.Minima(); len(minima) > 0 && e.Surface.Drift == nil {
		known = minima[0].Cost <= seen+1e-9*math.Abs(seen)
		least = min(minima[0].Cost, seen)
	}
	switch {
	case least >= 0 && (!known || least < 1e-15*c.start()) || !engine.Finite(least):
		return
	case !known && diverges:
		c.Log, c.Note = false, msg.Sentences(c.Note, msg.T("The cost falls below zero without bound, so the scale is linear."))
		return
	case known:
		c.Note = msg.Sentences(msg.T("C* = {cost} is the cost at the surface’s lowest minimum.", "cost", least), c.Note)
	default:
		c.Note = msg.Sentences(msg.T("C* = {cost} is the lowest cost that a run reached.", "cost", least), c.Note)
	}
	c.Y = msg.Raw("C − C*")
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

func (c *Lines) capDivergence() {
	if c.Ceiling = 4 * c.start(); c.Log {
		c.Ceiling = 1e6 * c.start()
	}
}

func ownCharts(e *experiment.Experiment, h *history, theme *style.Theme) []Lines {
	var all []Lines
	own := theme.Runs[e.View.Focus]
	others := []string{theme.Colours["violet"], theme.Colours["ink"], theme.Colours["green"], theme.Colours["amber"]}
	colours := append([]string{own}, slices.DeleteFunc(others, func(colour string) bool { return colour == own })...)
	for _, declared := range e.Runs[e.View.Focus].Method.Charts {
		c := Lines{ID: declared.ID, Title: declared.Title, Log: declared.Log}
		colour := -1
		for _, line := range declared.Lines {
			if !line.Predicted || colour < 0 {
				colour++
			}
			if points := h.readings[line.Reading].points(); len(points) > 0 {
				c.Curves = append(c.Curves, Curve{Name: line.Reading.Label, Points: points, Colour: colours[colour%len(colours)], Predicted: line.Predicted})
			}
		}
		if len(c.Curves) > 0 {
			all = append(all, c)
		}
	}
	if validation := h.readings[engine.Validation]; validation != nil {
		// It comes first when generalisation is the subject, and otherwise leaves the method's own charts in sight.
		place := len(all)
		if h.outcome.Status == engine.Stopped || e.Runs[e.View.Focus].Method.Kind != engine.Sampled {
			place = 0
		}
		all = slices.Insert(all, place, Lines{ID: "validation", Title: msg.T("Training and validation cost"), Log: !e.View.Linear, Curves: []Curve{
			{Name: msg.T("training cost"), Points: h.cost.points(), Colour: own},
			{Name: engine.Validation.Label, Points: validation.points(), Colour: theme.Colours["green"], Dashed: true},
		}})
	}
	for i := range all {
		all[i].XMax, all[i].Keyed = h.length, len(all[i].Curves) > 1
		if h.outcome.Status == engine.Diverged {
			all[i].capDivergence()
		}
	}
	return all
}
