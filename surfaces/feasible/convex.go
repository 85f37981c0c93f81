package feasible

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// Hollow returns two points of the set in the domain whose midpoint is not in it. It fails if
// there are none along the Outline: the set is then taken to be convex.
func (s *Set) Hollow() (a, b r2.Vec, found bool) {
	if ends := s.even.notConvex(); ends != nil {
		return s.stretch.From(ends[0]), s.stretch.From(ends[1]), true
	}
	return a, b, false
}

func (s *Set) findHollow() (ends []r2.Vec) {
	if s.isSurelyConvex() {
		return nil
	}
	points, deepest := s.InDomain().outline().points, Tolerance
	stride := 1 + len(points)/24
	for i, a := range points {
		for j, b := range points[:i] {
			if (i-j)%stride != 0 && i-j > 4 { // a small hole has few points, but they are listed together
				continue
			}
			if share, _ := s.Distance(plane.Midpoint(a, b)); share > deepest {
				ends, deepest = []r2.Vec{a, b}, share
			}
		}
	}
	return ends
}

// Lowest returns the point of a convex set, inside the domain, at which g·w is least. It fails if
// no point of the set is in the domain.
func (s *Set) Lowest(g r2.Vec) (w r2.Vec, ok bool) {
	inDomain := s.even.InDomain()
	points := inDomain.outline().points
	if len(points) == 0 {
		return w, false
	}
	return s.stretch.From(inDomain.lowestFrom(quadratic{centre: inDomain.Domain.Center(), slope: s.stretch.From(g)}, points)), true
}

// Highest returns the point at which g·w is greatest, on the smallest face that holds w: the whole
// of a convex set inside the domain, one straight edge, or w alone.
func (s *Set) Highest(w, g r2.Vec) r2.Vec {
	var t tangents
	inDomain := s.even.InDomain()
	inDomain.linearise(&t, s.stretch.To(w))
	touching := t.near(r2.Vec{}, 1e3*t.rounding)
	if touching == 0 {
		highest, _ := s.Lowest(r2.Scale(-1, g))
		return highest
	}
	if !inDomain.Pieces[touching.first()].Linear {
		return w
	}
	along := s.stretch.From(plane.Perpendicular(t.all[touching.first()].normal))
	along = r2.Scale(math.Copysign(s.width, r2.Dot(g, along)), along)
	return plane.Along(w, s.Exit(w, along), along)
}

// Exit returns the greatest t for which w + t·d is in a convex set and in the domain. W must be in both.
func (s *Set) Exit(w, d r2.Vec) float64 {
	inDomain, limit := s.InDomain(), math.Inf(1)
	for i := range inDomain.Pieces {
		if p := &inDomain.Pieces[i]; p.Linear {
			c, normal := p.Gradient(w)
			if rate := r2.Dot(normal, d); rate > 1e-9*(math.Abs(normal.X*d.X)+math.Abs(normal.Y*d.Y)) {
				limit = min(limit, max(-c/rate, 0))
			}
		}
	}
	if !finite(limit) {
		return 0
	}
	if s.isPolygon() || s.Contains(plane.Along(w, limit, d)) {
		return limit
	}
	inside := 0.0
	for range 50 {
		if middle := (inside + limit) / 2; s.Contains(plane.Along(w, middle, d)) {
			inside = middle
		} else {
			limit = middle
		}
	}
	return inside
}
