// Package feasible holds the set of points that meet some constraints: which points are in it,
// which of them is nearest, and whether a cost has a minimum in it at a given point.
package feasible

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/objective"
)

// MaxConstraints is the most constraints that a set may have.
const MaxConstraints = 8

// MaxPieces is the most pieces: those of the constraints, and the four edges of a domain.
const MaxPieces = 2*MaxConstraints + 4

// Constraint is c ≤ 0, or c = 0.
type Constraint struct {
	// Cost is c.
	objective.Cost
	Equality bool
	// Statement typesets the constraint as it was read.
	Statement string
}

// Piece is a smooth constraint. A Constraint is one piece, or several if it has corners:
// |x| + |y| ≤ 1 is four.
type Piece struct {
	objective.Cost
	// Of is the index of its Constraint, or −1 for an edge of the domain.
	Of                       int
	Equality, Linear, convex bool
}

// Set is the points that meet all its constraints. It never changes, and is safe for concurrent use.
type Set struct {
	Constraints []Constraint
	Pieces      []Piece
	// Domain gives the scale of lengths, and says where to look first. It does not bound the set.
	Domain r2.Box
	// Work is the price of evaluating all the constraints, in about nanoseconds.
	Work float64

	// even is the same set in coordinates that make the domain about square. Distances are measured there.
	even    *Set
	stretch objective.Stretch
	width   float64

	inDomain  func() *Set
	outline   func() outline
	somewhere func() []r2.Vec
	empty     func() bool
	notConvex func() []r2.Vec
	slopes    func() PerPiece
}

// PerPiece holds a number for each piece of a set.
type PerPiece [MaxPieces]float64

// New compiles constraints, given values for their letters. There may be none.
func New(constraints []formula.Constraint, values map[string]float64, domain r2.Box) *Set {
	var compiled []Constraint
	var pieces []Piece
	var work float64
	for i, c := range constraints {
		programs := []*formula.Program{c.Compile(values)}
		compiled = append(compiled, Constraint{objective.Compiled{Program: programs[0]}, c.Equality, c.Statement})
		if !c.Equality && !programs[0].Quadratic() {
			later := len(constraints) - 1 - i
			programs = c.Pieces(values, 2*MaxConstraints-len(pieces)-later)
		}
		for _, program := range programs {
			var cost objective.Cost = objective.Compiled{Program: program}
			if plane.Flat(domain) {
				cost = objective.OnLine{Cost: cost}
			}
			convex := program.Linear() || !c.Equality && program.Quadratic() && cost.Hessian(r2.Vec{}).Eigen().Min >= 0
			pieces = append(pieces, Piece{cost, i, c.Equality, program.Linear(), convex})
			work += program.Work()
		}
	}
	return newSet(compiled, pieces, domain, work)
}

func newSet(constraints []Constraint, pieces []Piece, domain r2.Box, work float64) *Set {
	s := &Set{Constraints: constraints, Pieces: pieces, Domain: domain, Work: work, stretch: objective.Even(domain)}
	s.even, s.width = s, plane.Units(s.stretch.Box(domain)).X
	if s.stretch != 1 {
		stretched := slices.Clone(pieces)
		for i := range stretched {
			stretched[i].Cost = s.stretch.Cost(pieces[i].Cost)
		}
		s.even = newSet(constraints, stretched, s.stretch.Box(domain), work)
	}
	s.inDomain = sync.OnceValue(func() *Set { return s.Within(domain) })
	s.outline, s.somewhere = sync.OnceValue(s.traceOutline), sync.OnceValue(s.searchPlane)
	s.empty, s.notConvex, s.slopes = sync.OnceValue(s.proveEmpty), sync.OnceValue(s.findHollow), sync.OnceValue(s.measureSlopes)
	return s
}

// Within returns the part of the set that lies in a box, which is its domain.
func (s *Set) Within(box r2.Box) *Set {
	pieces := slices.DeleteFunc(slices.Clone(s.Pieces), func(p Piece) bool { return p.Of < 0 })
	for _, edge := range [...]quadratic{
		{centre: box.Min, slope: r2.Vec{X: -1}}, {centre: box.Min, slope: r2.Vec{Y: -1}},
		{centre: box.Max, slope: r2.Vec{X: 1}}, {centre: box.Max, slope: r2.Vec{Y: 1}},
	} {
		if edge.slope.Y == 0 || !plane.Flat(box) {
			pieces = append(pieces, Piece{Cost: edge, Of: -1, Linear: true, convex: true})
		}
	}
	return newSet(s.Constraints, pieces, box, s.Work)
}

// InDomain returns the part of the set that lies in its domain.
func (s *Set) InDomain() *Set { return s.inDomain() }

// Even returns the set in coordinates that make its domain about square, and the change to them.
func (s *Set) Even() (*Set, objective.Stretch) { return s.even, s.stretch }

// Width is the longer side of the domain, in the coordinates of Even.
func (s *Set) Width() float64 { return s.width }

