package class

import (
	"crypto/sha256"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Control names further runs of an entry, in which it is no help to know where the minimum is.
type Control string

// The controls.
const (
	// MovedCopies are for a typed rule, which can hold the minimum's coordinates or the move that leads there.
	MovedCopies Control = "moved"
	// NoDecay is for weight decay, which can jump to a minimum at the origin.
	NoDecay Control = "decay"
)

const (
	// copies is enough for a rule that knows nothing to do as well on one of them as in its own run, nearly always.
	copies = 8
	// A copy's start is moved by between one and two times this share of its distance from the minimum.
	startMove = 0.1
)

// movedCopies gives the rule's trials on copies of the problem. Each is shifted and turned by half
// a turn, and starts a little off. They are drawn from the entry's text: no rule can be fitted to
// its own copies, and any server gives it the same score.
func (s *scorer) movedCopies(rule *engine.Setup, text string) (trials []trial) {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(text))))
	size, first := s.problem.Surface.Domain.Size(), random.Float64()
	offset := func(length, turns float64) r2.Vec {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		if s.problem.OnCurve() {
			cos = math.Copysign(1, cos)
		}
		return plane.Times(size, r2.Scale(length*(1+random.Float64()), r2.Vec{X: cos, Y: sin}))
	}
	for i := range copies {
		// The copy's domain lies clear of the original's.
		sum := plane.Along(offset(1.5, random.Float64()), 2, s.problem.Surface.Domain.Center())
		copied := *s.problem
		copied.Surface = turnedSurface(s.problem.Surface, sum)
		copied.Start = r2.Sub(sum, r2.Add(s.problem.Start, offset(startMove*s.distance, first+float64(i)/copies)))
		trials = append(trials, trial{&copied, rule, func(w r2.Vec) r2.Vec { return r2.Sub(sum, w) }})
	}
	return trials
}

// withoutDecay gives the trial of a built-in method with its weight decay turned off, if it has any.
func (s *scorer) withoutDecay(entry engine.Setup) []trial {
	if entry.Values.Or("decay", 0) == 0 {
		return nil
	}
	entry.Values = entry.Values.Clone()
	entry.Values.Set("decay", 0)
	return []trial{{problem: s.problem, setup: &entry}}
}

// controlled gives an entry's own score or, if that is better than all its trials', the median of theirs.
func (s *scorer) controlled(own *Score, control Control, trials []trial) (*Score, error) {
	if len(trials) == 0 {
		return own, nil
	}
	var scores []*Score
	for _, t := range trials {
		score, err := s.score(t, nil)
		if err != nil || compareScores(score, own) <= 0 {
			return own, err
		}
		score.Control, scores = control, append(scores, score)
	}
	slices.SortStableFunc(scores, compareScores)
	return scores[len(scores)/2], nil
}

// turnedSurface has at w the cost that s has at sum − w.
func turnedSurface(s *surfaces.Surface, sum r2.Vec) *surfaces.Surface {
	cost := turnedCost{s.Cost, sum}
	turned := &surfaces.Surface{Cost: cost, Domain: cost.box(s.Domain), Quadratic: s.Quadratic, Work: s.Work}
	if s.Drift != nil {
		turned.Drift = func(step int) *surfaces.Surface { return turnedSurface(s.Drift(step), sum) }
	}
	return turned
}

type turnedCost struct {
	original surfaces.Cost
	sum      r2.Vec
}

func (c turnedCost) box(b r2.Box) r2.Box {
	return r2.Box{Min: r2.Sub(c.sum, b.Max), Max: r2.Sub(c.sum, b.Min)}
}

func (c turnedCost) Value(w r2.Vec) float64 { return c.original.Value(r2.Sub(c.sum, w)) }

func (c turnedCost) Gradient(w r2.Vec) (float64, r2.Vec) {
	cost, grad := c.original.Gradient(r2.Sub(c.sum, w))
	return cost, r2.Scale(-1, grad)
}

func (c turnedCost) Hessian(w r2.Vec) plane.Sym { return c.original.Hessian(r2.Sub(c.sum, w)) }

func (c turnedCost) Row(dst, xs []float64, y float64) {
	for i, x := range xs {
		dst[i] = c.Value(r2.Vec{X: x, Y: y})
	}
}

func (c turnedCost) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	value, dx, dy = c.original.Enclose(c.box(box))
	return value, interval.Neg(dx), interval.Neg(dy)
}
