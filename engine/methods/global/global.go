// Package global holds the searches of the whole domain that need neither a temperature nor a population.
package global

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var (
	bestSoFar = &engine.Reading{Key: "best", Label: msg.T("best so far")}
	bestChart = engine.Chart{ID: "best", Title: msg.T("Best cost so far"), Lines: []engine.Line{{Reading: bestSoFar}}}
)

// yield reports p as the next step, with the best point so far recorded and marked.
func yield(s *engine.Search, p engine.Point) bool {
	s.See(p.W, p.Cost)
	if best := s.SeenFeasible(); engine.Finite(best.Cost) {
		s.Record(bestSoFar, best.Cost)
	}
	s.DrawBest(draw.Moves, "best")
	return s.Yield(&p)
}
