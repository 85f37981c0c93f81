package firstorder

import (
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/plane"
)

// loop is one run of a rule.
type loop struct {
	states [1]State
	ahead  LookAhead // nil if the rule takes its gradient at W

	schedule     schedule
	scheduled    bool
	noise, decay float64
	random       *rand.Rand // of the noise
	batch        Batch
}

// loops saves a map of many short runs an allocation in each.
var loops = sync.Pool{New: func() any { return new(loop) }}

// run drives a rule from the start until the runner ends the run.
//
// A step counts as one evaluation, since the method asks for one gradient. The cost at a point
// where it asks for none is only for display, and does not count.
func (d *declaration) run(s *engine.Search) {
	rule, l := d.NewRule(s), loops.Get().(*loop)
	defer func() {
		*l = loop{}
		loops.Put(l)
	}()
	l.ahead, _ = rule.(LookAhead)
	if d.own.Kind == engine.Sampled || s.AnyOptional() {
		l.configure(s, d)
	}
	state, eta := &l.states[0], s.Float("eta")
	if len(l.batch.Rows) > 0 {
		state.Point = s.Peek(s.Start)
	} else {
		s.Move(&state.Point, s.Start)
	}
	// With the gradient at W and of the whole cost, one evaluation serves the step and the display.
	atW := len(l.batch.Rows) == 0 && l.ahead == nil
	adjusted := !atW || l.noise > 0 || l.decay > 0
	var move *Move
	if s.Recording() || s.Observed() {
		move = &Move{Rows: l.batch.Rows, loop: l}
	}
	if _, plain := rule.(plainRule); plain && !adjusted && !l.scheduled && move == nil {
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
		if l.scheduled {
			if eta = l.schedule.at(s.K - 1); eta == 0 {
				s.Pause()
			}
		}
		if adjusted {
			state.Grad = l.gradient(s, state, move)
		}
		if move != nil {
			move.Eta, move.Grad = eta, state.Grad
		}
		rule.Step(eta, l.states[:])
		if atW {
			s.Move(&state.Point, state.W)
		} else {
			state.Cost, state.Grad = s.Now.Gradient(state.W)
		}
		if move != nil {
			move.To = *state
			move.report(s)
			rule.Report(s, move)
		}
	}
}

// configure reads the shared settings. Its random streams do not depend on the method, so methods
// that race meet the same noise and the same batches as sgd.
func (l *loop) configure(s *engine.Search, d *declaration) {
	l.schedule, l.scheduled = scheduleOf(s.Values), isScheduled(s.Values)
	if l.noise = s.Float("noise"); l.noise > 0 {
		l.random = s.Stream("noise")
	}
	if !d.DecoupledDecay {
		l.decay = s.Float("decay")
	}
	if batch := d.batch(s.Values); batch > 0 {
		stream := SharedStream
		if d.own.Kind == engine.Sampled { // their own streams are part of the link format
			stream = d.own.ID
		}
		if l.batch = NewBatch(s, batch, stream); d.own.IgnoresLasso {
			l.batch.Lasso.Lambda = 0
		}
	}
}

// gradient returns what the rule is given as its gradient, and notes the parts in move unless that is nil.
func (l *loop) gradient(s *engine.Search, state *State, move *Move) r2.Vec {
	w, g := state.W, state.Grad
	if l.ahead != nil {
		w = l.ahead.Ahead(state)
	}
	switch {
	case len(l.batch.Rows) > 0:
		l.batch.Next()
		_, g = l.batch.At(s, w)
	case l.ahead != nil && s.K > 1: // in the first step w is the start, which has been counted
		g = s.At(w).Grad
	}
	var z r2.Vec
	if l.noise > 0 {
		z = s.Confine(r2.Vec{X: l.random.NormFloat64(), Y: l.random.NormFloat64()})
	}
	if move != nil {
		move.at, move.measured, move.z = w, g, z
	}
	if l.decay > 0 {
		g = plane.Along(g, l.decay, w)
	}
	if l.noise > 0 {
		g = plane.Along(g, l.noise, z)
	}
	return g
}
