package descent

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/methods/firstorder"
)

func TestManyStatesMoveExactlyAsEachDoesAlone(t *testing.T) {
	for name, newRule := range map[string]func() firstorder.Rule{
		"gd":       func() firstorder.Rule { return &gd{} },
		"momentum": func() firstorder.Rule { return &heavyBall{beta: 0.9} },
		"adagrad":  func() firstorder.Rule { return &adagrad{eps: 1e-10} },
		"rmsprop":  func() firstorder.Rule { return &rmsprop{beta: 0.9, eps: 1e-8} },
		"adamw":    func() firstorder.Rule { return &adamW{adam{beta1: 0.9, beta2: 0.99, power1: 1, power2: 1}, 0.1} },
		"lion":     func() firstorder.Rule { return &lion{beta1: 0.9, beta2: 0.99, decay: 0.1} },
		"adam":     func() firstorder.Rule { return &adam{beta1: 0.9, beta2: 0.99, eps: 1e-8, power1: 1, power2: 1} },
	} {
		run := func(states []firstorder.State) {
			rule := newRule()
			for range 30 {
				for i, p := range states {
					states[i].Grad = r2.Vec{X: p.W.X*p.W.X*p.W.X - p.W.Y, Y: 3*p.W.Y - p.W.X}
				}
				rule.Step(0.05, states)
			}
		}
		random := rand.New(rand.NewPCG(5, 6))
		together, alone := make([]firstorder.State, 9), make([]firstorder.State, 9)
		for i := range together {
			together[i].W = r2.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}
		}
		copy(alone, together)
		run(together)
		for i := range alone {
			if run(alone[i : i+1]); alone[i] != together[i] {
				t.Errorf("%s: state %d is %v alone, and %v among others", name, i, alone[i], together[i])
			}
		}
	}
}
