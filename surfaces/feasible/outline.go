package feasible

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/bound"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/objective"
)

// outline is points of a set's boundary in its domain, with every corner between straight edges.
type outline struct {
	points []r2.Vec
	// spacing is about the greatest distance between neighbours.
	spacing float64
}

// traceOutline looks over the domain, and then more closely if the set is small.
func (s *Set) traceOutline() (found outline) {
	if s.onLine() {
		return s.outlineOnLine()
	}
	box := s.Domain
	for range 4 {
		next := s.outlineIn(box)
		if len(next.points) == 0 {
			break
		}
		found = next
		closer := BoxRound(found.points, 2*found.spacing)
		if plane.Units(closer).X > plane.Units(box).X/3 {
			break
		}
		box = closer
	}
	return found
}

func (s *Set) outlineIn(box r2.Box) outline {
	const cells = 32
	// The grid overhangs the box, and keeps off round numbers.
	cell := r2.Scale(1.0/(cells-1), box.Size())
	first := r2.Sub(box.Min, plane.Times(cell, r2.Vec{X: 0.382, Y: 0.586}))
	node := func(i, j int) r2.Vec { return r2.Add(first, plane.Times(cell, r2.Vec{X: float64(i), Y: float64(j)})) }
	o := outline{spacing: length(cell)}
	var xs, row, previous [cells + 1]float64
	for i := range xs {
		xs[i] = node(i, 0).X
	}
	for k := range s.Pieces {
		piece := &s.Pieces[k]
		for j := range cells + 1 {
			piece.Row(row[:], xs[:], node(0, j).Y)
			for i, c := range row {
				if i > 0 && (c <= 0) != (row[i-1] <= 0) {
					s.addCrossing(&o, piece, plane.Midpoint(node(i-1, j), node(i, j)))
				}
				if j > 0 && (c <= 0) != (previous[i] <= 0) {
					s.addCrossing(&o, piece, plane.Midpoint(node(i, j-1), node(i, j)))
				}
			}
			previous = row
		}
	}
	o.points = append(o.points, s.corners()...)
	if len(o.points) < 8 { // the set may lie between the nodes
		for _, w := range spread(box, 4) {
			if w, ok := s.restore(w); ok {
				o.points = append(o.points, w)
			}
		}
	}
	return o
}

// outlineOnLine finds the ends of the set's intervals.
func (s *Set) outlineOnLine() outline {
	const cells = 512
	o := outline{spacing: s.width / (cells - 1)}
	var xs, row [cells + 1]float64
	for i := range xs {
		xs[i] = s.Domain.Min.X + o.spacing*(float64(i)-0.382)
	}
	for k := range s.Pieces {
		s.Pieces[k].Row(row[:], xs[:], 0)
		for i := 1; i < len(row); i++ {
			if (row[i] <= 0) != (row[i-1] <= 0) {
				s.addCrossing(&o, &s.Pieces[k], r2.Vec{X: xs[i] - o.spacing/2})
			}
		}
	}
	for i := 0; i < cells && len(o.points) == 0; i += 32 { // the set may lie between the nodes
		if w, ok := s.restore(r2.Vec{X: xs[i]}); ok {
			o.points = append(o.points, w)
		}
	}
	// Neighbours along a line are not joined by a boundary, so each end counts for itself.
	o.spacing = Tolerance * s.width
	return o
}

// addCrossing adds the point of the set near w, where a piece changes its sign, if there is one.
func (s *Set) addCrossing(o *outline, piece *Piece, w r2.Vec) {
	if onCurve, ok := s.ontoCurve(piece, w); ok {
		w = onCurve
	}
	share, _ := s.Distance(w)
	ok := share*s.width <= s.rounding(w)
	if !ok && share*s.width < o.spacing && !s.isPolygon() { // a corner is near
		w, ok = s.restore(w)
	}
	if ok {
		o.points = append(o.points, w)
	}
}

// corners returns the points of the set at which two straight edges meet.
func (s *Set) corners() (corners []r2.Vec) {
	var t tangents
	centre := s.Domain.Center()
	s.linearise(&t, centre)
	for i := range s.Pieces {
		for j := range i {
			a, b := &t.all[i], &t.all[j]
			d := plane.Perpendicular(r2.Sub(r2.Scale(a.offset, b.normal), r2.Scale(b.offset, a.normal)))
			w := plane.Along(centre, 1/r2.Cross(a.normal, b.normal), d)
			if s.Pieces[i].Linear && s.Pieces[j].Linear && plane.Finite(w) && s.Contains(w) {
				corners = append(corners, w)
			}
		}
	}
	return corners
}

// spread returns n × n points over a box, off its axes and diagonals.
func spread(box r2.Box, n int) []r2.Vec {
	points := make([]r2.Vec, n*n)
	for k := range points {
		share := r2.Vec{X: (float64(k%n) + 0.41) / float64(n), Y: (float64(k/n) + 0.57) / float64(n)}
		points[k] = r2.Add(box.Min, plane.Times(share, box.Size()))
	}
	return points
}

