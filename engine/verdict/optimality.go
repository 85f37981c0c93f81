package verdict

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/objective"
)

// Test is a test of optimality: it says what counts as a solution. A new test can embed Minimum,
// and replace only what differs.
type Test interface {
	// Measure turns a step, which has the surface's cost and gradient, into the cost that the
	// method lowers and the vector that vanishes at a solution. The stop rules use these.
	Measure(p Point) Point
	// Examine says what lies at or near w. A solution has one of the shapes of a minimum.
	// In a skewed domain, lengths are measured after objective.Even has made it square.
	Examine(w r2.Vec, scale classify.Scale) classify.Result
	// Unbounded reports whether the cost falls for ever from w, setting out along heading.
	Unbounded(w, heading r2.Vec, scale classify.Scale) bool
	// Describe says where a local run ended, given what would be said of a plain minimum.
	Describe(o *Outcome, usual msg.Text) msg.Text
}

// Minimum is the usual test: a solution is a local minimum of Cost.
type Minimum struct{ Cost objective.Cost }

// Measure returns p as it is.
func (m *Minimum) Measure(p Point) Point { return p }

// Examine classifies the point.
func (m *Minimum) Examine(w r2.Vec, scale classify.Scale) classify.Result {
	even := objective.Even(scale.Domain)
	scale.Domain = even.Box(scale.Domain)
	found := classify.Point(even.Cost(m.Cost), even.To(w), scale)
	found.At = even.From(found.At)
	return found
}

// Unbounded follows the cost from w.
func (m *Minimum) Unbounded(w, heading r2.Vec, scale classify.Scale) bool {
	even := objective.Even(scale.Domain)
	return classify.FallsForEver(even.Cost(m.Cost), even.To(w), even.To(heading), scale)
}

// Describe returns the usual sentence.
func (m *Minimum) Describe(_ *Outcome, usual msg.Text) msg.Text { return usual }

// WeightDecay returns the test of a method that adds decay·w to the gradient: a solution is a
// local minimum of C + ½·decay·‖w‖².
func WeightDecay(cost objective.Cost, decay float64) Test {
	sum := decayed{cost, decay}
	return &decayTest{Minimum{sum}, sum}
}

type decayTest struct {
	Minimum
	sum decayed
}

func (t *decayTest) Measure(p Point) Point { return t.sum.add(p) }

func (t *decayTest) Describe(_ *Outcome, usual msg.Text) msg.Text {
	return msg.Sentences(usual, msg.T("This is said of the cost plus the decay’s ½·{decay}·‖w‖², whose minimum is pulled from the surface’s own towards the origin.",
		"decay", t.sum.decay))
}

// decayed is a cost plus ½·decay·‖w‖².
type decayed struct {
	cost  objective.Cost
	decay float64
}

func (d decayed) add(p Point) Point {
	return Point{W: p.W, Cost: p.Cost + d.decay/2*r2.Norm2(p.W), Grad: plane.Along(p.Grad, d.decay, p.W)}
}

func (d decayed) Value(w r2.Vec) float64 { return d.add(Point{W: w, Cost: d.cost.Value(w)}).Cost }

func (d decayed) Gradient(w r2.Vec) (float64, r2.Vec) {
	cost, grad := d.cost.Gradient(w)
	p := d.add(Point{W: w, Cost: cost, Grad: grad})
	return p.Cost, p.Grad
}

func (d decayed) Row(dst, xs []float64, y float64) {
	for i, x := range xs {
		dst[i] = d.Value(r2.Vec{X: x, Y: y})
	}
}

func (d decayed) Hessian(w r2.Vec) plane.Sym {
	return d.cost.Hessian(w).Add(plane.Identity.Scale(d.decay))
}

func (d decayed) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	x, y := interval.Interval{Lo: box.Min.X, Hi: box.Max.X}, interval.Interval{Lo: box.Min.Y, Hi: box.Max.Y}
	value, dx, dy = d.cost.Enclose(box)
	return interval.Add(value, interval.Scale(d.decay/2, interval.Add(interval.Sqr(x), interval.Sqr(y)))),
		interval.Add(dx, interval.Scale(d.decay, x)), interval.Add(dy, interval.Scale(d.decay, y))
}
