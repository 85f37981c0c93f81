package descent

import (
	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
)

// Mistake is a method as students often program it wrongly. It takes the same settings.
type Mistake struct {
	Says   msg.Text
	Search func(s *engine.Search)
}

// MistakesIn lists the mistakes that are particular to a method.
func MistakesIn(m *engine.Method) []Mistake {
	switch m {
	case Momentum:
		return []Mistake{{msg.T("The gradient is taken where the momentum leads, as in Nesterov’s method."), Nesterov.Search}}
	case Nesterov:
		return []Mistake{{msg.T("The gradient is taken at w, not where the momentum leads."), Momentum.Search}}
	case Adam:
		return []Mistake{
			{msg.T("The bias correction is missing."), adamWith(func(r *adam) { r.power1, r.power2 = 0, 0 })},
			{msg.T("The bias correction of m is missing."), adamWith(func(r *adam) { r.power1 = 0 })},
			{msg.T("The bias correction of v is missing."), adamWith(func(r *adam) { r.power2 = 0 })},
			{msg.T("The bias correction counts the steps from 2, not from 1."), adamWith(func(r *adam) { r.power1, r.power2 = r.beta1, r.beta2 })},
		}
	}
	return nil
}

// adamWith is Adam from other powers of β than 1. A power of 0 corrects nothing.
func adamWith(change func(*adam)) func(*engine.Search) {
	return firstorder.New(engine.Method{Kind: engine.Local}, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule {
		rule := newAdam(s)
		change(rule)
		return rule
	}}).Search
}
