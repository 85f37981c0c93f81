package annealing

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

const annealSteps = 2000

// Anneal is simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
var Anneal = &engine.Method{
	ID:    "anneal",
	Name:  msg.T("Simulated annealing"),
	About: msg.T("Tries a random move. It always accepts one that goes downhill, and one that goes uphill with a chance that shrinks as the temperature falls."),
	Rule:  `P(w \to w') = \min\left(1,\ e^{-\Delta C/T}\right)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Proposal, symbol.T,
		symbol.Of(`\Delta C`, msg.T("the change of cost from w to w′")),
		symbol.Of(`P`, msg.T("the chance that the move is accepted")),
	},
	Origin: "S. Kirkpatrick, C. D. Gelatt and M. P. Vecchi (1983), Optimization by simulated annealing",
	Kind:   engine.Global, Random: engine.Always, Trail: engine.Walk,
	Search: anneal,
	Params: []*param.Param{firstTemperature, scheduleParam(geometric), coolingRate, {
		Key: "sigma", Symbol: "σ", Label: msg.T("proposal size"),
		Help:    msg.T("The standard deviation of a proposed move, along each axis."),
		Default: 0.5, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 0.01, Max: 10, Log: true}, Main: true,
	}, units.Aspect},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		suggestSchedule(v, barrierHeight(p), annealSteps)
		units.SuggestAspect(p, v, "sigma")
		v.Suggest("sigma", defaultSigma(p, v))
	},
	Check:    checkRate,
	Steps:    func(*engine.Problem, param.Values) int { return annealSteps },
	Overhead: trialOverhead,
	Hints: func(p *engine.Problem, v param.Values) []engine.Hint {
		return append(scheduleHints(v, barrierHeight(p), annealSteps), units.Hints(p, "sigma", units.Around(defaultSigma(p, v), 20))...)
	},
	Advice:   chainAdvice,
	Readings: trialReadings,
	Charts:   trialCharts,
	Layers:   trialLayers,
}

// trialOverhead is the time of the draws, the schedule and the test of one proposal.
func trialOverhead(param.Values) float64 { return 60 }

func defaultSigma(p *engine.Problem, v param.Values) float64 { return units.MeanSide(p, v) / 14 }

// anneal draws two normals and a uniform for every proposal, needed or not, so that moving a
// slider leaves each step its own random numbers.
func anneal(s *engine.Search) {
	cooling, sigma, axes := scheduleOf(s.Values), s.Float("sigma"), units.Axes(s.Values)
	var trials history
	var visited visitStats
	p := s.StartInside()
	visited.show(s, cooling.at(1))
	for s.Yield(&p) {
		z := plane.Times(axes, s.Normal())
		t := trial{from: p.W, to: plane.Along(p.W, sigma, z), before: p.Cost, t: cooling.at(s.K), r: s.Rand().Float64()}
		if t.decide(s, s.Score); t.accepted {
			p = engine.Point{W: t.to, Cost: t.after}
		}
		trials.record(s, &t)
		if s.Watched() {
			s.Draw(draw.Moves, draw.Ellipse(draw.Model, t.from, sigma, sigma*axes.Y).For("sigma"))
			trials.show(s, cooling.equation(s.K),
				draw.Eq(`\term{proposal}{w'} = w + \term{sigma}{\sigma}`+units.NormalTeX(s.Values),
					`\begin{aligned}w' &= @ + @ @\\ &= @\end{aligned}`, t.from, sigma, z, t.to),
				draw.Eq(`\Delta C = C(w') - C(w)`, `\Delta C = @ - @ = @`, t.after, t.before, t.delta))
		}
		visited.visit(s, p.W, t.t)
	}
}

// chainAdvice adds to a chain's verdict where it ended, if that is far from the best that it saw.
func chainAdvice(p *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
	var elsewhere msg.Text
	if o.Best.Cost < o.Last.Cost && units.Apart(p, o.Best.W, o.Last.W) > 0.1 {
		elsewhere = msg.T("The chain itself ended elsewhere, at {w}, where the cost is {cost}.", "w", o.Last.W, "cost", o.Last.Cost)
	}
	return msg.Sentences(elsewhere, p.MovedStart())
}
