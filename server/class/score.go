package class

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/server/protocol"
)

// Score is how an entry did.
type Score struct {
	Method  string          `json:"method"`
	Cost    protocol.Number `json:"cost"`
	Evals   int             `json:"evals"`
	Reached bool            `json:"reached"`
	// Control is set if the score is that of a control, in which the entry did worse than in its own run.
	Control Control `json:"control,omitempty"`
}

// compareScores puts first the entries that reach the minimum, by the evaluations that it took them,
// and then the others by their lowest cost. Rounding noise at the minimum decides nothing.
func compareScores(a, b *Score) int {
	switch {
	case a.Reached && b.Reached:
		return cmp.Compare(a.Evals, b.Evals)
	case a.Reached:
		return -1
	case b.Reached:
		return 1
	}
	return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Evals, b.Evals))
}

// scorer runs entries for one challenge.
type scorer struct {
	ctx     context.Context
	yield   func() error
	problem *engine.Problem
	// reached tests whether a point is in the well of the domain's lowest point, and at most a
	// millionth of the way back up to the start.
	reached func(w r2.Vec, cost float64) bool
	// distance is from the start to the nearest lowest point, in shares of the domain's sides.
	distance float64
}

func newScorer(ctx context.Context, p *engine.Problem, yield func() error) (*scorer, error) {
	survey, err := p.Surface.Survey(yield)
	if err != nil {
		return nil, err
	}
	goal, wells := survey.Least+1e-6*math.Abs(p.Surface.Value(p.Start)-survey.Least), survey.Wells()
	s := &scorer{ctx: ctx, yield: yield, problem: p, distance: 1}
	s.reached = func(w r2.Vec, cost float64) bool { return cost <= goal && wells.LeadsToLeast(w) }
	for _, m := range survey.Minima {
		if m.Lowest {
			s.distance = min(s.distance, r2.Norm(inSides(r2.Sub(m.W, p.Start), p.Surface.Domain)))
		}
	}
	return s, nil
}

// trial is one run to be scored: on the challenge's problem, or on a copy of it.
type trial struct {
	problem *engine.Problem
	setup   *engine.Setup
	// original gives the challenge's point for a point of a copy. It is nil on the problem itself.
	original func(r2.Vec) r2.Vec
}

// score runs a trial. Its steps also go to draw, unless that is nil.
func (s *scorer) score(t trial, draw func(*engine.Batch) error) (*Score, error) {
	score := &Score{Method: t.setup.Method.ID, Cost: protocol.Number(math.Inf(1))}
	watch := func(b *engine.Batch) error {
		for _, step := range b.Steps {
			// A population's first generation is always made whole, even past the budget.
			if step.Evals > s.problem.Evals || score.Reached || !(step.Cost < float64(score.Cost)) {
				continue
			}
			w := step.W
			if t.original != nil {
				w = t.original(w)
			}
			if s.counts(w, step.Cost) {
				score.Cost, score.Evals, score.Reached = protocol.Number(step.Cost), step.Evals, s.reached(w, step.Cost)
			}
		}
		if draw == nil {
			return nil
		}
		return draw(b)
	}
	_, err := engine.Run(s.ctx, t.problem, t.setup, engine.Observer{Steps: watch, Yield: s.yield, Terse: true})
	return score, err
}

// counts leaves out the points that are no part of the problem. Outside the domain a cost may fall for ever.
func (s *scorer) counts(w r2.Vec, cost float64) bool {
	// A run may close in on a minimum at the domain's edge from outside.
	const margin = 1e-3
	outside := r2.Norm(inSides(r2.Sub(w, s.problem.Nearest(w)), s.problem.Surface.Domain))
	set := s.problem.Surface.Feasible
	return engine.Finite(cost) && outside <= margin && (set == nil || set.Contains(w))
}

// inSides measures a move in shares of a box's sides. A curve's box has no height.
func inSides(move r2.Vec, box r2.Box) r2.Vec {
	size := box.Size()
	return r2.Vec{X: move.X / size.X, Y: move.Y / cmp.Or(size.Y, 1)}
}
