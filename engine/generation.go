package engine

import (
	"math"

	"zigzag/surfaces/base/msg"
)

// What the methods with a population record of each generation.
var (
	BestCost        = &Reading{Key: "best", Label: msg.T("best of the generation")}
	MeanCost        = &Reading{Key: "mean", Label: msg.T("mean of the generation")}
	GenerationChart = Chart{ID: "generation", Title: msg.T("Best and mean cost"), Lines: []Line{{Reading: BestCost}, {Reading: MeanCost}}}
)

// RecordGeneration notes the best and the mean of a generation's n costs. The mean is of those that
// have a value, and +Inf if none has. It cannot overflow, and is exact when they are all alike.
func (s *Search) RecordGeneration(n int, costOf func(member int) float64) {
	best, mean, count := math.Inf(1), 0.0, 0.0
	for i := range n {
		if cost := costOf(i); Finite(cost) {
			count++
			mean += cost/count - mean/count
			best = min(best, cost)
		}
	}
	if count == 0 {
		mean = math.Inf(1)
	}
	s.Record(BestCost, best)
	s.Record(MeanCost, mean)
}
