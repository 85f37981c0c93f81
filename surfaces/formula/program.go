package formula

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// Program is a formula compiled with values for its letters. It is safe for concurrent use.
type Program struct {
	value, gradient *tape
	hessian         func() *tape
	degree          int
}

// Compile fixes the letters' values. A letter that is left out has no value.
func (f *Formula) Compile(values map[string]float64) *Program {
	g := newGraph()
	letters := map[string]ref{}
	for _, name := range f.letters {
		value, ok := values[name]
		if !ok {
			value = math.NaN()
		}
		letters[name] = g.number(value)
	}
	root := g.build(f.root, scope{refX, refY, letters})
	return &Program{
		value:    g.record([3]ref{root}),
		gradient: g.record(g.gradient(root)),
		hessian:  sync.OnceValue(func() *tape { return g.record(g.hessian(root)) }),
		degree:   g.nodes[root].degree,
	}
}

// Quadratic reports whether the formula is a polynomial of degree two at most.
func (p *Program) Quadratic() bool { return p.degree <= 2 }

// Work is the price of a value with its gradient, in about nanoseconds.
func (p *Program) Work() float64 { return 8 + p.gradient.work }

// Value returns the value at w, or NaN where there is none.
func (p *Program) Value(w r2.Vec) float64 {
	value, _, _ := p.value.at(w.X, w.Y)
	return value
}

// Gradient returns the value and the gradient at w.
func (p *Program) Gradient(w r2.Vec) (float64, r2.Vec) {
	value, dx, dy := p.gradient.at(w.X, w.Y)
	if math.IsNaN(value) { // 1/x has a value where ln x has none
		dx, dy = value, value
	}
	return value, r2.Vec{X: dx, Y: dy}
}

// Curvature returns the second derivatives at w.
func (p *Program) Curvature(w r2.Vec) (xx, xy, yy float64) {
	if p.degree == notPolynomial && math.IsNaN(p.Value(w)) {
		return math.NaN(), math.NaN(), math.NaN()
	}
	return p.hessian().at(w.X, w.Y)
}

// Row fills dst with the values at (xs[i], y).
func (p *Program) Row(dst, xs []float64, y float64) { p.value.row(dst, xs, y) }

// Enclose bounds the value and the partial derivatives over a box. The value is empty if there is
// none in the box. Where the formula may jump or have a hole, slopes say nothing about how values
// differ, so they are given as the whole line.
func (p *Program) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	t := p.gradient
	r := append(make([]span, 0, 128), span{Lo: box.Min.X, Hi: box.Max.X}, span{Lo: box.Min.Y, Hi: box.Max.Y})
	for _, c := range t.constants {
		if c == math.Trunc(c) {
			r = append(r, interval.Point(c))
		} else {
			r = append(r, interval.Around(c))
		}
	}
	broken := false
	for _, in := range t.code {
		op, a, b := &operators[in.op], r[in.a], r[in.b]
		makesValue := len(r) <= int(t.outputs[0])
		broken = broken || makesValue && op.breaks != nil && op.breaks(a, b)
		r = append(r, op.bounds(a, b))
	}
	value, dx, dy = r[t.outputs[0]], r[t.outputs[1]], r[t.outputs[2]]
	if broken || dx.IsEmpty() || dy.IsEmpty() {
		return value, interval.Entire, interval.Entire
	}
	return value, dx, dy
}