// BoxRound returns the least box that holds the points with a margin.
func BoxRound(points []r2.Vec, margin float64) r2.Box {
	low, high := points[0], points[0]
	for _, w := range points {
		low, high = r2.Vec{X: min(low.X, w.X), Y: min(low.Y, w.Y)}, r2.Vec{X: max(high.X, w.X), Y: max(high.Y, w.Y)}
	}
	corner := r2.Vec{X: margin, Y: margin}
	return r2.Box{Min: r2.Sub(low, corner), Max: r2.Add(high, corner)}
}

// Outline returns points along the boundary of the part of the set that lies in the domain.
func (s *Set) Outline() []r2.Vec { return s.fromEven(s.even.InDomain().outline().points) }

func (s *Set) fromEven(points []r2.Vec) []r2.Vec {
	points = slices.Clone(points)
	for i, w := range points {
		points[i] = s.stretch.From(w)
	}
	return points
}

// Dips returns the points of the Outline that have no lower neighbour, lowest first.
func (s *Set) Dips(cost objective.Cost) []r2.Vec {
	type sample struct {
		w    r2.Vec
		cost float64
	}
	o := s.even.InDomain().outline()
	var samples []sample
	for _, w := range o.points {
		if value := cost.Value(s.stretch.From(w)); finite(value) {
			samples = append(samples, sample{w, value})
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.cost, b.cost) })
	var dips []r2.Vec
	for i, next := range samples {
		if !slices.ContainsFunc(samples[:i], func(lower sample) bool { return r2.Norm2(r2.Sub(lower.w, next.w)) < 2*o.spacing*o.spacing }) {
			dips = append(dips, next.w)
		}
	}
	return s.fromEven(dips)
}

// searchPlane returns the outline in the domain, or else in the least larger box that has one.
func (s *Set) searchPlane() []r2.Vec {
	points := s.InDomain().outline().points
	for times := 8.0; len(points) == 0 && times < 1e7; times *= 8 {
		points = s.Within(plane.Grow(s.Domain, times)).outline().points
	}
	return points
}

// Found reports whether a point of the set is known, in the domain or outside it.
func (s *Set) Found() bool { return len(s.even.somewhere()) > 0 }

// ProvedEmpty reports whether it has been shown that no point of the plane is in the set.
func (s *Set) ProvedEmpty() bool { return s.even.empty() }

func (s *Set) proveEmpty() bool {
	if s.Found() {
		return false
	}
	var t tangents
	s.linearise(&t, s.Domain.Center())
	for i := range s.Pieces { // a convex constraint lies inside each of its tangents
		if !s.Pieces[i].convex {
			t.all[i] = tangent{}
		}
	}
	if _, ok := t.minimise(r2.Vec{}, plane.Identity); !ok {
		return true
	}
	near, all := plane.Grow(s.Domain, 1e3), math.MaxFloat64
	boxes := []bound.Box{
		bound.Whole(near),
		bound.Whole(r2.NewBox(-all, -all, near.Min.X, all)), bound.Whole(r2.NewBox(near.Max.X, -all, all, all)),
		bound.Whole(r2.NewBox(near.Min.X, -all, near.Max.X, near.Min.Y)), bound.Whole(r2.NewBox(near.Min.X, near.Max.Y, near.Max.X, all)),
	}
	if s.onLine() {
		boxes = []bound.Box{boxes[0], bound.Whole(plane.Interval(-all, near.Min.X)), bound.Whole(plane.Interval(near.Max.X, all))}
	}
	for k := 0; k < len(boxes); k++ {
		if s.Excludes(boxes[k].Box) {
			continue
		}
		left, right, ok := boxes[k].Halve()
		if !ok || float64(len(boxes))*(8*s.Work+300) > 3e6 {
			return false
		}
		boxes = append(boxes, left, right)
	}
	return true
}

// Excludes reports whether interval arithmetic shows that no point of a box is in the set.
func (s *Set) Excludes(box r2.Box) bool {
	return slices.ContainsFunc(s.Pieces, func(p Piece) bool {
		c, dx, dy := p.Enclose(box)
		if middle := box.Center(); !p.Linear && !c.IsEmpty() { // in a small box the mean-value form is closer
			atMiddle, _, _ := p.Enclose(r2.Box{Min: middle, Max: middle})
			x := interval.Sub(interval.Interval{Lo: box.Min.X, Hi: box.Max.X}, interval.Point(middle.X))
			y := interval.Sub(interval.Interval{Lo: box.Min.Y, Hi: box.Max.Y}, interval.Point(middle.Y))
			if closer := interval.Add(atMiddle, interval.Add(interval.Mul(dx, x), interval.Mul(dy, y))); !closer.IsEmpty() {
				c = interval.Interval{Lo: max(c.Lo, closer.Lo), Hi: min(c.Hi, closer.Hi)}
			}
		}
		return c.IsEmpty() || c.Lo > 0 || p.Equality && c.Hi < 0
	})
}

// IsInDomain reports whether the whole set is seen to lie in the domain: it is convex, and keeps off the edge.
func (s *Set) IsInDomain() bool {
	points, inner := s.Outline(), plane.Grow(s.Domain, 1-1e-6)
	return s.isSurelyConvex() && len(points) > 0 && !slices.ContainsFunc(points, func(w r2.Vec) bool { return !plane.Holds(inner, w) })
}
