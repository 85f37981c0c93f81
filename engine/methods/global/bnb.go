package global

import (
	"container/heap"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/interval"
)

var (
	lowerBound = &engine.Reading{Key: "lower", Symbol: "L", Label: msg.T("lower bound")}
	upperBound = &engine.Reading{Key: "upper", Symbol: "U", Label: msg.T("upper bound")}
	boundsGap  = &engine.Reading{Key: "gap", Symbol: "U − L", Label: msg.T("gap")}
	boxesLayer = &draw.Layer{ID: "boxes", Label: msg.T("Boxes")}
)

// BranchAndBound proves where the minimum is, by interval arithmetic.
var BranchAndBound = &engine.Method{
	ID:    "bnb",
	Name:  msg.T("Branch and bound"),
	About: msg.T("Halves the box with the lowest bound, and prunes each box whose bound is above the best cost found. Its answer is a proof."),
	Rule:  `L = \min_B \underline{C}(B) \le C^* \le U`,
	Kind:  engine.Global, IgnoresStart: true, Trail: engine.NoTrail,
	Search: branchAndBound,
	Params: []*param.Param{{
		Key: "gap", Symbol: "ε", Label: msg.T("gap"), Help: msg.T("It stops when the two bounds on the least cost are this close."),
		Default: 1e-3, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-9, Max: 10, Log: true}, Main: true,
	}},
	Steps:    func(param.Values) int { return 10_000 },
	Work:     func(param.Values) float64 { return 30 }, // an enclosure costs as much as many values
	Readings: []*engine.Reading{lowerBound, upperBound, boundsGap},
	Charts: []engine.Chart{
		{ID: "gap", Title: msg.T("Gap between the bounds"), Log: true, Lines: []engine.Line{{Reading: boundsGap}}},
		{ID: "bounds", Title: msg.T("Bounds on the least cost"), Lines: []engine.Line{{Reading: upperBound}, {Reading: lowerBound}}},
	},
	Layers: []*draw.Layer{boxesLayer, draw.Moves},
}

// cell is a box with a cost below which nothing in it lies: +Inf if nothing in it has a value.
type cell struct {
	r2.Box
	lower float64
	depth int
}

// frontier is a heap of the boxes that tile the domain, lowest bound first. A box is pruned by
// having a bound above the best cost, which keeps it from ever coming first.
type frontier []cell

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	return f[i].lower < f[j].lower || f[i].lower == f[j].lower && f[i].depth < f[j].depth
}
func (f *frontier) Push(c any) { *f = append(*f, c.(cell)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

func branchAndBound(s *engine.Search) {
	boxes := frontier{bound(s, cell{Box: s.Surface.Domain, lower: math.Inf(-1)})}
	if s.Watched() {
		s.Explain(msg.T("The whole domain is the first box. Interval arithmetic bounds its cost from below, and any point in it bounds the least cost from above."))
	}
	for report(s, boxes) {
		parent := heap.Pop(&boxes).(cell)
		left, right, ok := halve(parent)
		if !ok {
			s.Stall(msg.T("The box at {w} is too small to halve, and the gap is still open. The cost may have a pole there; otherwise ask for a wider gap.",
				"w", parent.Center()))
			return
		}
		left, right = bound(s, left), bound(s, right)
		heap.Push(&boxes, left)
		heap.Push(&boxes, right)
		if s.Watched() {
			showSplit(s, left, right)
		}
	}
}

// report makes a step of the best point so far, and says whether the gap is still open.
func report(s *engine.Search, boxes frontier) bool {
	best := s.Seen()
	if !engine.Finite(best.Cost) {
		best.W = s.Surface.Domain.Center()
	}
	lower := min(boxes[0].lower, best.Cost)
	s.Record(lowerBound, lower)
	s.Record(upperBound, best.Cost)
	s.Record(boundsGap, best.Cost-lower)
	if s.Watched() {
		showBoxes(s, boxes, best, lower)
	}
	switch {
	case s.Surface.Drift != nil:
		s.Stall(msg.T("The surface drifts, so no bound stays true from one step to the next. Set the drift to 0."))
	case best.Cost-lower <= s.Float("gap"):
		s.Prove(msg.T("The gap has closed: {w} costs {upper}, and no point of the domain beats that by more than {gap}.",
			"w", best.W, "upper", best.Cost, "gap", best.Cost-lower))
	case math.IsInf(lower, 1):
		s.Finish(msg.T("The formula has no value anywhere in the domain."))
	}
	return s.Yield(&best)
}

// halve cuts along x and y in turn.
func halve(c cell) (left, right cell, ok bool) {
	c.depth++
	left, right = c, c
	middle := c.Center()
	if c.depth%2 == 1 {
		left.Max.X, right.Min.X = middle.X, middle.X
	} else {
		left.Max.Y, right.Min.Y = middle.Y, middle.Y
	}
	return left, right, left.Box != c.Box && right.Box != c.Box
}

// bound raises a box's bound to the best of the natural and mean-value forms, and tries a point in it.
func bound(s *engine.Search, c cell) cell {
	s.Spend(1)
	value, dx, dy := s.Now.Enclose(c.Box)
	if value.IsEmpty() {
		c.lower = math.Inf(1)
		return c
	}
	w := r2.Vec{X: pivot(c.Min.X, c.Max.X, dx), Y: pivot(c.Min.Y, c.Max.Y, dy)}
	s.Score(r2.Vec{X: probe(c.Min.X, c.Max.X, dx), Y: probe(c.Min.Y, c.Max.Y, dy)})
	atPivot, _, _ := s.Now.Enclose(r2.Box{Min: w, Max: w})
	reach := func(slope interval.Interval, lo, hi, from float64) interval.Interval {
		return interval.Mul(slope, interval.Sub(interval.Interval{Lo: lo, Hi: hi}, interval.Point(from)))
	}
	meanValue := interval.Add(atPivot, interval.Add(reach(dx, c.Min.X, c.Max.X, w.X), reach(dy, c.Min.Y, c.Max.Y, w.Y)))
	if c.lower = max(c.lower, value.Lo); meanValue.Lo > c.lower {
		c.lower = meanValue.Lo
	}
	return c
}

// pivot is Baumann's centre: the point about which the mean-value form has its highest lower
// bound. Where the cost only rises or only falls, it is the downhill end.
func pivot(lo, hi float64, slope interval.Interval) float64 {
	switch {
	case slope.Lo > 0:
		return lo
	case slope.Hi < 0:
		return hi
	}
	if share := slope.Lo / (slope.Lo - slope.Hi); engine.Finite(share) {
		return min(lo+share*(hi-lo), hi)
	}
	return lo + (hi-lo)/2
}

// probe is where the cost is tried. It is off centre: a textbook surface has its minimum in the
// very middle of its domain, and hitting that by luck would show nothing of the method.
func probe(lo, hi float64, slope interval.Interval) float64 {
	if slope.Lo > 0 || slope.Hi < 0 {
		return pivot(lo, hi, slope)
	}
	return lo + (hi-lo)/(math.Phi+1)
}
