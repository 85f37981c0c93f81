package firstorder

import (
	"zigzag/engine"
	"zigzag/surfaces/objective"
)

// runMany is run for many starts side by side. Runs with batches, noise or decay never come here.
func (d *declaration) runMany(m *engine.Many) {
	s := m.Search
	rule, eta := d.NewRule(s), s.Float("eta")
	var l loop
	l.configure(s, d)
	_, plain := rule.(plainRule)
	if cost, compiled := s.Now.Cost.(objective.Descender); compiled && plain && !l.scheduled {
		m.Descend(cost, eta)
		return
	}
	var others []State
	if l.ahead, _ = rule.(LookAhead); l.ahead != nil {
		others = make([]State, len(m.States))
	}
	for m.Yield() {
		states := m.States
		if l.scheduled {
			eta = l.schedule.at(s.K - 1)
			for i := 0; eta == 0 && i < len(states); i++ {
				m.Pause(i)
			}
		}
		if l.ahead != nil && s.K > 1 {
			measured := others[:len(states)]
			for i := range states {
				measured[i].W = l.ahead.Ahead(&states[i])
			}
			m.At(measured)
			for i := range states {
				states[i].Grad = measured[i].Grad
			}
		}
		if rule.Step(eta, states); l.ahead == nil {
			m.Move()
		} else {
			m.Peek()
		}
	}
}
