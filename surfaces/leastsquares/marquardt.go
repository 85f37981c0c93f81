package leastsquares

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Marquardt is the state of the Levenberg–Marquardt method, which solves (JᵀJ + λD) d = −g.
type Marquardt struct {
	// Cost is asked only whether a step may cross a pole.
	Cost objective.Cost
	// Lambda is the damping λ of the next trial.
	Lambda float64
	// Scale is the diagonal matrix D: that of JᵀJ, but never less than half of what it was a step
	// before. Without that memory, a weight that is losing its effect takes ever longer steps.
	Scale r2.Vec
}

const (
	// FirstLambda is the usual damping of the first trial.
	FirstLambda = 0.01
	// λ is multiplied by rise after a refused trial, and divided by fall after a kept one. With the
	// same factor both ways, it would swing between too much and too little all along a curved valley.
	rise, fall = 3, 10
	// Below leastLambda, the damping is lost in the rounding of JᵀJ.
	leastLambda = 1e-17
)

// Result says what became of a trial.
type Result int

// The results.
const (
	Kept      Result = iota
	NotLower         // the cost did not fall
	Saturated        // the cost fell, but a weight all but lost its effect there, and could not come back
	OverPole         // the cost fell, but on the far side of a pole
)

// Trial is a step that was tried.
type Trial struct {
	Lambda float64
	D      r2.Vec
	To     Point
	Result Result
}

// Direction returns the step for a damping. It is not finite if the damped matrix is singular.
func (m *Marquardt) Direction(p *Point, lambda float64) r2.Vec {
	// In these units the matrix has a diagonal near 1, whatever the units of the weights are.
	unit := r2.Vec{X: rootOrOne(m.Scale.X), Y: rootOrOne(m.Scale.Y)}
	a := plane.Sym{XX: p.Normal.XX/unit.X/unit.X + lambda, XY: p.Normal.XY / unit.X / unit.Y, YY: p.Normal.YY/unit.Y/unit.Y + lambda}
	inverse, ok := a.Inverse()
	if !ok {
		return r2.Vec{X: math.NaN(), Y: math.NaN()}
	}
	return r2.Scale(-1, plane.Over(inverse.Apply(plane.Over(p.Grad, unit)), unit))
}

func rootOrOne(x float64) float64 {
	if x > 0 {
		return math.Sqrt(x)
	}
	return 1
}

// Step raises the damping until a trial from p is kept, and returns that. It tells refused, unless
// nil, of the others. It reports false if no step that moves the point lowers the cost.
func (m *Marquardt) Step(at Linearise, p *Point, refused func(Trial)) (Trial, bool) {
	m.Scale = r2.Vec{X: max(p.Normal.XX, m.Scale.X/2), Y: max(p.Normal.YY, m.Scale.Y/2)}
	t, ok := m.search(at, p, refused)
	if !ok && (m.Scale.X > 4*p.Normal.XX || m.Scale.Y > 4*p.Normal.YY) { // the memory may be all that holds it back
		m.Lambda, m.Scale = FirstLambda, p.Diagonal()
		return m.search(at, p, refused)
	}
	return t, ok
}

func (m *Marquardt) search(at Linearise, p *Point, refused func(Trial)) (Trial, bool) {
	for ; m.Lambda < 1e300; m.Lambda = max(m.Lambda*rise, leastLambda) {
		t := Trial{Lambda: m.Lambda, D: m.Direction(p, m.Lambda)}
		w := r2.Add(p.W, t.D)
		if w == p.W {
			break
		}
		if !plane.Finite(w) {
			continue
		}
		t.To = at(w)
		if t.Result = m.judge(p, &t); t.Result == Kept {
			m.Lambda = max(m.Lambda/fall, leastLambda)
			return t, true
		}
		if refused != nil {
			refused(t)
		}
		if t.Result == NotLower && -r2.Dot(p.Grad, t.D) < 1e-16*math.Abs(p.Cost) {
			break // a shorter step would gain less than the cost's last digit
		}
	}
	return Trial{}, false
}

func (m *Marquardt) judge(p *Point, t *Trial) Result {
	const rounding, mostShrinking = 1e-11, 1e-4
	to, expected := &t.To, -r2.Dot(p.Grad, t.D)
	lower := to.Cost < p.Cost
	if noise := rounding * math.Abs(p.Cost); expected < noise && math.Abs(to.Cost-p.Cost) < noise {
		// Slopes still measure what costs cannot.
		ahead := *p
		ahead.Grad = to.Grad
		lower = -r2.Dot(to.Grad, m.Direction(&ahead, t.Lambda)) < expected
	}
	switch {
	case !lower || !plane.Finite(to.Grad) || !plane.Finite(to.Diagonal()):
		return NotLower
	case (to.Normal.XX < mostShrinking*p.Normal.XX || to.Normal.YY < mostShrinking*p.Normal.YY) && to.Cost > mostShrinking*p.Cost:
		return Saturated
	case m.mayCrossPole(p.W, to.W):
		return OverPole
	}
	return Kept
}

// mayCrossPole looks only at a step that changes a weight's sign, since bounds are expensive. That
// is where a model such as a·x/(b + x) has its poles, with a poor local minimum between each two.
func (m *Marquardt) mayCrossPole(a, b r2.Vec) bool {
	if a.X*b.X >= 0 && a.Y*b.Y >= 0 {
		return false
	}
	bounds, _, _ := m.Cost.Enclose(r2.NewBox(a.X, a.Y, b.X, b.Y))
	return math.IsInf(bounds.Hi, 1)
}

// Minimise takes steps on a sum of squares from w, at most so many, until the cost has stopped falling.
func Minimise(cost objective.Cost, w r2.Vec, steps int) Point {
	at := Of(cost)
	m, p := Marquardt{Cost: cost, Lambda: FirstLambda}, at(w)
	for ; steps > 0 && plane.Finite(p.Grad); steps-- {
		t, ok := m.Step(at, &p, nil)
		if !ok {
			break
		}
		settled := p.Cost-t.To.Cost <= 1e-10*p.Cost && t.Lambda < 1e-9
		if p = t.To; settled {
			break
		}
	}
	return p
}
