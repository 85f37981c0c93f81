// Package bound holds the parts of interval branch and bound: boxes with a lower bound on the
// cost, and a queue of them.
package bound

import (
	"container/heap"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/objective"
)

// Box is a part of the domain.
type Box struct {
	r2.Box
	// Lower is a cost below which nothing in the box lies: +Inf if nothing in it has a value.
	Lower float64
	// Depth counts the cuts that made it.
	Depth int
}

// Whole returns the first box, of which nothing is known.
func Whole(domain r2.Box) Box { return Box{Box: domain, Lower: math.Inf(-1)} }

// Halve cuts along x and y in turn, and an interval always along x. It fails when no number lies between the ends of that side.
func (b Box) Halve() (left, right Box, ok bool) {
	b.Depth++
	left, right = b, b
	middle := b.Center()
	if b.Depth%2 == 1 || plane.Flat(b.Box) {
		left.Max.X, right.Min.X = middle.X, middle.X
	} else {
		left.Max.Y, right.Min.Y = middle.Y, middle.Y
	}
	return left, right, left.Box != b.Box && right.Box != b.Box
}

// Tighten raises the bound to the better of the natural and the mean-value form. Unless the cost
// has no value in the box, it also returns a point in it that is worth trying.
func (b Box) Tighten(cost objective.Cost) (tighter Box, try r2.Vec, hasValue bool) {
	value, dx, dy := cost.Enclose(b.Box)
	if value.IsEmpty() {
		b.Lower = math.Inf(1)
		return b, try, false
	}
	w := r2.Vec{X: pivot(b.Min.X, b.Max.X, dx), Y: pivot(b.Min.Y, b.Max.Y, dy)}
	atPivot, _, _ := cost.Enclose(r2.Box{Min: w, Max: w})
	reach := func(slope interval.Interval, lo, hi, from float64) interval.Interval {
		return interval.Mul(slope, interval.Sub(interval.Interval{Lo: lo, Hi: hi}, interval.Point(from)))
	}
	meanValue := interval.Add(atPivot, interval.Add(reach(dx, b.Min.X, b.Max.X, w.X), reach(dy, b.Min.Y, b.Max.Y, w.Y)))
	if b.Lower = max(b.Lower, value.Lo); meanValue.Lo > b.Lower {
		b.Lower = meanValue.Lo
	}
	return b, r2.Vec{X: probe(b.Min.X, b.Max.X, dx), Y: probe(b.Min.Y, b.Max.Y, dy)}, true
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
	if share := slope.Lo / (slope.Lo - slope.Hi); !math.IsNaN(share) && !math.IsInf(share, 0) {
		return min(lo+share*(hi-lo), hi)
	}
	return lo + (hi-lo)/2
}

// probe is where the cost is tried. It is off centre: a textbook surface has its minimum in the
// very middle of its domain, and hitting that by chance would show nothing of the method.
func probe(lo, hi float64, slope interval.Interval) float64 {
	if slope.Lo > 0 || slope.Hi < 0 {
		return pivot(lo, hi, slope)
	}
	return lo + (hi-lo)/(math.Phi+1)
}

// Queue is a heap of boxes: the lowest bound comes first, and of equal bounds the largest box.
type Queue []Box

// Push adds a box.
func (q *Queue) Push(b Box) {
	*q = append(*q, b)
	heap.Fix((*order)(q), len(*q)-1)
}

// Pop removes the first box.
func (q *Queue) Pop() Box {
	first := (*q)[0]
	heap.Pop((*order)(q))
	return first
}

// order is a Queue for container/heap. No box passes through it as an interface, which would allocate.
type order Queue

func (o order) Len() int      { return len(o) }
func (o order) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o order) Less(i, j int) bool {
	return o[i].Lower < o[j].Lower || o[i].Lower == o[j].Lower && o[i].Depth < o[j].Depth
}
func (o *order) Push(b any) { *o = append(*o, b.(Box)) }
func (o *order) Pop() any {
	*o = (*o)[:len(*o)-1]
	return nil
}
