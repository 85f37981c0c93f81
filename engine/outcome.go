package engine

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
)

// The types of a run's results. They are declared in verdict, which this package imports, and
// named here so that a method needs only this package.
type (
	Point   = verdict.Point
	Step    = verdict.Step
	Outcome = verdict.Outcome
	Status  = verdict.Status
)

// The statuses.
const (
	Converged  = verdict.Converged
	Saddle     = verdict.Saddle
	Stalled    = verdict.Stalled
	Stopped    = verdict.Stopped
	Diverged   = verdict.Diverged
	Undefined  = verdict.Undefined
	Budget     = verdict.Budget
	Infeasible = verdict.Infeasible
)

// test returns the run's test of optimality.
func (s *Search) test() verdict.Test {
	if s.ownTest != nil {
		return s.ownTest
	}
	s.surfaceTest.Cost = s.Now.Cost
	return &s.surfaceTest
}

// residual is the vector that vanishes at a solution, at p.
func (s *Search) residual(p *Point) r2.Vec {
	if s.ownTest != nil {
		return s.ownTest.Measure(*p).Grad
	}
	return p.Grad
}

// objective is the cost that the method tries to lower, at p.
func (s *Search) objective(p *Point) float64 {
	if s.ownTest != nil {
		return s.ownTest.Measure(*p).Cost
	}
	return p.Cost
}

// judge hands the finished run to the verdict.
func (s *Search) judge() Outcome {
	var o Outcome
	if s.judgeInto(&o); !s.observer.Terse {
		return s.explained(o)
	}
	return o
}

func (s *Search) judgeInto(o *Outcome) {
	verdict.Judge(s.finish(), s.test(), o)
	o.Work = s.work()
}

// explained is apart from judge because the method's advice makes the outcome escape to the heap.
func (s *Search) explained(o Outcome) Outcome {
	verdict.Explain(&s.finished, s.test(), &o, func() msg.Text {
		if s.method.Advice == nil {
			return msg.Text{}
		}
		return s.method.Advice(s.Problem, s.Values, &o)
	})
	if s.method.IgnoresLasso && s.Surface.Lasso.Lambda > 0 {
		o.Reason = msg.Sentences(msg.T("This method works from the samples alone, and does not see the lasso term."), o.Reason)
	}
	if s.method.Remark != nil {
		o.Reason = msg.Sentences(s.method.Remark(s), o.Reason)
	}
	o.Reason = s.Surface.Phrase(msg.Sentences(s.mentioned, o.Reason))
	return o
}

// finish gathers what the verdict needs to know of the run.
func (s *Search) finish() *verdict.Run {
	r := &s.finished
	last := s.step(s.K - 1)
	r.Steps = s.K - 1
	setStep(&r.Last, &last.Point, last.Evals)
	if s.probe.on {
		r.Steps, r.Last = s.probe.steps, s.probe.last
		s.Now = s.Surface.At(r.Steps)
	}
	r.Cost, r.Domain, r.Drifts = s.Now.Cost, s.Surface.Domain, s.Surface.Drift != nil
	r.Global, r.Sampled = s.kind == Global, s.kind == Sampled
	r.Start, r.First, r.Best = s.Start, s.first, s.best
	if r.IgnoresStart = s.method.IgnoresStart; r.IgnoresStart && !r.Global {
		r.Start = s.first.W
	}
	r.Previous[0], r.Previous[1] = s.step(max(r.Steps-1, 0)).Point, s.step(max(r.Steps-2, 0)).Point
	r.Cause, r.Why, r.Tried, r.Growth = s.cause, s.why, s.tried, s.growth(r.Last.W)
	switch s.cause {
	case running:
		if r.Cause = verdict.Stuck; r.Global {
			r.Cause = verdict.Completed
		}
	case verdict.SmallGradient:
		r.Tolerance = s.rules.grad
	case verdict.SmallChange:
		r.Tolerance = s.rules.cost
	case verdict.SmallMove:
		r.Tolerance = s.rules.move
	}
	if v := &s.validation; r.Global {
		r.Best = s.seen
	} else if v.decides() {
		r.Best, r.Validation = v.at, verdict.Validation{Decides: true, Step: v.step, Cost: v.lowest}
	}
	if s.Surface.Feasible != nil {
		s.finishConstraints(r)
	}
	return r
}

// Context returns what a method needs for runs of its own: they end with this one, and yield as it does.
func (s *Search) Context() (ctx context.Context, yield func() error) { return s.ctx, s.observer.Yield }