// onLine reports whether the set is that of a cost in one variable, whose points are (x, 0).
func (s *Set) onLine() bool { return plane.Flat(s.Domain) }

// HasEquality reports whether a constraint is an equality.
func (s *Set) HasEquality() bool {
	return slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.Equality })
}

func (s *Set) isPolygon() bool {
	return !slices.ContainsFunc(s.Pieces, func(p Piece) bool { return !p.Linear })
}

func (s *Set) isSurelyConvex() bool {
	return !slices.ContainsFunc(s.Pieces, func(p Piece) bool { return !p.convex })
}

// Violation is by how much the value c of a constraint misses it: +Inf if c is NaN.
func Violation(c float64, equality bool) float64 {
	switch {
	case math.IsNaN(c):
		return math.Inf(1)
	case equality:
		return math.Abs(c)
	}
	return max(c, 0)
}

// Violation is the most by which w misses a constraint, in that constraint's own units.
func (s *Set) Violation(w r2.Vec) (most float64) {
	for i := range s.Pieces {
		most = max(most, Violation(s.Pieces[i].Value(w), s.Pieces[i].Equality))
	}
	return most
}

// Distance estimates how far w is from the set, as a share of the domain, by the constraint that it
// misses most. That is the second result, or −1. The constraints' units do not matter.
func (s *Set) Distance(w r2.Vec) (share float64, worst int) {
	worst = -1
	for i := range s.Pieces {
		if d := s.distanceTo(&s.Pieces[i], w) / s.width; d > share {
			share, worst = d, s.Pieces[i].Of
		}
	}
	return share, worst
}

func (s *Set) distanceTo(p *Piece, w r2.Vec) float64 {
	c, normal := p.Gradient(w)
	if c == 0 || c < 0 && !p.Equality {
		return 0
	}
	normal = s.stretch.From(normal)
	size := length(normal)
	distance := math.Abs(c) / size
	if !finite(distance) || !finite(size) {
		return math.Inf(1)
	}
	// Newton's step is short near a pole too, as that of ln x. But only near a root does it cut c to under 1/e.
	if !p.Linear && distance < 1e-4*s.width && distance > s.rounding(w)/8 {
		if next := p.Value(r2.Sub(w, s.stretch.From(r2.Scale(c/size/size, normal)))); !(math.Abs(next) < math.Abs(c)/math.E) {
			return 1e-4 * s.width
		}
	}
	return distance
}

// Contains reports whether w meets the constraints, but for rounding.
func (s *Set) Contains(w r2.Vec) bool {
	for i := range s.Pieces {
		if !(s.distanceTo(&s.Pieces[i], w) <= s.rounding(w)) {
			return false
		}
	}
	return true
}

// Tolerance is the share of the domain by which a run's result may miss the set and count as in it.
const Tolerance = 1e-7

// Accepts reports whether w is within Tolerance of the set.
func (s *Set) Accepts(w r2.Vec) bool {
	share, _ := s.Distance(w)
	return share*s.width <= Tolerance*s.width+s.rounding(w)
}

// HasInside reports whether every inequality holds strictly at w.
func (s *Set) HasInside(w r2.Vec) bool {
	return !slices.ContainsFunc(s.Pieces, func(p Piece) bool { return !p.Equality && !(p.Value(w) < 0) })
}

// rounding is a distance near w that rounding errors may account for.
func (s *Set) rounding(w r2.Vec) float64 {
	return 1e-13 * (s.width + plane.Taxicab(s.stretch.To(w), r2.Vec{}))
}

// Slopes gives the usual length of each piece's gradient where it is about zero, in the
// coordinates of Even. Dividing by it makes constraints in different units comparable.
func (s *Set) Slopes() PerPiece { return s.even.slopes() }

func (s *Set) measureSlopes() (slopes PerPiece) {
	for i := range s.Pieces {
		var sizes []float64
		for _, w := range spread(s.Domain, 3) {
			w, _ = s.ontoCurve(&s.Pieces[i], w)
			if _, normal := s.Pieces[i].Gradient(w); length(normal) > 0 && plane.Finite(normal) {
				sizes = append(sizes, length(normal))
			}
		}
		if slopes[i] = 1; len(sizes) > 0 {
			slices.Sort(sizes)
			slopes[i] = sizes[len(sizes)/2]
		}
	}
	return slopes
}

// ByConstraint adds up numbers of pieces, such as multipliers, for each constraint.
func (s *Set) ByConstraint(numbers *PerPiece) (sums [MaxConstraints]float64) {
	for i := range s.Pieces {
		if of := s.Pieces[i].Of; of >= 0 {
			sums[of] += numbers[i]
		}
	}
	return sums
}

// length is r2.Norm, which is slow, only where the squares would overflow or vanish.
func length(v r2.Vec) float64 {
	if square := r2.Norm2(v); square > 1e-290 && square < 1e290 {
		return math.Sqrt(square)
	}
	return r2.Norm(v)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
