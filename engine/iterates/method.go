package iterates

import (
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Method returns a method whose steps are the path's. References gives the runs to compare it with.
func (p *Path) Method(name string, references func() []Reference) *engine.Method {
	// Two runs at once may both compare, with the same result. A lock would be held while one waits.
	var known atomic.Pointer[Comparison]
	compared := func(s *engine.Search) *Comparison {
		if refs := references(); known.Load() == nil && len(refs) > 0 {
			if c, err := p.Compare(RunnerFor(s.Context()), refs); err == nil {
				known.Store(&c)
			}
		}
		return known.Load()
	}
	return &engine.Method{
		ID: name, Name: msg.Raw(name), About: msg.T("Iterates that another program made."),
		Rule: `w \leftarrow w + \Delta w`, Kind: engine.Local, Gradient: true, IgnoresStart: true, Replays: true,
		Steps:  func(*engine.Problem, param.Values) int { return len(p.W) - 1 },
		Layers: []*draw.Layer{draw.Moves},
		Advice: func(*engine.Problem, param.Values, *engine.Outcome) msg.Text {
			return msg.T("No setting here changes these iterates: run the program again, and paste the new ones.")
		},
		Remark: func(s *engine.Search) msg.Text {
			if c := compared(s); c != nil {
				return c.Text()
			}
			return msg.Text{}
		},
		Search: func(s *engine.Search) {
			for k, w := range p.W {
				at := s.At(w)
				if s.Watched() {
					p.explain(s, k, compared(s))
				}
				if k == len(p.W)-1 {
					s.EndPath()
				}
				if !s.Yield(&at) {
					return
				}
			}
		},
	}
}

// explain shows row k, and beside it the reference's move if this is where the two differ.
func (p *Path) explain(s *engine.Search, k int, c *Comparison) {
	differs := c != nil && !c.Agrees && !c.Ended && k+c.Offset == c.Step
	if k == 0 && !differs {
		return
	}
	from := p.W[max(k-1, 0)]
	if k == 0 && c.Offset > 0 {
		from = c.Problem.Start
	}
	move := r2.Sub(p.W[k], from)
	s.Explain(msg.Text{}, draw.Eq(`w \leftarrow w + \term{move}{\Delta w}`, `@ + \term{move}{@} = @`, from, move, p.W[k]))
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from, p.W[k]).For("move").Named(msg.T("the move given")))
	switch {
	case differs:
		s.Explain(c.Text(), draw.Eq(`w + \term{expected}{\Delta w^*}`, `@ + \term{expected}{@} = @`, from, r2.Sub(c.Expected, from), c.Expected))
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Theory, from, c.Expected).For("expected").Named(msg.T("the move of {run}", "run", c.Name)))
	case c != nil && (c.Agrees || k+c.Offset < c.Step):
		s.Explain(msg.T("This step agrees with {run}, to the digits given.", "run", c.Name))
	default:
		s.Explain(msg.T("The other program moved to {w}.", "w", p.W[k]))
	}
}
