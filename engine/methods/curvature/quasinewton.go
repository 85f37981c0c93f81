package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// inverseUpdate revises B, the estimate of the inverse Hessian, after a move s that changed the gradient by y.
type inverseUpdate struct {
	apply func(b surfaces.Sym, s, y r2.Vec) surfaces.Sym
	tex   string
}

var (
	secantReading  = &engine.Reading{Key: "sy", Symbol: "sᵀy", Label: msg.T("curvature along the move")}
	skippedReading = &engine.Reading{Key: "skipped", Label: msg.T("update skipped")}
	errorReading   = &engine.Reading{Key: "error", Symbol: "‖BH−I‖", Label: msg.T("error of the estimate")}
)

func quasiNewtonMethod(id string, name, about msg.Text, origin string, u inverseUpdate, c2 float64) *engine.Method {
	return &engine.Method{
		ID: id, Name: name, About: about,
		Rule: `d = -B g,\quad B_+ y = s`,
		Symbols: []engine.Symbol{
			symbol.G, symbol.Direction,
			symbol.Of(`B,\ B_+`, msg.T("the estimate of the inverse Hessian, before and after the step")),
			symbol.Of(`s`, msg.T("the step")),
			symbol.Of(`y`, msg.T("the change of the gradient over the step")),
		},
		Origin: origin,
		Kind:   engine.Local, Gradient: true,
		Search: func(s *engine.Search) {
			c := &quasiNewton{s: s, inverseUpdate: u, b: surfaces.Identity}
			if s.Watched() {
				c.showEllipses(s.Start)
			}
			runWithLineSearch(s, c)
		},
		Params:   searchParams(c2),
		Check:    checkSearch,
		Work:     searchWork,
		Readings: []*engine.Reading{alphaReading, secantReading, skippedReading, errorReading},
		Charts: []engine.Chart{{
			ID: "estimate", Title: msg.T("Error of the estimate, ‖BH − I‖"), Log: true, Lines: []engine.Line{{Reading: errorReading}},
		}},
		Layers: []*draw.Layer{draw.Moves, draw.Models, draw.Probes},
	}
}

const shownSkips = 100

type quasiNewton struct {
	s *engine.Search
	inverseUpdate
	b, used           surfaces.Sym // the estimate, and the one that gave the latest direction
	wasReset, skipped bool
	skips             []r2.Vec
}

func (c *quasiNewton) direction(p *engine.Point) r2.Vec {
	c.wasReset = false
	return c.b.Apply(downhill(p))
}

func (*quasiNewton) scaled() bool { return true }

func (c *quasiNewton) reset() bool {
	c.wasReset, c.b = c.b != surfaces.Identity, surfaces.Identity
	return c.wasReset
}

func secant(move *linesearch.Ray) (s, y r2.Vec) {
	return r2.Sub(move.To.W, move.From.W), r2.Sub(move.To.Grad, move.From.Grad)
}

func (c *quasiNewton) update(move *linesearch.Ray) {
	s, y := secant(move)
	b := c.apply(c.b, s, y)
	c.used, c.skipped = c.b, !(r2.Dot(s, y) > 0 && engine.Finite(b.XX+b.YY))
	if !c.skipped {
		c.b = b
	}
	if !c.s.Recording() {
		return
	}
	c.s.Record(secantReading, r2.Dot(s, y))
	c.s.Record(skippedReading, 0)
	if c.skipped {
		c.s.Record(skippedReading, 1)
		c.skips = append(c.skips[max(0, len(c.skips)-shownSkips):], move.To.W)
	}
	h := c.s.Now.Hessian(move.To.W)
	if c.s.OnCurve() {
		c.s.Record(errorReading, math.Abs(c.b.XX*h.XX-1))
		return
	}
	first, second := c.b.Apply(r2.Vec{X: h.XX, Y: h.XY}), c.b.Apply(r2.Vec{X: h.XY, Y: h.YY})
	c.s.Record(errorReading, math.Sqrt(r2.Norm2(r2.Sub(first, r2.Vec{X: 1}))+r2.Norm2(r2.Sub(second, r2.Vec{Y: 1}))))
}

func (c *quasiNewton) showDirection(move *linesearch.Ray) {
	sentence := msg.T("The direction is Newton’s, with the estimate B in place of the inverse Hessian.")
	if c.wasReset {
		sentence = msg.T("The estimate led to no lower point, so B starts again from the identity.")
	} else if c.used == surfaces.Identity {
		sentence = msg.T("The estimate B is still the identity, so the direction is straight downhill.")
	}
	c.s.Explain(sentence, draw.Eq(`d = -B g`, `\begin{aligned}&-@\\ &\times @ = @\end{aligned}`, c.used, move.From.Grad, move.D))
}

func (c *quasiNewton) showResult(move *linesearch.Ray) {
	s, y := secant(move)
	c.showEllipses(move.To.W)
	if len(c.skips) > 0 {
		c.s.Draw(draw.Models, draw.New(draw.Points, draw.Rejected, c.skips...).Named(msg.T("update skipped")))
	}
	c.s.Explain(msg.Text{},
		draw.Eq(`\term{step}{s} = \alpha d,\quad y = g_+ - g`, `\term{step}{@},\ @`, s, y),
		draw.Eq(`s^\top y`, `s^\top y = @`, r2.Dot(s, y)))
	switch {
	case !c.skipped:
		c.s.Explain(msg.T("B is then updated to meet the secant condition By = s."),
			draw.Eq(c.tex, `B = \term{estimate}{@}`, c.b),
			draw.Eq(`\term{estimate}{B} y = \term{step}{s}`, `B y = \term{step}{@}`, c.b.Apply(y)))
	case r2.Dot(s, y) <= 0:
		c.s.Explain(msg.T("The cost did not curve upwards along the move (sᵀy ≤ 0), so the update of B is skipped."))
	default:
		c.s.Explain(msg.T("The update of B has no finite value, so it is skipped."))
	}
}

// showEllipses draws one contour of the estimated curvature and the same contour of the true one,
// both round w. The two coincide when B = H⁻¹.
func (c *quasiNewton) showEllipses(w r2.Vec) {
	if c.s.OnCurve() {
		p := c.s.Peek(w)
		c.s.DrawParabola(draw.Model, &p, 1/c.b.XX, msg.T("estimated curvature"), "estimate")
		return
	}
	b, actual := c.b.Eigen(), c.s.Now.Hessian(w).Eigen()
	if !(b.Min > 0) {
		return
	}
	estimate := surfaces.Eigen{Min: 1 / b.Max, Max: 1 / b.Min, MinAxis: b.MaxAxis, MaxAxis: b.MinAxis}
	isBowl := actual.Min > 0 && engine.Finite(actual.Max)
	flattest, radius := estimate.Min, c.s.Width()/7
	if isBowl { // the true ellipse keeps its size, unless the other would then outgrow the plot
		flattest = min(actual.Min, 9*estimate.Min)
	}
	level := flattest * radius * radius / 2
	if isBowl {
		c.s.Draw(draw.Models, draw.New(draw.Ellipses, draw.Theory, ellipse(w, actual, level)...).Named(msg.T("true curvature")))
	}
	c.s.Draw(draw.Models, draw.New(draw.Ellipses, draw.Model, ellipse(w, estimate, level)...).Named(msg.T("estimated curvature")).For("estimate"))
}
