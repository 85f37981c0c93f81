package firstorder

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// loop is the state of one run.
type loop struct {
	states  [1]State
	ahead   LookAhead // nil if the rule takes its gradient at W
	rows    []int     // the batch; empty for the whole cost
	nextRow func() int
}

// Run drives a rule from the start until the runner ends the run. The rule takes its gradients
// from batches of so many training rows, or from the whole cost if that is 0.
//
// A step counts as one evaluation, since the method asks for one gradient. The cost at a point
// where it asks for none is only for display, and does not count.
func Run(s *engine.Search, rule Rule, batch int) {
	l := &loop{}
	state := &l.states[0]
	l.ahead, _ = rule.(LookAhead)
	if batch > 0 {
		l.rows, l.nextRow = make([]int, batch), RowOrder(s)
		state.Point = s.Peek(s.Start)
	} else {
		s.Move(&state.Point, s.Start)
	}
	var move *Move
	if s.Recording() || s.Observed() {
		move = &Move{Rows: l.rows}
	}
	eta, ownGradient := s.Float("eta"), batch == 0 && l.ahead == nil
	if _, plain := rule.(plainRule); plain && ownGradient && move == nil {
		// Gradient descent's step is so short that a call would add a tenth to its time.
		for s.Yield(&state.Point) {
			s.Move(&state.Point, PlainStep{}.next(state, eta))
		}
		return
	}
	for s.Yield(&state.Point) {
		if move != nil {
			move.From = *state
		}
		if !ownGradient {
			state.Grad = l.gradient(s, state)
		}
		if move != nil {
			move.Eta, move.Grad = eta, state.Grad
		}
		rule.Step(eta, l.states[:])
		if ownGradient {
			s.Move(&state.Point, state.W)
		} else {
			state.Cost, state.Grad = s.Now.Gradient(state.W)
		}
		if move != nil {
			move.To = *state
			rule.Report(s, move)
		}
	}
}

// gradient evaluates the gradient of a batch, or at a look-ahead point, or both.
func (l *loop) gradient(s *engine.Search, state *State) r2.Vec {
	w := state.W
	if l.ahead != nil {
		w = l.ahead.Ahead(state)
	}
	if len(l.rows) == 0 {
		if s.K == 1 {
			return state.Grad // w is the start, which has been counted
		}
		return s.At(w).Grad
	}
	s.Spend(1)
	var sum r2.Vec
	for i := range l.rows {
		l.rows[i] = l.nextRow()
		_, grad := s.Now.Samples.One(l.rows[i], w)
		sum = r2.Add(sum, grad)
	}
	return r2.Scale(1/float64(len(l.rows)), sum)
}
