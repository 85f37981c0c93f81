package feasible

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// tangent is a piece made linear at a point: a move d meets it if offset + normal·d is at most, or
// is, zero. The normal has length 1, or is zero if the piece has no usable gradient there.
type tangent struct {
	normal r2.Vec
	offset float64
	// value is the piece's own, and size the length of its gradient.
	value, size float64
	equality    bool
}

// tangents holds all the pieces of a set, made linear at one point.
type tangents struct {
	all      [MaxPieces]tangent
	count    int
	rounding float64
}

// subset has bit i set for each piece i in it.
type subset uint32

func (s subset) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s subset) rest() subset { return s & (s - 1) }

func (s subset) size() int { return bits.OnesCount32(uint32(s)) }

// nonZero returns the pieces that have a multiplier.
func nonZero(multipliers *PerPiece) (active subset) {
	for i, multiplier := range multipliers {
		if multiplier != 0 {
			active |= 1 << i
		}
	}
	return active
}

func (s *Set) linearise(t *tangents, w r2.Vec) {
	t.count, t.rounding = len(s.Pieces), s.rounding(w)
	for i := range s.Pieces {
		c, normal := s.Pieces[i].Gradient(w)
		line := tangent{value: c, equality: s.Pieces[i].Equality}
		if size := length(normal); finite(c/size) && finite(size) {
			line.normal, line.offset, line.size = r2.Scale(1/size, normal), c/size, size
		}
		t.all[i] = line
	}
}

// near returns the pieces that the move d misses, or meets with less than the reach to spare.
func (t *tangents) near(d r2.Vec, reach float64) (found subset) {
	for i := range t.count {
		if line := &t.all[i]; line.size > 0 && (line.equality || line.offset+r2.Dot(line.normal, d) >= -reach) {
			found |= 1 << i
		}
	}
	return found
}

// minimise finds the move d that meets the tangents with the least g·d + ½·dᵀBd. B must be
// positive definite. It fails if no move meets them.
//
// This is Seidel's method: it takes the tangents in turn, and if the best move so far misses one,
// the next best lies on its line.
func (t *tangents) minimise(g r2.Vec, b plane.Sym) (d r2.Vec, ok bool) {
	inverse, ok := b.Inverse()
	d = r2.Scale(-1, inverse.Apply(g))
	for i := 0; i < t.count && ok; i++ {
		switch line := &t.all[i]; {
		case line.size == 0:
			ok = Violation(line.value, line.equality) == 0
		case line.equality || line.offset+r2.Dot(line.normal, d) > 0:
			d, ok = t.minimiseOn(i, g, b)
		}
	}
	return d, ok && plane.Finite(d)
}

// minimiseOn is minimise along the line of tangent i, for it and the tangents before it.
func (t *tangents) minimiseOn(i int, g r2.Vec, b plane.Sym) (d r2.Vec, ok bool) {
	const parallel = 1e-13
	foot, along := r2.Scale(-t.all[i].offset, t.all[i].normal), plane.Perpendicular(t.all[i].normal)
	distance := -(r2.Dot(g, along) + b.Form(foot, along)) / b.Form(along, along)
	for j := range i {
		other := &t.all[j]
		rate, miss := r2.Dot(other.normal, along), other.offset+r2.Dot(other.normal, foot)
		if math.Abs(rate) > parallel && (other.equality || miss+rate*distance > 0) {
			distance = -miss / rate
		}
	}
	d = plane.Along(foot, distance, along)
	for j := range i {
		if other := &t.all[j]; Violation(other.offset+r2.Dot(other.normal, d), other.equality) > t.slack(d) {
			return d, false
		}
	}
	return d, true
}

// slack is how far rounding may take the move d from a line that it lies on.
func (t *tangents) slack(d r2.Vec) float64 { return t.rounding + 1e-12*plane.Taxicab(d, r2.Vec{}) }

// balance finds multipliers for some pieces that make g + Σ λᵢ∇cᵢ as short as it can be, and returns
// that vector. In the plane two pieces are enough. Of several answers it takes the smallest.
func (t *tangents) balance(multipliers *PerPiece, g r2.Vec, among subset) (residual r2.Vec) {
	*multipliers, residual = PerPiece{}, g
	var chosen [2]int
	var forces [2]float64
	for rest := among; rest != 0; rest = rest.rest() {
		line := &t.all[rest.first()]
		force := -r2.Dot(g, line.normal)
		if left := plane.Along(g, force, line.normal); line.allows(force) && length(left) < length(residual) {
			chosen[0], forces[0], residual = rest.first(), force, left
		}
	}
	if length(residual) > 1e-12*length(g) {
		least := math.Inf(1)
		for rest := among; rest != 0; rest = rest.rest() {
			for later := rest.rest(); later != 0; later = later.rest() {
				a, b := &t.all[rest.first()], &t.all[later.first()]
				sine := r2.Cross(a.normal, b.normal)
				pair := [2]float64{r2.Cross(b.normal, g) / sine, r2.Cross(g, a.normal) / sine}
				if total := math.Abs(pair[0]) + math.Abs(pair[1]); math.Abs(sine) > 1e-12 && a.allows(pair[0]) && b.allows(pair[1]) && total < least {
					chosen, forces, residual, least = [2]int{rest.first(), later.first()}, pair, r2.Vec{}, total
				}
			}
		}
	}
	for k, force := range forces {
		if force != 0 {
			multipliers[chosen[k]] = force / t.all[chosen[k]].size
		}
	}
	return residual
}

// allows reports whether the piece can push with that force: an inequality only pushes inwards.
func (line *tangent) allows(force float64) bool { return force >= 0 || line.equality }

// Residual returns a vector that vanishes exactly where the KKT conditions hold, and that is g well
// inside the set. It is the projected gradient, with the constraints made linear. Slope is the usual length of g.
func (s *Set) Residual(w, g r2.Vec, slope float64) r2.Vec {
	var t tangents
	s.even.linearise(&t, s.stretch.To(w))
	g = s.stretch.From(g)
	stiffness := 10 * max(length(g), slope) / s.width
	d, ok := t.minimise(g, plane.Identity.Scale(stiffness))
	if !ok {
		d = r2.Vec{X: s.width}
	}
	return s.stretch.To(r2.Scale(-stiffness, d))
}

// restore moves w into the set by Newton's steps on the constraints. It may fail on a set that is not convex.
func (s *Set) restore(w r2.Vec) (r2.Vec, bool) {
	var t tangents
	for range 60 {
		s.linearise(&t, w)
		d, ok := t.minimise(r2.Vec{}, plane.Identity)
		if !ok {
			break
		}
		if w = r2.Add(w, d); length(d) <= t.rounding {
			break
		}
	}
	return w, s.Contains(w)
}

// ontoCurve moves w to where one piece is zero, by Newton's steps.
func (s *Set) ontoCurve(p *Piece, w r2.Vec) (r2.Vec, bool) {
	for range 12 {
		c, normal := p.Gradient(w)
		step := r2.Scale(c/r2.Norm2(normal), normal)
		if !plane.Finite(step) {
			return w, c == 0
		}
		if w = r2.Sub(w, step); p.Linear || length(step) <= 1e-9*s.width {
			return w, true
		}
	}
	return w, false
}
