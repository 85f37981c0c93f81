package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Nesterov is momentum with the gradient taken where the momentum leads (Nesterov, 1983).
var Nesterov = fullBatchMethod(engine.Method{
	ID: "nesterov", Name: msg.T("Nesterov momentum"),
	About: msg.T("Momentum that looks ahead: it takes the gradient where the last move would carry it, and so brakes before it overshoots."),
	Rule:  `a = w + \beta (w - w_-),\quad w \leftarrow a - \eta g(a)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G, symbol.Previous,
		symbol.Of(`a`, msg.T("the look-ahead point")),
	},
	Origin:       "Yu. Nesterov (1983), A method of solving a convex programming problem with convergence rate O(1/k²)",
	Params:       []*param.Param{etaParam, betaParam},
	AutoDefaults: momentumDefaults,
	Work:         func(param.Values) float64 { return 2 },
	Readings:     modeReadings, Charts: modeCharts,
	Layers: []*draw.Layer{draw.Moves},
	Hints:  momentumHints(nesterovLimit, "2(1+β)/((1+2β)λmax)", bestNesterov),
	Advice: stability(nesterovLimit).advice("2(1+β)/((1+2β)λmax)"),
	Border: stability(nesterovLimit).border,
}, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule {
	beta := s.Float("beta")
	return &nesterov{heavyBall{beta, newModes(s, beta, beta)}}
}}, inLongValleys)

type nesterov struct{ heavyBall }

func (r *nesterov) Ahead(p *firstorder.State) r2.Vec { return r.carried(p) }

func (r *nesterov) Report(s *engine.Search, m *firstorder.Move) { r.report(s, m, true) }

// bestNesterov gives the settings at which the slowest mode shrinks fastest (Lessard, Recht and Packard, 2016).
func bestNesterov(e surfaces.Eigen) (eta, beta float64) {
	root := math.Sqrt(3*e.Max/e.Min + 1)
	return 4 / (3*e.Max + e.Min), (root - 2) / (root + 2)
}

func nesterovLimit(beta float64) float64 { return 2 * (1 + beta) / (1 + 2*beta) }
