// Package minima finds the minima of a cost in a domain: quickly, for theory and for a first
// picture, or thoroughly, with a proof that nothing in the domain is lower.
package minima

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/objective"
)

// Problem is a cost in a domain.
type Problem struct {
	Cost   objective.Cost
	Domain r2.Box
	// Work is the price of one evaluation, in about nanoseconds.
	Work float64
	// Known lists minima from a closed form or the literature. They need not be all, or in the domain.
	Known []r2.Vec
	// Quadratic says that the Hessian is the same everywhere.
	Quadratic bool

	// feasible holds the constraints of a survey that has any, in the searcher's coordinates.
	feasible *feasible.Set
}

// Minimum is a local minimum of a Problem.
type Minimum struct {
	W    r2.Vec
	Cost float64
	// Lowest says that a Survey found nothing lower in the domain, and Global that it proved so.
	Lowest, Global bool
	// Valley says that the point is one of a line or a region of equally low points.
	Valley bool
}

// searcher works on a Problem in coordinates in which its domain is about square. It is the cost
// in those coordinates, and counts the work of each evaluation.
type searcher struct {
	cost    objective.Cost
	stretch objective.Stretch
	domain  r2.Box
	// width is the longer side of the domain: the length against which a move is small.
	width        float64
	price, spent float64

	// ask, unless nil, is asked once a millisecond whether to go on. Asked is the work when it last was.
	ask     func() bool
	asked   float64
	stopped bool
}

func (p *Problem) newSearcher() *searcher {
	stretch := objective.Even(p.Domain)
	domain := stretch.Box(p.Domain)
	return &searcher{
		cost: stretch.Cost(p.Cost), stretch: stretch, domain: domain, width: plane.Units(domain).X, price: max(p.Work, 10),
	}
}

// The prices of a Hessian with its eigenvalues and of an enclosure, as so many evaluations.
const hessianPrice, enclosurePrice = 4, 8

func (s *searcher) charge(work float64) {
	if s.spent += work; s.spent-s.asked > 1e6 && s.ask != nil && !s.stopped {
		s.asked, s.stopped = s.spent, !s.ask()
	}
}

// goOn reports whether the search is still wanted.
func (s *searcher) goOn() bool { return !s.stopped }

func (s *searcher) Value(w r2.Vec) float64 {
	s.charge(s.price)
	return s.cost.Value(w)
}

func (s *searcher) Gradient(w r2.Vec) (float64, r2.Vec) {
	s.charge(s.price)
	return s.cost.Gradient(w)
}

func (s *searcher) Hessian(w r2.Vec) plane.Sym {
	s.charge(hessianPrice*s.price + 100)
	return s.cost.Hessian(w)
}

func (s *searcher) Row(dst, xs []float64, y float64) {
	s.charge(s.price * float64(len(xs)))
	s.cost.Row(dst, xs, y)
}

func (s *searcher) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	s.charge(enclosurePrice*s.price + 300)
	return s.cost.Enclose(box)
}

// height is the cost inside a box, and +Inf outside it or where there is none.
func (s *searcher) height(w r2.Vec, within r2.Box) float64 {
	if plane.Holds(within, w) {
		if value := s.Value(w); !math.IsNaN(value) {
			return value
		}
	}
	return math.Inf(1)
}

// share returns the distance between two points along the axis where it is greater, as a share of the domain.
func (s *searcher) share(a, b r2.Vec) float64 {
	return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) / s.width
}

// restore returns minima in the Problem's own coordinates, lowest first.
func (s *searcher) restore(minima []Minimum) []Minimum {
	for i := range minima {
		minima[i].W = s.stretch.From(minima[i].W)
	}
	return sortByCost(minima)
}

func sortByCost(minima []Minimum) []Minimum {
	slices.SortStableFunc(minima, func(a, b Minimum) int { return cmp.Compare(a.Cost, b.Cost) })
	return minima
}

// everywhere is the box of a descent that no domain confines: the plane, or the line of a curve.
func (s *searcher) everywhere() r2.Box {
	if plane.Flat(s.domain) {
		return plane.Interval(-1e300, 1e300)
	}
	return plane.Square(r2.Vec{}, 1e300)
}

// direction returns the unit vector at an angle or, in one variable, the part of it along x.
func (s *searcher) direction(angle float64) r2.Vec {
	sin, cos := math.Sincos(angle)
	if plane.Flat(s.domain) {
		return r2.Vec{X: cos}
	}
	return r2.Vec{X: cos, Y: sin}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
