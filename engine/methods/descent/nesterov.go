package descent

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Nesterov is momentum with the gradient taken where the momentum leads (Nesterov, 1983).
var Nesterov = &engine.Method{
	ID: "nesterov", Name: msg.T("Nesterov momentum"),
	About: msg.T("Momentum that looks ahead: it takes the gradient where the last move would carry it, and so brakes before it overshoots."),
	Rule:  `a = w + \beta (w - w_-),\quad w \leftarrow a - \eta g(a)`,
	Kind:  engine.Local, Gradient: true,
	Search:       func(s *engine.Search) { coast(s, true) },
	Params:       []*param.Param{etaParam, betaParam},
	AutoDefaults: suitCoasting,
	Work:         func(param.Values) float64 { return 2 },
	Readings:     modeReadings, Charts: modeCharts,
	Layers: []*draw.Layer{draw.Moves},
	Hints:  coastingHints(nesterovLimit, "2(1+β)/((1+2β)λmax)", bestNesterov),
	Advice: stability(nesterovLimit).advice("2(1+β)/((1+2β)λmax)"),
	Border: stability(nesterovLimit).border,
}

// bestNesterov is the counterpart of bestHeavyBall, from the same paper.
func bestNesterov(e surfaces.Eigen) (eta, beta float64) {
	root := math.Sqrt(3*e.Max/e.Min + 1)
	return 4 / (3*e.Max + e.Min), (root - 2) / (root + 2)
}

func nesterovLimit(beta float64) float64 { return 2 * (1 + beta) / (1 + 2*beta) }
