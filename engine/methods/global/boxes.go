package global

import (
	"cmp"
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/bound"
)

// mostBoxes is how many live boxes are drawn, and how many pruned ones. The largest go first.
const mostBoxes = 600

func showBoxes(s *engine.Search, boxes bound.Queue, best engine.Point, lower float64) {
	live := draw.New(draw.Boxes, draw.Member).Named(msg.T("boxes that may hold the minimum")).For("lower")
	pruned := draw.New(draw.Boxes, draw.Discarded).Named(msg.T("pruned boxes"))
	count := map[*draw.Mark]int{}
	for _, c := range slices.SortedStableFunc(slices.Values(boxes), func(a, b bound.Box) int { return cmp.Compare(a.Depth, b.Depth) }) {
		mark := &live
		if isPruned(s, c) {
			mark = &pruned
		}
		if count[mark]++; count[mark] <= mostBoxes {
			mark.At = append(mark.At, c.Min, c.Max)
		}
	}
	s.Draw(boxesLayer, pruned, live)
	s.DrawBest(draw.Moves, "upper")
	s.Explain(msg.T("Boxes live: {live}; pruned: {pruned}.", "live", count[&live], "pruned", count[&pruned]),
		draw.Eq(`\term{upper}{U} = C(w^*)`, `w^* = @,\quad U = @`, best.W, best.Cost),
		draw.Eq(`\term{lower}{L} = \min_B \underline{C}(B)`, `L = @`, lower),
		draw.Eq(`U - L`, `@ - @ = @`, best.Cost, lower, best.Cost-lower))
	if max(count[&live], count[&pruned]) > mostBoxes {
		s.Explain(msg.T("The smallest boxes are not drawn."))
	}
}

func isPruned(s *engine.Search, c bound.Box) bool {
	return math.IsInf(c.Lower, 1) || c.Lower > s.SeenFeasible().Cost
}

func showSplit(s *engine.Search, left, right bound.Box) {
	s.Draw(draw.Moves, draw.New(draw.Boxes, draw.Active, left.Min, left.Max, right.Min, right.Max).Named(msg.T("the box just halved")).For("halves"))
	sentence := msg.T("The box with the lowest bound was halved. Either half may hold the minimum.")
	switch {
	case isPruned(s, left) && isPruned(s, right):
		sentence = msg.T("The box with the lowest bound was halved. Both halves are pruned: nothing in them can beat the best so far.")
	case isPruned(s, left) || isPruned(s, right):
		sentence = msg.T("The box with the lowest bound was halved. One half is pruned: nothing in it can beat the best so far.")
	}
	s.Explain(sentence, draw.Eq(`\term{halves}{\underline{C}(B_1),\ \underline{C}(B_2)}`, `@,\quad @`, left.Lower, right.Lower))
}
