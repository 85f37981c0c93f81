package maps

import (
	"context"
	"math"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
)

// LearningCurve is the mean cost of one run over many seeds.
type LearningCurve struct {
	// Run is its place in the race, and Seeds the number of runs in the mean.
	Run, Seeds  int
	Evals, Mean []float64
	// Steady is what the theory predicts of the later steps. It is nil for a method with no theory.
	Steady *engine.SteadyState
}

// Learning holds the learning curves of all the runs of a race.
type Learning struct {
	Curves []LearningCurve
	// Least is the surface's least cost. It is NaN if that is unknown, or changes from step to step.
	Least float64

	experiment *experiment.Experiment
}

// Learns reports whether the map is of a run that never settles. Its seeds then all end near the
// minimum, and the question is how fast the mean cost falls and where it levels off.
func (m *Map) Learns() bool { return m.Kind == Seeds && m.Setup.Kind() == engine.Sampled }

// mean returns the mean of the runs' costs at each of Evals. It is NaN where a run has no cost yet.
func (s *SeedStats) mean() []float64 {
	curve := make([]float64, len(s.Evals))
	for i, costs := range s.costs {
		for _, cost := range costs {
			curve[i] += cost / float64(len(costs))
		}
		if len(costs) < len(s.Ends) {
			curve[i] = math.NaN()
		}
	}
	return curve
}

// learning makes the curves of the other runs, beside that of the map's own. Together they get a
// quarter of the cap on work, so a costly run takes fewer seeds.
func (m *Map) learning(ctx context.Context, turns Turns, own *SeedStats) (*Learning, error) {
	e := m.experiment
	l := &Learning{Least: own.index.Survey.Least, experiment: e}
	if e.Surface.Drift != nil {
		l.Least = math.NaN()
	}
	for i := range e.Runs {
		run, stats := m, own
		if i != e.View.Focus {
			run = mapOfRun(e, i)
			n := 1
			if Seeds.Suits(run.Setup) == nil {
				n = int(min(float64(m.n), max(1, experiment.MaxWork/float64(4*len(e.Runs))/run.Setup.Work(run.Problem))))
			}
			run.overSeeds(n)
			found, err := run.scan(ctx, turns, func([]Cell, Findings) error { return nil })
			if err != nil {
				return nil, err
			}
			stats = found.SeedStats
		}
		curve := LearningCurve{Run: i, Seeds: len(stats.Ends), Evals: stats.Evals, Mean: stats.mean()}
		if steady := run.Setup.Method.Steady; steady != nil {
			curve.Steady = steady(run.Problem, run.Setup)
		}
		l.Curves = append(l.Curves, curve)
	}
	return l, nil
}

// Misadjustment is the mean of (C − Least)/Least over the later half of a curve.
func (l *Learning) Misadjustment(c *LearningCurve) float64 {
	sum, n := 0.0, 0.0
	for i, evals := range c.Evals {
		if 2*evals > c.Evals[len(c.Evals)-1] {
			sum, n = sum+c.Mean[i], n+1
		}
	}
	return (sum/n - l.Least) / l.Least
}

// Name names a curve by its run, and by its number of seeds.
func (l *Learning) Name(c *LearningCurve) msg.Text {
	if c.Seeds == 1 {
		return l.experiment.Label(c.Run)
	}
	return msg.T("{run}, mean of {n} seeds", "run", l.experiment.Label(c.Run), "n", c.Seeds)
}

// Summary says where each curve ends, or sets its misadjustment beside the theory's.
func (l *Learning) Summary() (summary msg.Text) {
	percent := func(share float64) msg.Text { return msg.Raw(msg.Digits(100*share, 3)) }
	for i := range l.Curves {
		c := &l.Curves[i]
		run, last := l.experiment.Label(c.Run), c.Mean[len(c.Mean)-1]
		var next msg.Text
		switch {
		case !engine.Finite(last):
			next = msg.T("{run} has no mean cost at the end, because a run blew up or left the surface.", "run", run)
		case c.Steady != nil && !math.IsNaN(l.Least):
			next = msg.Sentences(msg.T("{run}: over the later half, the mean cost is {measured}% above the least; the theory predicts {predicted}%.",
				"run", run, "measured", percent(l.Misadjustment(c)), "predicted", percent(c.Steady.Misadjustment)), c.Steady.Caveat)
		case c.Seeds == 1:
			next = msg.T("{run} ends at a cost of {cost}.", "run", run, "cost", last)
		default:
			next = msg.T("{run} ends at a mean cost of {cost}.", "run", run, "cost", last)
		}
		summary = msg.Sentences(summary, next)
	}
	return summary
}
