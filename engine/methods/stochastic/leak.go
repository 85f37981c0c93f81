package stochastic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/samples"
)

// leak is how NLMS shrinks the weights under a ridge ρ.
//
// The plain leak takes away ηρw, as LMS does. But η is huge for a small input, so that pulls far
// too hard. Along an axis u of R with eigenvalue λ the corrections pull with the mean strength a
// of η·(uᵀx)², so the leak that matches ρ is ρa/λ.
type leak struct {
	ridge float64
	plain bool
	// pull holds a for the weakest axis, then the strongest.
	pull   r2.Vec
	matrix surfaces.Sym
}

func leakOf(s *engine.Search, stepSize func(x r2.Vec) float64) leak {
	data := s.Now.Samples
	l := leak{ridge: data.Ridge, plain: data.Ridge == 0 || s.Choice("leak") == "plain"}
	if l.plain {
		return l
	}
	modes := data.Autocorrelation.Eigen()
	for _, row := range data.Train {
		x := samples.Input(row)
		weak, strong := r2.Dot(modes.MinAxis, x), r2.Dot(modes.MaxAxis, x)
		l.pull = plane.Along(l.pull, stepSize(x)/float64(len(data.Train)), r2.Vec{X: weak * weak, Y: strong * strong})
	}
	l.matrix = surfaces.Outer(modes.MinAxis).Scale(1 / (1 + l.ridge*l.pull.X/modes.Min)).
		Add(surfaces.Outer(modes.MaxAxis).Scale(1 / (1 + l.ridge*l.pull.Y/modes.Max)))
	return l
}

// apply ends a step of size eta, which began at w and has been corrected by its sample.
func (l *leak) apply(w, corrected r2.Vec, eta float64) r2.Vec {
	if l.plain {
		return r2.Sub(corrected, r2.Scale(eta*l.ridge, w))
	}
	return l.matrix.Apply(corrected)
}

func (l *leak) show(s *engine.Search, w, corrected r2.Vec, eta float64, to r2.Vec) {
	if l.ridge == 0 {
		return
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Memory, corrected, to).Named(msg.T("the leak")).For("leak"))
	if l.plain {
		s.Explain(msg.T("The ridge also makes them leak towards the origin."),
			draw.Eq(`w \leftarrow w \term{leak}{{}- \eta\rho\,w_{\mathrm{old}}}`, `@ - @ @`, corrected, eta*l.ridge, w))
		return
	}
	modes := s.Now.Samples.Autocorrelation.Eigen()
	s.Explain(msg.T("Then they leak towards the origin, by a fixed matrix L that matches the ridge."),
		draw.Eq(`R\,u_j = \lambda_j u_j`, `\lambda = @`, r2.Vec{X: modes.Min, Y: modes.Max}),
		draw.Eq(`a_j = \operatorname{mean}_i\, \eta_i\,(u_j^{\mathsf T}x_i)^2`, `a = @`, l.pull),
		draw.Eq(`\term{leak}{L} = \sum_j \dfrac{u_j u_j^{\mathsf T}}{1 + \rho\,a_j/\lambda_j}`, `L = @`, l.matrix),
		draw.Eq(`w \leftarrow \term{leak}{L}\,w`, `L @`, corrected))
}
