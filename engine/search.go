package engine

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Search is a method's view of its run: the problem, its settings, and where its steps go.
// Value, At and Spend may unwind the method when the run is cancelled or its budget is spent.
type Search struct {
	*Problem
	param.Values
	// Inner is the method that this one runs, if it runs one.
	Inner *Setup
	// Now is the surface at this step. Calling it directly is free: that is for what is only
	// displayed, and for further derivatives at a point that has been counted already.
	Now *surfaces.Surface
	// K is the number of the step being made; the first Yield gives step 0.
	K int

	runner
	constraints constraints
}

// Value returns the cost at w, and counts one evaluation.
func (s *Search) Value(w r2.Vec) float64 {
	s.Spend(1)
	cost := s.Now.Value(w)
	s.See(w, cost)
	return cost
}

// At returns the cost and the gradient at w, and counts one evaluation.
func (s *Search) At(w r2.Vec) (p Point) {
	s.Move(&p, w)
	return p
}

// Move is At in place, for the tightest loops: copying a Point takes as long as the rest of a step.
func (s *Search) Move(p *Point, w r2.Vec) {
	s.Spend(1)
	cost, grad := s.Now.Gradient(w)
	p.W, p.Cost, p.Grad = w, cost, grad
	s.See(w, cost)
}

// Peek returns the cost and the gradient at w without counting an evaluation.
func (s *Search) Peek(w r2.Vec) Point {
	cost, grad := s.Now.Gradient(w)
	return Point{W: w, Cost: cost, Grad: grad}
}

// Spend counts evaluations that the method made by other means, such as those of one sample.
func (s *Search) Spend(evals int) {
	if s.evals += evals; s.evals > s.checkpoint {
		s.check()
	}
}

// See offers a point that was evaluated by other means as the best so far.
func (s *Search) See(w r2.Vec, cost float64) {
	s.tried = w
	if cost < s.seen.Cost && cost >= -math.MaxFloat64 && s.Contains(w) {
		s.seen.W, s.seen.Cost = w, cost
	}
}

// Rand returns the run's random stream, which depends on the seed and the method's id alone.
func (s *Search) Rand() *rand.Rand {
	if s.random == nil {
		s.random = s.Stream(s.method.ID)
	}
	return s.random
}

// Stream starts a random stream that depends on the seed and a name alone, so that runs of
// different methods can draw the same numbers.
func (p *Problem) Stream(name string) *rand.Rand {
	id := fnv.New64a()
	_, _ = id.Write([]byte(name))
	return rand.New(rand.NewPCG(p.Seed, id.Sum64()))
}

// Record notes a reading for the step being made. One left out, or NaN, is absent from it.
func (s *Search) Record(reading *Reading, value float64) {
	for i := range s.row {
		if s.readings[i] == reading {
			s.row[i] = value
			return
		}
	}
}

// Recording reports whether anyone keeps the readings or watches the run, so that costly ones can be skipped.
func (s *Search) Recording() bool { return len(s.readings) > 0 }

// KeepsReadings reports whether Record has any effect. It has none on a run that is only watched.
func (s *Search) KeepsReadings() bool { return len(s.row) > 0 }

// Pause says that the step being made is meant not to move, so that the run does not end as stuck.
func (s *Search) Pause() { s.rules.idle = 0 }

// Stall says why the method can make no further move. The method then returns.
func (s *Search) Stall(why msg.Text) { s.end(verdict.Stuck, why) }

// Unbounded says that the cost falls for ever along the method's line. The method then returns.
func (s *Search) Unbounded(why msg.Text) { s.end(verdict.Unbounded, why) }

// Prove says that a global method has shown its best point to be the minimum.
func (s *Search) Prove(why msg.Text) { s.end(verdict.Proven, why) }

// Finish says that a global method has done all that it was asked to.
func (s *Search) Finish(why msg.Text) { s.end(verdict.Completed, why) }

// Mention puts a sentence about the run's course before the verdict's reason.
func (s *Search) Mention(what msg.Text) { s.mentioned = what }

// EndPath says that the step being made is the last of those that were made elsewhere.
func (s *Search) EndPath() { s.end(verdict.PathEnds, msg.Text{}) }

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
