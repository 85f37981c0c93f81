package constrained

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
)

// SQP is sequential quadratic programming.
var SQP = &engine.Method{
	ID: "sqp", Name: msg.T("SQP"),
	About: msg.T("Sequential quadratic programming is Newton’s method on the KKT conditions. It minimises a quadratic model within the linearised constraints, and shortens the step until a merit function falls."),
	Rule:  `d = \arg\min\ g^\top d + \tfrac12 d^\top W d,\quad c_i + \nabla c_i^\top d \le 0`,
	Symbols: []engine.Symbol{
		symbol.G, symbol.Direction, constraintSymbol, symbol.Of(`W`, msg.T("the Hessian of the Lagrangian, C + Σ λᵢcᵢ")),
	},
	Origin: "R. B. Wilson (1963), A simplicial algorithm for concave programming; S.-P. Han (1977); M. J. D. Powell (1978)",
	Kind:   engine.Local, Gradient: true, Constrained: true,
	Search: sequentialQuadratic,
	Work:   func(param.Values) float64 { return 8 }, Overhead: overhead(8),
	Remark:   remarkIfFree,
	Readings: append([]*engine.Reading{violation}, multipliers...),
	Charts:   []engine.Chart{multiplierChart, violationChart},
	Layers:   []*draw.Layer{draw.Moves, draw.Models, draw.KKTLayer},
}

func sequentialQuadratic(s *engine.Search) {
	set := s.Surface.FeasibleSet()
	even, stretch := set.Even()
	q := even.NewSQP(counted(s), stretch.To(s.Start))
	for {
		p := engine.Point{W: stretch.From(q.W), Cost: q.Cost, Grad: stretch.To(q.Grad)}
		if recordEstimates(s, p.W, &q.Multipliers); !yield(s, &p) {
			return
		}
		if s.Surface.Drift != nil {
			q.Restart(q.W)
		}
		before := *q
		move, ok := q.Step()
		// Far from the set its tangents may contradict each other, or allow only a crawl.
		if (!ok || move.Alpha < 1e-3) && !set.Accepts(stretch.From(q.W)) {
			nearest, found := set.Nearest(p.W)
			if !found {
				s.Stall(noFeasiblePoint())
				return
			}
			if q.Restart(stretch.To(nearest)); s.Watched() {
				showTangents(s, p.W, &feasible.PerPiece{})
				showRestoration(s, msg.T("The linearised constraints allow no useful step from here, so it moves to the nearest feasible point."), p.W, nearest)
			}
			continue
		}
		if !ok || q.W == before.W {
			s.Stall(msg.T("At step {k} no step lowers the merit function.", "k", s.K-1))
			return
		}
		if s.Watched() {
			showSQP(s, &p, q, &move)
		}
	}
}

func showRestoration(s *engine.Search, why msg.Text, from, to r2.Vec) {
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from, to).For("step"))
	s.Explain(why, draw.Eq(`w \leftarrow \term{step}{\Pi_S(w)}`, `@ \to @`, from, to))
}

// showTangents draws the constraints as they are linearised at w, and returns the numbers of the active ones.
func showTangents(s *engine.Search, w r2.Vec, estimates *feasible.PerPiece) (numbers []msg.Text) {
	active := draw.New(draw.Lines, draw.Active).Named(msg.T("linearised, active")).For("tangents")
	inactive := draw.New(draw.Lines, draw.Model).Named(msg.T("linearised, inactive")).For("tangents")
	for i, piece := range s.Surface.FeasibleSet().Pieces {
		c, normal := piece.Gradient(w)
		foot := plane.Along(w, -c/r2.Norm2(normal), normal)
		mark := &inactive
		if estimates[i] != 0 || piece.Equality {
			mark, numbers = &active, append(numbers, msg.Raw(strconv.Itoa(piece.Of+1)))
		} else if piece.Linear { // it would only trace the boundary
			continue
		}
		if plane.Finite(foot) {
			mark.At = append(mark.At, foot, plane.Along(foot, s.Breadth(), r2.Unit(plane.Perpendicular(normal))))
		}
	}
	for _, mark := range []draw.Mark{inactive, active} {
		if len(mark.At) > 0 {
			s.DrawGraph(draw.Models, mark) // on a curve, the lines stand upright
		}
	}
	return numbers
}

func showSQP(s *engine.Search, from *engine.Point, q *feasible.SQP, m *feasible.Move) {
	set := s.Surface.FeasibleSet()
	_, stretch := set.Even()
	d, to := stretch.From(m.D), stretch.From(q.W)
	sentence := msg.T("No linearised constraint is active, so this is Newton’s step.")
	if active := showTangents(s, from.W, &q.Multipliers); len(active) > 0 {
		sentence = msg.T("The step goes to the model’s minimum on the linearised constraints. The active set is: {active}.", "active", active)
	}
	if s.OnCurve() {
		s.DrawParabola(draw.Model, from, m.Model.XX, msg.T("quadratic model"), "")
	}
	if m.Modified {
		sentence = msg.Sentences(sentence, msg.T("W was not positive definite, and was made so."))
	}
	switch {
	case m.Corrected:
		sentence = msg.Sentences(sentence, msg.T("The step was then bent back towards the curved boundary."))
	case m.Alpha < 1:
		sentence = msg.Sentences(sentence, msg.T("It was shortened, so that the merit function falls."))
	}
	if m.Corrected || m.Alpha < 1 {
		s.Draw(draw.Moves, draw.New(draw.Segments, draw.Rejected, from.W, r2.Add(from.W, d)).Named(msg.T("full step")))
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from.W, to).For("step"))
	step := draw.Eq(`w \leftarrow w + \term{step}{\alpha d}`, `@ + @ @ = @`, from.W, m.Alpha, d, to)
	if m.Corrected {
		step = draw.Eq(`w \leftarrow w + \term{step}{d + \hat d}`, `@ + @ + @ = @`, from.W, d, r2.Sub(r2.Sub(to, from.W), d), to)
	}
	s.Explain(sentence, estimatesEquation(set, `g + W d + \textstyle\sum_i \lambda_i \term{tangents}{\nabla c_i} = 0`, &q.Multipliers)...)
	s.Explain(msg.Text{}, step, draw.Eq(`\varphi = C + \textstyle\sum_i \nu_i\, c_i^+`, `@ \to @`, m.Before, m.After))
}
