package rule

import (
	"sync"

	"zigzag/engine"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
)

var manyMachines = sync.Pool{New: func() any { return new(formula.Machines) }}

// searchMany is search for many starts side by side, of a rule that makes no calls.
func (t *Typed) searchMany(m *engine.Many) {
	s, machines := m.Search, manyMachines.Get().(*formula.Machines)
	defer manyMachines.Put(machines)
	machines.Start(t.code, t.appendSettings(nil, s), len(m.States))
	m.Replace = machines.Replace
	hessian := func(p *plane.State) plane.Sym { return s.Now.Hessian(p.W) }
	for m.Yield() {
		machines.Step(m.States, hessian)
		for i := range m.States {
			p := &m.States[i]
			if p.W = s.Confine(p.W); p.W == m.Before(i) && machines.Changing(i) {
				m.Pause(i)
			}
		}
		m.Move()
	}
}
