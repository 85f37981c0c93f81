package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// TrustRegion is Powell's dogleg method (Nocedal and Wright, Numerical Optimization, chapter 4).
var TrustRegion = &engine.Method{
	ID: "trust-region", Name: msg.T("Trust region"),
	About:   msg.T("Trusts the quadratic model only inside a circle, which grows while the model predicts well and shrinks when it does not. It never steps uphill."),
	Rule:    `\min_{\|d\| \le \Delta}\; g^\top d + \tfrac12 d^\top H d`,
	Symbols: []engine.Symbol{symbol.G, symbol.H, symbol.Direction},
	Origin:  "M. J. D. Powell (1970), A new algorithm for unconstrained optimization",
	Kind:    engine.Local, Gradient: true,
	Search: trustRegion,
	Params: []*param.Param{{
		Key: "radius", Symbol: "Δ", Label: msg.T("first radius"), Help: msg.T("How far the model is trusted at the first step."),
		Default: 1, Auto: true, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 10, Log: true}, Main: true,
	}},
	AutoDefaults: func(p *engine.Problem, v param.Values) { v.Suggest("radius", p.Width()/10) },
	Hints: func(p *engine.Problem, _ param.Values) []engine.Hint {
		return []engine.Hint{p.LengthHint("radius")}
	},
	Work:     func(param.Values) float64 { return 3 },
	Readings: []*engine.Reading{radiusReading, gainReading, acceptedReading},
	Charts: []engine.Chart{
		{ID: "radius", Title: msg.T("Radius of trust Δ"), Log: true, Lines: []engine.Line{{Reading: radiusReading}}},
		{ID: "gain", Title: msg.T("Gain ratio ρ"), Lines: []engine.Line{{Reading: gainReading}}},
	},
	Layers: []*draw.Layer{draw.Moves, draw.Models},
}

var (
	radiusReading   = &engine.Reading{Key: "radius", Symbol: "Δ", Label: msg.T("radius of trust")}
	gainReading     = &engine.Reading{Key: "rho", Symbol: "ρ", Label: msg.T("gain ratio")}
	acceptedReading = &engine.Reading{Key: "accepted", Label: msg.T("move kept")}
)

// A move is kept if its gain ratio exceeds keepAbove. The region shrinks below shrinkBelow, and
// grows above growAbove if its edge held the move back.
const keepAbove, shrinkBelow, growAbove = 0.1, 0.25, 0.75

// dogleg is a proposed move d, on the path from w by the Cauchy point to the Newton point.
type dogleg struct {
	d, cauchy, newton r2.Vec
	convex, atEdge    bool
}

func newDogleg(g r2.Vec, h surfaces.Sym, radius float64) dogleg {
	slope := r2.Norm(g)
	down := r2.Vec{X: -g.X / slope, Y: -g.Y / slope}
	reach := math.Inf(1) // of the model's lowest point straight downhill
	if curvature := h.Form(down, down); curvature > 0 {
		reach = slope / curvature
	}
	inverse, ok := h.Inverse()
	leg := dogleg{cauchy: r2.Scale(reach, down), newton: r2.Scale(-1, inverse.Apply(g)), convex: ok && h.XX > 0 && inverse.XX > 0 && inverse.YY > 0}
	switch {
	case leg.convex && r2.Norm(leg.newton) <= radius:
		leg.d = leg.newton
	case !leg.convex || reach >= radius:
		leg.d, leg.atEdge = r2.Scale(min(reach, radius), down), reach >= radius
	default: // where the second leg crosses the circle
		onward := r2.Unit(r2.Sub(leg.newton, leg.cauchy))
		along, inside := r2.Dot(leg.cauchy, onward)/radius, reach/radius
		leg.d, leg.atEdge = plane.Along(leg.cauchy, radius*(math.Sqrt(along*along+1-inside*inside)-along), onward), true
	}
	return leg
}

// trial is a proposed move, and how well the model predicted its effect.
type trial struct {
	dogleg
	from, to            engine.Point
	h                   surfaces.Sym
	radius              float64
	predicted, achieved float64
}

func (t *trial) gain() float64 { return t.achieved / t.predicted }

