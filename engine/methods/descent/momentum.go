package descent

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Momentum is Polyak's heavy ball (1964).
var Momentum = fullBatchMethod(engine.Method{
	ID: "momentum", Name: msg.T("Momentum"),
	About:        msg.T("Repeats a share of the last move. Zig-zags cancel and steady slopes add up, so it crosses valleys and plateaus that plain descent crawls over."),
	Rule:         `w \leftarrow w - \eta g + \beta (w - w_-)`,
	Symbols:      []engine.Symbol{symbol.W, symbol.G, symbol.Previous},
	Origin:       "B. T. Polyak (1964), Some methods of speeding up the convergence of iteration methods",
	Params:       []*param.Param{etaParam, betaParam},
	AutoDefaults: momentumDefaults,
	Readings:     modeReadings, Charts: modeCharts,
	Layers: []*draw.Layer{draw.Moves},
	Hints:  momentumHints(heavyBallLimit, "2(1+β)/λmax", bestHeavyBall),
	Advice: stability(heavyBallLimit).advice("2(1+β)/λmax"),
	Border: stability(heavyBallLimit).border,
}, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule {
	beta := s.Float("beta")
	return &heavyBall{beta, newModes(s, beta, 0)}
}}, inLongValleys)

// bestHeavyBall gives the settings at which the slowest mode shrinks fastest (Lessard, Recht and Packard,
// "Analysis and design of optimization algorithms via integral quadratic constraints", 2016).
func bestHeavyBall(e surfaces.Eigen) (eta, beta float64) {
	sum := math.Sqrt(e.Max) + math.Sqrt(e.Min)
	rate := (math.Sqrt(e.Max) - math.Sqrt(e.Min)) / sum
	return 4 / (sum * sum), rate * rate
}

func heavyBallLimit(beta float64) float64 { return 2 * (1 + beta) }
