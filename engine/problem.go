package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// Problem is what all the runs of an experiment share.
type Problem struct {
	Surface *surfaces.Surface
	Start   r2.Vec
	Seed    uint64
	Stop    Stop
	// Evals is each run's budget of evaluations; 0 is off.
	Evals int
}

// Stop holds the tolerances that end a Local run; 0 turns one off.
type Stop struct{ Grad, Cost, Move float64 }

// DefaultStop is what a link without "stop" means.
var DefaultStop = Stop{Grad: 1e-8}

// Reference is the point whose Hessian the theory uses: the minimum downhill of the start, or else
// the known minimum nearest to it, or else the start itself.
func (p *Problem) Reference() (w r2.Vec, isMinimum bool) {
	near, slid := p.Start, false
	if !p.Surface.Quadratic {
		if end, ok := p.Surface.Downhill(p.Start); ok {
			near, slid = end, true
		}
	}
	w = p.Start
	for _, m := range p.Surface.Minima() {
		if !isMinimum || r2.Norm2(r2.Sub(m.W, near)) < r2.Norm2(r2.Sub(w, near)) {
			w, isMinimum = m.W, true
		}
	}
	// A listed minimum is the same point, without the rounding.
	if slid && (!isMinimum || r2.Norm(r2.Sub(w, near)) > 1e-6*p.Width()) {
		return near, true
	}
	return w, isMinimum
}

// TheoryNote says which Hessian the theory uses. It is empty on a quadratic, which has only one.
func (p *Problem) TheoryNote() msg.Text {
	if p.Surface.Quadratic {
		return msg.Text{}
	}
	w, isMinimum := p.Reference()
	if p.OnCurve() {
		return p.Surface.Phrase(msg.T("In one variable, λ is the curvature C″. The theory takes it at {w}.", "w", w))
	}
	if isMinimum {
		return msg.T("The theory uses the Hessian at the minimum {w}.", "w", w)
	}
	return msg.T("The theory uses the Hessian at the start {w}.", "w", w)
}

// Stretch returns H^½ at the Reference point, scaled to keep areas. Under it the contours there
// are circles, and conjugate directions meet at right angles. It needs H positive definite.
func (p *Problem) Stretch() (m surfaces.Sym, ok bool) {
	const worstCondition = 1e10
	w, _ := p.Reference()
	eigen := p.Surface.Hessian(w).Eigen()
	ok = !p.OnCurve() && eigen.Min > 0 && eigen.Max/eigen.Min < worstCondition
	mean := math.Sqrt(eigen.Min) * math.Sqrt(eigen.Max)
	return eigen.Map(func(lambda float64) float64 { return math.Sqrt(lambda / mean) }), ok
}