func (t *trial) kept() bool { return t.gain() > keepAbove }

func (t *trial) nextRadius() float64 {
	switch gain := t.gain(); {
	case !(gain >= shrinkBelow):
		return r2.Norm(t.d) / 4
	case gain > growAbove && t.atEdge:
		return min(2*t.radius, math.MaxFloat64)
	}
	return t.radius
}

func trustRegion(s *engine.Search) {
	radius := s.Float("radius")
	p := s.At(s.Start)
	for s.Yield(&p) {
		t := trial{from: p, h: s.Now.Hessian(p.W), radius: radius}
		if !engine.Finite(t.h.XX + t.h.XY + t.h.YY) {
			t.h = surfaces.Sym{}
		}
		t.dogleg = newDogleg(p.Grad, t.h, radius)
		if !(math.Abs(t.d.X) > 1e-15*math.Abs(p.W.X) || math.Abs(t.d.Y) > 1e-15*math.Abs(p.W.Y)) {
			s.Stall(msg.T("The best step inside the region of trust is too small to move the point."))
			return
		}
		t.to = s.At(r2.Add(p.W, t.d))
		t.predicted, t.achieved = -r2.Dot(p.Grad, t.d)-t.h.Form(t.d, t.d)/2, p.Cost-t.to.Cost
		if rounding := 1e-13 * math.Abs(p.Cost); t.predicted < rounding && math.Abs(t.achieved) < rounding {
			t.achieved = -r2.Dot(r2.Add(p.Grad, t.to.Grad), t.d) / 2 // slopes still measure what costs cannot
		}
		s.Record(radiusReading, radius)
		s.Record(gainReading, t.gain())
		s.Record(acceptedReading, 0)
		if radius = t.nextRadius(); t.kept() {
			s.Record(acceptedReading, 1)
			p = t.to
		}
		if s.Watched() {
			t.show(s)
		}
	}
}

func (t *trial) show(s *engine.Search) {
	w := t.from.W
	showModel(s, &t.from, t.h, msg.T("quadratic model"))
	s.Draw(draw.Models, draw.Ellipse(draw.Theory, w, t.radius, t.radius).Named(msg.T("region of trust")).For("region"))
	if t.convex && t.atEdge && !s.OnCurve() {
		s.Draw(draw.Models, draw.New(draw.Path, draw.Guide, w, r2.Add(w, t.cauchy), r2.Add(w, t.newton)).Named(msg.T("dogleg path")))
	}
	s.Explain(t.whichMove(),
		draw.Eq(`\|\term{step}{d}\| \le \term{region}{\Delta}`, `\left\|\term{step}{@}\right\| \le \term{region}{@}`, t.d, t.radius),
		draw.Eq(`\rho = \frac{C(w) - C(w + d)}{\term{model}{-g^\top d - \frac12 d^\top H d}}`, `\frac{@}{\term{model}{@}} = @`, t.achieved, t.predicted, t.gain()))
	next := t.nextRadius()
	switch {
	case !t.kept():
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Rejected, w, t.to.W).For("step"),
			draw.New(draw.Points, draw.Rejected, t.to.W).Named(msg.T("refused move")))
		s.Explain(msg.T("The cost did not fall as the model predicted, so the move is refused and the radius shrinks to {radius}.", "radius", next),
			draw.Eq(`w \leftarrow w`, `w = @`, w))
		return
	case next < t.radius:
		s.Explain(msg.T("The model predicted poorly (ρ < ¼), so the radius shrinks to {radius}.", "radius", next))
	case next > t.radius:
		s.Explain(msg.T("The model predicted well (ρ > ¾), so the radius doubles to {radius}.", "radius", next))
	default:
		s.Explain(msg.T("The radius stays as it is."))
	}
	showWholeStep(s, w, t.d, t.to.W)
}

func (t *trial) whichMove() msg.Text {
	switch {
	case !t.convex:
		return msg.T("The model is not a bowl, so the move is to its lowest point straight downhill, within the region.")
	case t.atEdge:
		return msg.T("The model’s minimum is outside the region, so the move follows the dogleg path to the edge.")
	}
	return msg.T("The model’s minimum is inside the region, so the move is Newton’s step.")
}
