package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/descent"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// PseudoNewton is Newton's method on the Hessian's diagonal alone (Becker and LeCun, 1988).
var PseudoNewton = &engine.Method{
	ID: "pseudo-newton", Name: msg.T("Pseudo-Newton"),
	About: msg.T("Divides each slope by its own curvature, and ignores how the coordinates interact. It is perfect on a bowl that lies along the axes, and poor on a tilted one."),
	Rule:  `w_i \leftarrow w_i - \eta \frac{g_i}{|H_{ii}| + \varepsilon}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G, symbol.H,
		symbol.Of(`i`, msg.T("a coordinate")),
	},
	Origin: "S. Becker and Y. LeCun (1988), Improving the convergence of back-propagation learning with second order methods",
	Kind:   engine.Local, Gradient: true,
	Search: pseudoNewton,
	Params: []*param.Param{
		{
			Key: "eta", Symbol: "η", Label: msg.T("step size"), Help: msg.T("The share of the way to the model’s minimum that each step goes."),
			Default: 1, Allowed: param.NonNegative, Slider: param.Span{Max: 2}, Main: true,
		},
		{
			Key: "eps", Symbol: "ε", Label: msg.T("least curvature"), Help: msg.T("Added to each curvature, so that a flat direction cannot cause a huge step."),
			Default: 1e-9, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-9, Max: 1e3, Log: true}, Main: true,
		},
	},
	AutoDefaults: suggestEpsilon,
	Work:         func(param.Values) float64 { return 2 },
	Layers:       []*draw.Layer{draw.Moves, draw.Models},
	Advice: func(_ *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
		switch o.Symptom {
		case verdict.Unstable, verdict.IntoHole, verdict.Cycles, verdict.Overshoots:
			return msg.T("It overshoots where the curvature is small: try a larger ε, or a smaller η.")
		case verdict.Slow:
			return msg.T("A model that lies along the axes is poor in a tilted valley: try more steps, or Newton’s method.")
		}
		return msg.Text{}
	},
}

// suggestEpsilon takes an ε too small to matter if that descends, and otherwise the least that does.
func suggestEpsilon(p *engine.Problem, v param.Values) {
	surface := p.Surface.At(0)
	curvature := 1 / descent.StepSize(p)
	if !(curvature > 0 && engine.Finite(curvature)) {
		return
	}
	eps := min(1e-9, 1e-9*curvature)
	for _, larger := range []float64{0.003, 0.03, 0.3, 1} {
		if descent.Descends(p, func(w, g r2.Vec) r2.Vec {
			return r2.Add(w, diagonalStep(diagonal(surface.Hessian(w), eps), g, 1))
		}) {
			break
		}
		eps = larger * curvature
	}
	v.Suggest("eps", eps)
}

func diagonal(h surfaces.Sym, eps float64) surfaces.Sym {
	return surfaces.Sym{XX: math.Abs(h.XX) + eps, YY: math.Abs(h.YY) + eps}
}

func diagonalStep(model surfaces.Sym, g r2.Vec, eta float64) r2.Vec {
	return r2.Vec{X: -eta * g.X / model.XX, Y: -eta * g.Y / model.YY}
}

func pseudoNewton(s *engine.Search) {
	eta, eps := s.Float("eta"), s.Float("eps")
	p := s.At(s.Start)
	for s.Yield(&p) {
		h := s.Now.Hessian(p.W)
		model := diagonal(h, eps)
		if model.XX == 0 || model.YY == 0 {
			s.Stall(msg.T("One curvature is zero and so is ε, so the step would divide by zero."))
			return
		}
		d := diagonalStep(model, p.Grad, eta)
		next := s.At(r2.Add(p.W, d))
		if s.Watched() && s.OnCurve() {
			showModel(s, &p, model, msg.T("quadratic model"))
			s.Explain(msg.T("The slope is divided by the size of the curvature, so the step always sets out downhill."),
				draw.Eq(`d = \frac{-\eta\, g}{\term{model}{|H| + \varepsilon}}`, `\frac{-@ \cdot @}{\term{model}{@}} = @`, eta, p.Grad.X, model.XX, d.X))
			showWholeStep(s, p.W, d, next.W)
		} else if s.Watched() {
			showModel(s, &p, model, msg.T("model along the axes"))
			s.Explain(msg.T("Each slope is divided by its own curvature. The cross term Hxy = {cross} is ignored.", "cross", h.XY),
				draw.Eq(`d_x = \frac{-\eta\, g_x}{\term{model}{|H_{xx}| + \varepsilon}}`, `\frac{-@ \cdot @}{\term{model}{@}} = @`, eta, p.Grad.X, model.XX, d.X),
				draw.Eq(`d_y = \frac{-\eta\, g_y}{\term{model}{|H_{yy}| + \varepsilon}}`, `\frac{-@ \cdot @}{\term{model}{@}} = @`, eta, p.Grad.Y, model.YY, d.Y))
			showWholeStep(s, p.W, d, next.W)
		}
		p = next
	}
}
