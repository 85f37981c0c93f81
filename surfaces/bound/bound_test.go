package bound_test

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/bound"
)

func TestNoPointOfABoxIsBelowItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, entry := range surfaces.Library {
		s := entry.Build(param.Defaults(entry.Params))
		box := bound.Whole(s.Domain)
		for range 50 {
			left, right, _ := box.Halve()
			if left.Union(right.Box) != box.Box {
				t.Fatalf("%v and %v are not the halves of %v", left, right, box)
			}
			var try r2.Vec
			box, try, _ = []bound.Box{left, right}[random.IntN(2)].Tighten(s)
			w := r2.Add(box.Min, plane.Times(box.Size(), r2.Vec{X: random.Float64(), Y: random.Float64()}))
			if !box.Contains(try) || min(s.Value(try), s.Value(w)) < box.Lower {
				t.Fatalf("%s: %v holds the costs %v and %v", entry.ID, box, s.Value(try), s.Value(w))
			}
		}
		if cost := s.Value(box.Center()); cost-box.Lower > 1e-4*(1+max(cost, -cost)) {
			t.Errorf("%s: the bound of %v has not closed on %v", entry.ID, box, cost)
		}
	}
}

func TestTheQueueGivesTheLowestBoundAndThenTheLargestBox(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var queue bound.Queue
	for range 200 {
		queue.Push(bound.Box{Lower: float64(random.IntN(9)), Depth: random.IntN(9)})
	}
	for last := queue.Pop(); len(queue) > 0; {
		next := queue.Pop()
		if next.Lower < last.Lower || next.Lower == last.Lower && next.Depth < last.Depth {
			t.Fatalf("%v came after %v", next, last)
		}
		last = next
	}
}
