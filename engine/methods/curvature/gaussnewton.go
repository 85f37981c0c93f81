package curvature

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/leastsquares"
	"zigzag/surfaces/samples"
)

var (
	residualSymbol = symbol.Of(`r`, msg.T("the residuals, scaled so that the cost is ½‖r‖²"))
	jacobianSymbol = symbol.Of(`J`, msg.T("the derivatives of the residuals in the weights"))
)

// GaussNewton is Newton's method with JᵀJ in place of the Hessian.
var GaussNewton = &engine.Method{
	ID: "gauss-newton", Name: msg.T("Gauss–Newton"),
	About:   msg.T("For a sum of squares: takes each residual to be linear, and jumps to the least-squares solution of that. It is Newton’s method without second derivatives, and its model is never a saddle."),
	Rule:    `d = -(J^\top J)^{-1} J^\top r,\quad w \leftarrow w + \alpha d`,
	Symbols: []engine.Symbol{symbol.W, residualSymbol, jacobianSymbol, symbol.Direction, symbol.Alpha},
	Origin:  "C. F. Gauss (1809), Theoria motus corporum coelestium",
	Kind:    engine.Local, Gradient: true,
	Search: func(s *engine.Search) {
		if c := (&gaussNewton{s: s}); ruleOf(s.Values) == nil {
			runWithoutSearch(s, c, func() (msg.Text, bool) {
				return msg.T("JᵀJ is singular here, so there is no Gauss–Newton step."), c.singular
			})
		} else {
			runWithLineSearch(s, c)
		}
	},
	Params:   gaussNewtonParams(),
	Check:    checkSearch,
	Needs:    needsSquares,
	Work:     searchWork,
	Readings: []*engine.Reading{alphaReading},
	Layers:   []*draw.Layer{draw.Moves, draw.Models, draw.Probes},
	Advice: func(_ *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
		if o.Symptom == verdict.Slow {
			return msg.Text{}
		}
		return msg.T("Far from the minimum the residuals are not linear: try Levenberg–Marquardt, which damps the step.")
	},
}

// gaussNewtonParams backtracks by default, so that the whole step is taken wherever it does well.
func gaussNewtonParams() []*param.Param {
	params := searchParams(0.9, noSearch)
	params[0].Default = float64(slices.Index(params[0].ChoiceIDs(), "backtrack"))
	return params
}

func needsSquares(s *surfaces.Surface) error {
	if s.Lasso.Lambda > 0 {
		return msg.T("This method needs a sum of squares, and the lasso term is not one. Set the lasso’s λ to 0.")
	}
	if leastsquares.Of(s.Cost) == nil {
		return msg.T("This method needs a sum of squares: data, or a formula typed like (1-x)^2 + 100(y-x^2)^2.")
	}
	return nil
}

type gaussNewton struct {
	s    *engine.Search
	from leastsquares.Point
	// singular says that there is no Gauss–Newton direction, and refused that it was of no use.
	singular, refused bool
}

func (c *gaussNewton) direction(p *engine.Point) r2.Vec {
	c.from = leastsquares.Of(c.s.Now.Cost)(p.W)
	d := c.from.GaussNewton()
	if c.singular, c.refused = !engine.Finite(d.X+d.Y), false; c.singular {
		return downhill(p)
	}
	return d
}

func (*gaussNewton) scaled() bool { return true }

func (c *gaussNewton) reset() bool {
	c.refused = !c.singular
	return c.refused
}

func (*gaussNewton) update(*linesearch.Ray) {}

func (c *gaussNewton) showDirection(move *linesearch.Ray) {
	sentence := msg.T("With each residual taken to be linear the cost is a bowl, and d leads to its bottom.")
	direction := draw.Eq(`d = -(\term{model}{J^\top J})^{-1} g,\quad g = J^\top r`, `-(J^\top J)^{-1} @ = @`, move.From.Grad, move.D)
	if c.singular || c.refused {
		sentence, direction = msg.T("JᵀJ gives no useful direction here, so this step goes along −g instead."), draw.Eq(`d = -g`, `d = @`, move.D)
	}
	explainNormal(c.s, &c.from, sentence)
	c.s.Explain(msg.Text{}, direction)
}

func (c *gaussNewton) showResult(move *linesearch.Ray) {
	showBothModels(c.s, &c.from)
	showRise(c.s, move)
}

// explainNormal gives JᵀJ beside the Hessian, which it stands in for.
func explainNormal(s *engine.Search, p *leastsquares.Point, sentence msg.Text) {
	s.Explain(sentence, draw.Eq(`\term{model}{J^\top J} \approx \term{hessian}{H}`,
		`\begin{aligned}&\term{model}{@}\\ &\approx \term{hessian}{@}\end{aligned}`, p.Normal, s.Now.Hessian(p.W)))
	if data := s.Now.Samples; data != nil && data.Fit != nil && data.Fit.Loss.Kind != samples.Squared {
		s.Explain(msg.T("This loss is not a square, so each row has a weight in JᵀJ that is set anew at each step: iteratively reweighted least squares."))
	}
}

// showBothModels draws the contour through p of the model with JᵀJ, and that of Newton's, with the Hessian.
func showBothModels(s *engine.Search, p *leastsquares.Point) {
	if !s.Shows(draw.Models) {
		return
	}
	at := engine.Point{W: p.W, Cost: p.Cost, Grad: p.Grad}
	hessian := s.Now.Hessian(p.W)
	differs := func(a, b float64) bool { return math.Abs(a-b) > 1e-9*math.Abs(a) }
	if !differs(hessian.XX, p.Normal.XX) && !differs(hessian.XY, p.Normal.XY) && !differs(hessian.YY, p.Normal.YY) {
		showModel(s, &at, p.Normal, msg.T("model with JᵀJ, which is H here"))
		return
	}
	if s.OnCurve() {
		s.DrawParabola(draw.Theory, &at, hessian.XX, msg.T("model with H"), "hessian")
		showModel(s, &at, p.Normal, msg.T("model with JᵀJ"))
		return
	}
	if mark, ok := modelContours(s, &at, hessian, 1); ok {
		mark.Role = draw.Theory
		s.Draw(draw.Models, mark.Named(msg.T("model with H")).For("hessian"))
	}
	if mark, ok := modelContours(s, &at, p.Normal, 1); ok {
		s.Draw(draw.Models, mark.Named(msg.T("model with JᵀJ")).For("model"))
	}
}
