package surfaces

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/minima"
	"zigzag/surfaces/objective"
)

// Restrictions are what can be added to any surface: constraints, and a lasso term.
type Restrictions struct {
	// Feasible is nil if there are no constraints.
	Feasible *feasible.Set
	// Lasso is the zero value unless it is the surface's Cost.
	Lasso objective.Lasso

	scored         func() *Surface
	feasibleMinima func() []minima.Minimum
	planeOnce      sync.Once
	wholePlane     *feasible.Set
}

// AddLasso adds λ(|x| + |y|) to the cost of a surface that is not yet shared.
func (s *Surface) AddLasso(lambda float64) {
	if lambda == 0 {
		return
	}
	s.Lasso = objective.Lasso{Smooth: s.Cost, Lambda: lambda}
	s.Cost, s.Quadratic = s.Lasso, false
	x, y := s.Axes()
	sizes := `(|` + x + `| + |` + y + `|)`
	if s.IsCurve() {
		s.Cost, sizes = objective.OnLine{Cost: s.Lasso}, `|`+x+`|`
	}
	s.TeX += strings.NewReplacer("₀", "_0", "₁", "_1", "₂", "_2").Replace(` + {` + msg.Number(lambda) + `\,` + sizes + `}`)
	s.changeDrift(func(now *Surface) { now.AddLasso(lambda) })
}

// SmoothPart is the cost without any lasso term.
func (s *Surface) SmoothPart() Cost {
	if s.Lasso.Smooth != nil {
		return s.Lasso.Smooth
	}
	return s.Cost
}

// Constrain gives constraints to a surface that is not yet shared, and whose domain is settled.
func (s *Surface) Constrain(set *feasible.Set) {
	s.Feasible = set
	s.scored = sync.OnceValue(func() *Surface {
		return &Surface{Cost: set.Score(s.Cost), Domain: s.Domain, Work: s.Work + set.Work, Samples: s.Samples, Known: s.Known}
	})
	s.feasibleMinima = sync.OnceValue(func() []minima.Minimum {
		problem := s.minimaProblem()
		return problem.QuickIn(set, s.Minima())
	})
	s.changeDrift(func(now *Surface) { now.Constrain(set) })
}

// changeDrift applies a change to the surface of each step, if the surface drifts.
func (s *Surface) changeDrift(change func(now *Surface)) {
	if drift := s.Drift; drift != nil {
		s.Drift = func(step int) *Surface {
			now := drift(step)
			change(now)
			now.Drift = s.Drift
			return now
		}
	}
}

// FeasibleSet is Feasible, or the whole plane if there are no constraints.
func (s *Surface) FeasibleSet() *feasible.Set {
	if s.Feasible != nil {
		return s.Feasible
	}
	s.planeOnce.Do(func() { s.wholePlane = feasible.New(nil, nil, s.Domain) })
	return s.wholePlane
}

// Scored returns the surface as a global method sees it: under constraints, its Cost is a *feasible.Score.
func (s *Surface) Scored() *Surface {
	if s.Feasible == nil {
		return s
	}
	return s.scored()
}

// FeasibleMinima is Minima under the constraints, if there are any. Minima itself ignores them.
func (s *Surface) FeasibleMinima() []minima.Minimum {
	if s.Feasible == nil {
		return s.Minima()
	}
	return s.feasibleMinima()
}

// FrameFor widens the domain of a surface that is not yet shared, so that it shows the constrained
// minimum and all of a bounded feasible set. It reports whether there is a minimum.
func (s *Surface) FrameFor(constraints []formula.Constraint, values map[string]float64) bool {
	for times := 1.0; times < 1e7; times *= 8 {
		problem := s.minimaProblem()
		problem.Domain = plane.Grow(s.Domain, times)
		set := feasible.New(constraints, values, problem.Domain)
		found := problem.QuickIn(set, s.Minima())
		if len(found) == 0 {
			continue
		}
		points := []r2.Vec{found[0].W}
		if outline := set.Outline(); holdsAll(plane.Grow(problem.Domain, 0.99), outline) {
			points = append(points, outline...)
		}
		if holdsAll(plane.Grow(s.Domain, 0.95), points) {
			return true
		}
		if s.IsCurve() {
			s.Domain = s.frameCurve(points)
			s.Start = goodStart(s.Cost, s.Domain)
		} else if box := frameOf(points, r2.Scale(0.5, s.Domain.Size())); drawable(box) {
			s.Domain, s.Start = box, goodStart(s.Cost, box)
		}
		return true
	}
	return false
}

// StartFeasibly moves the start of a surface that is not yet shared to where every inequality holds
// strictly, if it does not there and the domain has such a point.
func (s *Surface) StartFeasibly() {
	suits := func(w r2.Vec) bool { return s.Feasible.HasInside(w) && finite(s.Value(w)) }
	if suits(s.Start) {
		return
	}
	candidates := startCandidates(s.Domain)
	if s.IsCurve() {
		candidates = []r2.Vec{curveStart(s.Cost, s.Domain, suits)}
	}
	if outline := s.Feasible.Outline(); len(outline) > 0 {
		// Points on chords find a small set, and the highest leave descent a way to go.
		var chords []r2.Vec
		for i, w := range outline {
			inside := plane.Along(w, 0.25, r2.Sub(outline[(i+len(outline)/2)%len(outline)], w))
			digit := r2.Scale(1.0/20, r2.Sub(inside, w))
			within := min(r2.Norm(digit), plane.Units(s.Domain).X/200, plane.Units(s.Domain).Y/200)
			chords = append(chords, r2.Vec{X: param.RoundWithin(inside.X, within), Y: param.RoundWithin(inside.Y, within)})
		}
		chords = slices.DeleteFunc(chords, func(w r2.Vec) bool { return !suits(w) })
		slices.SortStableFunc(chords, func(a, b r2.Vec) int { return cmp.Compare(s.Value(b), s.Value(a)) })
		candidates = append(candidates, chords...)
	}
	if i := slices.IndexFunc(candidates, suits); i >= 0 {
		s.Start = candidates[i]
	}
}

// Variables says what the surface's formula calls the coordinates, so that constraints can do the same.
func (s *Surface) Variables() formula.Variables { return s.variables }
