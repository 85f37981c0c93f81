package formula

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// code is an expression compiled with its derivatives in x and y.
type code struct {
	value, gradient *tape
	hessian         func() *tape
	degree          int
}

func (g *graph) compile(root ref) code {
	return code{
		value:    g.record([3]ref{root}),
		gradient: g.record(g.gradient(root)),
		hessian: sync.OnceValue(func() *tape {
			g.mutex.Lock()
			defer g.mutex.Unlock()
			return g.record(g.hessian(root))
		}),
		degree: g.nodes[root].degree,
	}
}

// Work is the price of a value with its gradient, in about nanoseconds.
func (c *code) Work() float64 { return 8 + c.gradient.work }

func (c *code) gradientAt(w r2.Vec, input float64) (float64, r2.Vec) {
	return withSlopes(c.gradient.at(w.X, w.Y, input))
}

func withSlopes(value, dx, dy float64) (float64, r2.Vec) {
	if math.IsNaN(value) { // 1/x has a value where ln x has none
		dx, dy = value, value
	}
	return value, r2.Vec{X: dx, Y: dy}
}

// bounded fills r with the tape's registers for a box, but for the instructions' results.
func (t *tape) bounded(r []span, box r2.Box) []span {
	r = append(r, span{Lo: box.Min.X, Hi: box.Max.X}, span{Lo: box.Min.Y, Hi: box.Max.Y})
	for _, c := range t.constants {
		if c == math.Trunc(c) {
			r = append(r, interval.Point(c))
		} else {
			r = append(r, interval.Around(c))
		}
	}
	return slices.Grow(r, len(t.code))[:t.size()]
}

// enclose runs the tape of a value and its gradient on the registers that bounded gave.
func (t *tape) enclose(r []span) (value, dx, dy span) {
	broken, branches, first := false, false, t.firstResult()
	for i := range t.code {
		in := &t.code[i]
		switch a, b, result := r[in.a], r[in.b], &r[first+i]; in.op {
		case opAdd:
			*result = interval.Add(a, b)
		case opMul:
			*result = interval.Mul(a, b)
		case opNeg:
			*result = interval.Neg(a)
		case opIf:
			*result, branches = interval.Choose(r[in.test], a, b), true
		default:
			op := &operators[in.op]
			broken = broken || op.breaks != nil && first+i <= int(t.outputs[0]) && op.breaks(a, b)
			*result = op.bounds(a, b)
		}
	}
	if branches {
		broken = t.breaksInBranches(r)
	}
	value, dx, dy = r[t.outputs[0]], r[t.outputs[1]], r[t.outputs[2]]
	if broken || dx.IsEmpty() || dy.IsEmpty() {
		return value, interval.Entire, interval.Entire
	}
	return value, dx, dy
}

// breaksInBranches reports whether the value may jump or have a hole, given the registers' bounds.
// A branch that is nowhere taken does not count.
func (t *tape) breaksInBranches(r []span) bool {
	broken := make([]bool, len(r))
	for i, in := range t.code {
		result, breaks := &broken[t.firstResult()+i], operators[in.op].breaks
		if in.op == opIf {
			yes, no := interval.Outcomes(r[in.test])
			*result = broken[in.test] || yes == no || yes && broken[in.a] || no && broken[in.b]
		} else {
			*result = broken[in.a] || broken[in.b] || breaks != nil && breaks(r[in.a], r[in.b])
		}
	}
	return broken[t.outputs[0]]
}

// Program is a formula compiled with values for its letters. It is safe for concurrent use.
type Program struct{ code }

// Compile fixes the letters' values. A letter that is left out has no value.
func (f *Formula) Compile(values map[string]float64) *Program {
	g := newGraph()
	return &Program{g.compile(f.build(g, g.given(values)))}
}

// given makes letters numbers.
func (g *graph) given(values map[string]float64) func(int, string) ref {
	return func(_ int, name string) ref {
		if value, ok := values[name]; ok {
			return g.number(value)
		}
		return g.number(math.NaN())
	}
}

// Linear reports whether the formula is a polynomial of degree one at most.
func (c *code) Linear() bool { return c.degree <= 1 }

// Quadratic reports whether the formula is a polynomial of degree two at most.
func (p *Program) Quadratic() bool { return p.degree <= 2 }

// Value returns the value at w, or NaN where there is none.
func (p *Program) Value(w r2.Vec) float64 {
	value, _, _ := p.value.at(w.X, w.Y, 0)
	return value
}

// Gradient returns the value and the gradient at w.
func (p *Program) Gradient(w r2.Vec) (float64, r2.Vec) { return p.gradientAt(w, 0) }

// Curvature returns the second derivatives at w.
func (p *Program) Curvature(w r2.Vec) (xx, xy, yy float64) {
	if p.degree == notPolynomial {
		if value := p.Value(w); math.IsNaN(value) {
			return value, value, value
		}
	}
	return p.hessian().at(w.X, w.Y, 0)
}

// Row fills dst with the values at (xs[i], y).
func (p *Program) Row(dst, xs []float64, y float64) {
	p.value.along(onX, xs, 0, y, func(from int, values, _, _ []float64) { copy(dst[from:], values) })
}

// Enclose bounds the value and the partial derivatives over a box. The value is empty if there is
// none in the box. Where the formula may jump or have a hole, slopes say nothing about how values
// differ, so they are given as the whole line.
func (p *Program) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	return p.gradient.enclose(p.gradient.bounded(make([]span, 0, 64), box))
}
