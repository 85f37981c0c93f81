package surfaces

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Frame gives a surface that is not yet shared a domain that shows its minima, and a start in it.
// If the present domain shows them, or none is found, both stay as they are.
func (s *Surface) Frame() {
	if box, points := s.frame(); s.ID == DataID && len(points) > 0 {
		s.Domain = box
		s.Start = s.fitStart(points[0])
	} else if box != s.Domain {
		s.Domain, s.Start = box, goodStart(s.Cost, box)
	}
}

// frame returns the domain that Frame would choose, and the minima that it is to show.
func (s *Surface) frame() (r2.Box, []r2.Vec) {
	if s.ID == DataID {
		return s.frameFit()
	}
	problem := s.minimaProblem()
	points := problem.Locate()
	if s.IsCurve() {
		return s.frameCurve(points), points
	}
	if !holdsAll(plane.Grow(s.Domain, 0.95), points) {
		if box := frameOf(points, s.reachRound(points[0], plane.Units(s.Domain).X/2)); drawable(box) {
			return box, points
		}
	}
	return s.Domain, points
}

// Outgrows reports whether another domain shows the surface so much worse than Frame's that it
// is worth moving the picture: it leaves out minima, or is many times too large.
func (s *Surface) Outgrows(domain r2.Box) bool {
	box, points := s.frame()
	if len(points) == 0 {
		points = []r2.Vec{box.Center()}
	}
	excess := plane.Over(domain.Size(), box.Size())
	if s.IsCurve() { // steep walls soon flatten the wells of a curve
		excess = r2.Vec{X: 2.5 * excess.X}
	}
	return domain != box && (!holdsAll(plane.Grow(domain, 0.95), points) || max(excess.X, excess.Y) > 4)
}

// IsStockDomain reports whether a box is the first domain of a typed formula or of a built-in one.
func IsStockDomain(box r2.Box) bool {
	return box == square(5) || box == plane.Interval(-5, 5) || slices.ContainsFunc(closedForms, func(e *Entry) bool { return e.Build(param.Defaults(e.Params)).Domain == box })
}

func holdsAll(box r2.Box, points []r2.Vec) bool {
	return !slices.ContainsFunc(points, func(w r2.Vec) bool { return !plane.Holds(box, w) })
}

// Including returns the domain if it holds the points, or else a round box of about its shape that
// holds both it and them.
func Including(domain r2.Box, points ...r2.Vec) r2.Box {
	if holdsAll(domain, points) {
		return domain
	}
	if plane.Flat(domain) {
		side := r2.Vec{Y: domain.Size().X / 2}
		box := Including(r2.Box{Min: r2.Sub(domain.Min, side), Max: r2.Add(domain.Max, side)}, points...)
		return plane.Interval(box.Min.X, box.Max.X)
	}
	if box := frameOf(append([]r2.Vec{domain.Min, domain.Max}, points...), r2.Scale(0.5, domain.Size())); drawable(box) {
		return box
	}
	return domain
}

// drawable reports whether a link could hold the box, and a screen tell its points apart.
func drawable(box r2.Box) bool {
	far := r2.Vec{X: max(-box.Min.X, box.Max.X), Y: max(-box.Min.Y, box.Max.Y)}
	size := box.Size()
	return max(far.X, far.Y) < 1e99 && size.X > max(1e-12*far.X, 1e-99) && size.Y > max(1e-12*far.Y, 1e-99)
}

// reachRound says how far along each axis a picture should reach from a minimum. That is the usual
// distance, unless the well is wider, or x and y plainly have different units.
func (s *Surface) reachRound(w r2.Vec, usual float64) r2.Vec {
	// A bowl that is longer than this along x or y is a matter of units, and not of conditioning.
	const mostElongation = 50
	hessian := s.Hessian(w)
	elongation := math.Sqrt(hessian.YY / hessian.XX)
	if !(hessian.XX > 0 && hessian.YY > 0 && finite(elongation)) || s.bowlRadius(w, r2.Vec{X: 1}, hessian) == 0 || s.bowlRadius(w, r2.Vec{Y: 1}, hessian) == 0 {
		return r2.Vec{X: usual, Y: usual}
	}
	shape, size := r2.Vec{X: 1, Y: 1}, usual
	if max(elongation, 1/elongation) > mostElongation {
		shape = r2.Vec{X: math.Sqrt(elongation), Y: 1 / math.Sqrt(elongation)}
		// Weights in their own units are best seen over about their own size.
		if x, y := math.Abs(w.X)/shape.X, math.Abs(w.Y)/shape.Y; x+y > 0 {
			size = max(min(math.Sqrt(x*y), 4*min(x, y)), max(x, y)/30)
		}
	}
	if well := min(s.bowlRadius(w, r2.Vec{X: shape.X}, hessian), s.bowlRadius(w, r2.Vec{Y: shape.Y}, hessian)); finite(well) {
		size = max(size, 1.5*well)
	}
	return r2.Scale(size, shape)
}

// bowlRadius says for how many times d the cost stays like the quadratic bowl at its minimum w:
// +Inf if for ever, and 0 if it never is, as at a kink or on a flat floor.
func (s *Surface) bowlRadius(w, d r2.Vec, hessian Sym) float64 {
	fits := func(t float64) bool {
		_, grad := s.Gradient(plane.Along(w, t, d))
		slope := t * hessian.Form(d, d)
		return math.Abs(r2.Dot(grad, d)-slope) <= math.Abs(slope)/2
	}
	size := math.Abs(r2.Dot(w, d)) / r2.Norm2(d)
	radius := 0.0
	for t := max(1e-6*size, 1e-9); t < 1e3*(1+size); t *= 2 {
		if !fits(t) || !fits(-t) {
			return radius
		}
		radius = t
	}
	return math.Inf(1)
}

// frameOf returns a box with round edges that holds the points with a margin. It reaches at least
// so far from their middle, and has the shape of that reach.
func frameOf(points []r2.Vec, reach r2.Vec) r2.Box {
	low, high := points[0], points[0]
	for _, w := range points {
		low, high = r2.Vec{X: min(low.X, w.X), Y: min(low.Y, w.Y)}, r2.Vec{X: max(high.X, w.X), Y: max(high.Y, w.Y)}
	}
	span, centre := plane.Over(r2.Sub(high, low), reach), plane.Midpoint(low, high)
	half := r2.Scale(max(1, 0.65*max(span.X, span.Y)), reach)
	var box r2.Box
	box.Min.X, box.Max.X = roundSpan(centre.X, half.X)
	box.Min.Y, box.Max.Y = roundSpan(centre.Y, half.Y)
	return box
}

// roundSpan returns about centre ± half, in multiples of 1, 2 or 5 times a power of ten.
func roundSpan(centre, half float64) (from, to float64) {
	step := math.Pow(10, math.Floor(math.Log10(half/4)))
	for _, times := range [...]float64{5, 2} {
		if times*step <= half/4 {
			step *= times
			break
		}
	}
	middle, steps := math.Round(centre/step), math.Ceil(half/step-1e-9)
	return param.Round((middle-steps)*step, 15), param.Round((middle+steps)*step, 15)
}
