package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/feasible"
)

// constraints is the runner's state under constraints.
type constraints struct {
	// bestFeasible is the lowest step of a local run that met them, or else its first step.
	bestFeasible Point
	anyFeasible  bool
	// reported is a global method's step with its cost in place of its score.
	reported Point
}

// planConstraints gives a local run the constrained test, and a global one scores in place of costs.
func (s *Search) planConstraints() {
	switch set := s.Surface.Feasible; {
	case set == nil:
	case s.kind == Global:
		s.Now = s.Now.Scored()
	case s.ownTest == nil:
		s.ownTest = verdict.Constrained(s.Now.Cost, set, s.Start, s.method.Constrained)
	}
}

// rescore turns a global method's costs into scores again, once the surface has drifted.
func (s *Search) rescore(p *Point) {
	if s.kind == Global && s.Surface.Feasible != nil {
		s.Now = s.Now.Scored()
		p.Cost = s.Now.Value(p.W)
	}
}

// trackFeasible takes in a step of a run under constraints, and returns the step to report.
func (s *Search) trackFeasible(p *Point) *Point {
	c := &s.constraints
	if s.kind == Global {
		c.reported = Point{W: p.W, Cost: Worst(s.score().Cost.Value(p.W))}
		return &c.reported
	}
	if s.K == 0 {
		c.bestFeasible = *p
	}
	if !s.probe.on && (!c.anyFeasible || p.Cost <= c.bestFeasible.Cost) && Finite(p.Cost) && s.Surface.Feasible.Contains(p.W) {
		c.bestFeasible, c.anyFeasible = *p, true
	}
	return p
}

// score is what a global method compares under constraints.
func (s *Search) score() *feasible.Score { return s.Now.Cost.(*feasible.Score) }

// TrueCost is the cost at w, even where Score and Now give a score. It counts no evaluation.
func (s *Search) TrueCost(w r2.Vec) float64 { return s.Surface.At(s.K).Value(w) }

// SeenFeasible is Seen, of the points that meet any constraints.
func (s *Search) SeenFeasible() Point {
	if s.Surface.Feasible == nil || !Finite(s.seen.Cost) {
		return s.seen
	}
	score := s.score()
	if w, ok := score.StandsFor(s.seen.W); ok {
		return Point{W: w, Cost: score.Cost.Value(w)}
	}
	return Point{W: s.seen.W, Cost: math.Inf(1)}
}

// finishConstraints tells the verdict of the constraints, and of the best point that meets them.
func (s *Search) finishConstraints(r *verdict.Run) {
	r.Feasible, r.IgnoresConstraints = s.Surface.Feasible, !r.Global && !s.method.Constrained && !s.method.Replays
	switch {
	case r.Global:
		r.Best, r.Cost = s.SeenFeasible(), s.score().Cost
	case !r.Validation.Decides:
		r.Best = s.constraints.bestFeasible
	}
}

// ExplainScores says how Score ranks infeasible points.
func (s *Search) ExplainScores() {
	switch set := s.Surface.Feasible; {
	case set == nil || s.kind != Global:
	case set.HasEquality():
		s.Explain(msg.T("Chance never meets an equality, so each point is scored by a feasible point near it, plus a charge for the distance."))
	default:
		s.Explain(msg.T("An infeasible point is scored above {ceiling}, the higher the further out, so any feasible point beats it.", "ceiling", s.score().Ceiling))
	}
}
