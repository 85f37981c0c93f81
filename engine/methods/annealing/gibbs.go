package annealing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

const gibbsSteps = 120

// Gibbs is annealed Gibbs sampling (Geman and Geman, 1984).
var Gibbs = &engine.Method{
	ID:    "gibbs",
	Name:  msg.T("Gibbs sampling"),
	About: msg.T("Draws one coordinate at a time from its Boltzmann density, holding the other still. As the temperature falls to 0 it becomes coordinate descent."),
	Rule:  `w_i \sim p(w_i \mid w_j) \propto e^{-C(w)/T}`,
	Symbols: []engine.Symbol{
		symbol.C, symbol.T,
		symbol.Of(`p(w_i \mid w_j)`, msg.T("the density of one coordinate, with the other held still")),
	},
	Origin: "S. Geman and D. Geman (1984), Stochastic relaxation, Gibbs distributions, and the Bayesian restoration of images",
	Kind:   engine.Global, Variables: 2, Random: engine.Always, Trail: engine.Walk,
	Search:       gibbs,
	Params:       []*param.Param{firstTemperature, scheduleParam(geometric), coolingRate},
	AutoDefaults: func(p *engine.Problem, v param.Values) { suggestSchedule(v, barrierHeight(p), gibbsSteps) },
	Check:        checkRate,
	Steps:        func(*engine.Problem, param.Values) int { return gibbsSteps },
	Work:         func(param.Values) float64 { return 3 * firstPieces },
	Hints: func(p *engine.Problem, v param.Values) []engine.Hint {
		return scheduleHints(v, barrierHeight(p), gibbsSteps)
	},
	Advice:   chainAdvice,
	Readings: []*engine.Reading{temperature, change, uniformDraw, inverseTemperature},
	Charts:   []engine.Chart{temperatureChart, inverseTemperatureChart},
	Layers:   []*draw.Layer{draw.Moves, sliceLayer, temperatureLayer, visitLayer, densityLayer},
}

var sliceLayer = &draw.Layer{ID: "conditional", Label: msg.T("Density along the slice")}

// gibbsStep is one step of Gibbs sampling.
type gibbsStep struct {
	*conditional
	along    axis
	from, to engine.Point
	r        float64
}

// gibbs inverts the conditional distribution at one uniform draw a step, x first.
func gibbs(s *engine.Search) {
	cooling, box := scheduleOf(s.Values), s.Surface.Domain
	var slice conditional
	var visited visitStats
	p := s.StartInside()
	visited.show(s, cooling.at(1))
	for along := axis(0); s.Yield(&p); along = 1 - along {
		t := cooling.at(s.K)
		slice.fit(func(x float64) float64 { return s.Score(along.with(p.W, x)) }, along.of(box.Min), along.of(box.Max), t)
		step := gibbsStep{conditional: &slice, along: along, from: p, r: s.Rand().Float64()}
		step.sample(s)
		p = step.to
		recordTemperature(s, t)
		s.Record(change, p.Cost-step.from.Cost)
		s.Record(uniformDraw, step.r)
		if s.Watched() {
			step.show(s, cooling.equation(s.K))
		}
		visited.visit(s, p.W, t)
	}
}

func (d *gibbsStep) sample(s *engine.Search) {
	d.to = d.from
	switch least := d.knots[d.lowest]; {
	case !engine.Finite(min(least.cost, d.from.Cost)): // no value anywhere, so all places are alike
		d.to.W = d.along.with(d.from.W, d.along.of(s.Across(d.r, d.r)))
		d.to.Cost = s.Score(d.to.W)
	case !d.frozen():
		w := s.Nearest(d.along.with(d.from.W, d.quantile(d.r)))
		if cost := s.Score(w); engine.Finite(cost) {
			d.to = engine.Point{W: w, Cost: cost}
		}
	case least.cost < d.from.Cost:
		d.to = engine.Point{W: d.along.with(d.from.W, least.x), Cost: least.cost}
	}
}

func (d *gibbsStep) show(s *engine.Search, cooling draw.Equation) {
	i, name, x := "w_"+d.along.index(), d.along.subscript(), d.along.of(d.to.W)
	knots := d.ordered()
	s.Draw(sliceLayer, draw.New(draw.Segments, draw.Guide,
		d.along.with(d.to.W, knots[0].x), d.along.with(d.to.W, knots[len(knots)-1].x)))
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, d.from.W, d.to.W).For("move"))
	arrival := draw.Eq(`w,\ C(w)`, `w = @,\quad C = @`, d.to.W, d.to.Cost)
	least := d.knots[d.lowest].cost
	switch {
	case !engine.Finite(least):
		s.Explain(msg.T("The cost has no value along this slice, so all of it is equally likely."), cooling, arrival)
		return
	case d.frozen():
		s.Explain(msg.T("At this temperature all the probability is at the least point of the slice, so w{i} goes there, as in coordinate descent.", "i", name),
			cooling, draw.Eq(`\term{move}{`+i+`} = \arg\min_{`+i+`} C(w)`, i+` = @`, x), arrival)
	default:
		s.Explain(msg.T("w{i} was drawn afresh from its density along the slice: the uniform draw R = {r} is the share of the probability that lies below {x}.",
			"i", name, "r", d.r, "x", x), cooling,
			draw.Eq(`\term{density}{p(`+i+`)} = e^{-(C - C_{\min})/T}/Z`, `C_{\min} = @,\quad Z = @`, least, d.total),
			draw.Eq(`\textstyle\int^{\term{move}{`+i+`}} p = \term{draw}{R}`, `R = @ \ \Rightarrow\ `+i+` = @`, d.r, x), arrival)
	}
	outline := d.outline(knots)
	// On the plot the density is drawn above its slice, or below it near the domain's edge.
	across, box := 1-d.along, s.Surface.Domain
	height := across.of(box.Size()) / 8
	if across.of(d.to.W)+height > across.of(box.Max) {
		height = -height
	}
	onPlot := draw.New(draw.Area, draw.Density).Named(msg.T("density along the slice")).For("density")
	for _, at := range outline {
		onPlot.At = append(onPlot.At, across.with(d.along.with(d.to.W, at.X), across.of(d.to.W)+height*at.Y))
	}
	s.Draw(sliceLayer, onPlot)
	if s.WantsPanels() {
		s.Panel(d.densityPanel(s, outline))
		s.Panel(d.costPanel(s, knots))
	}
}

// outline traces the density from the axis and back to it, with its peak at 1.
func (d *gibbsStep) outline(knots []knot) []r2.Vec {
	outline := []r2.Vec{{X: knots[0].x}}
	for _, k := range knots {
		outline = append(outline, r2.Vec{X: k.x, Y: acceptProbability(k.cost-d.knots[d.lowest].cost, d.t)})
	}
	return append(outline, r2.Vec{X: knots[len(knots)-1].x})
}

func (d *gibbsStep) densityPanel(s *engine.Search, outline []r2.Vec) draw.Panel {
	x := d.along.of(d.to.W)
	drawn := r2.Vec{X: x, Y: acceptProbability(d.to.Cost-d.knots[d.lowest].cost, d.t)}
	below := draw.New(draw.Area, draw.Density).Named(msg.T("the share R of the area")).For("draw")
	for _, at := range outline {
		if at.X < x {
			below.At = append(below.At, at)
		}
	}
	below.At = append(below.At, drawn, r2.Vec{X: x})
	return draw.Panel{
		ID: "conditional", Title: msg.T("Density along the slice"), X: d.along.name(s.Surface), Y: msg.T("relative density"),
		Box: r2.Box{Min: outline[0], Max: r2.Vec{X: outline[len(outline)-1].X, Y: 1.1}},
		Marks: []draw.Mark{
			below,
			draw.New(draw.Path, draw.Density, outline...).Named(msg.Raw("exp(−C/T)")).For("density"),
			draw.New(draw.Points, draw.Step, drawn).Named(msg.T("the draw")).For("move"),
		},
	}
}

func (d *gibbsStep) costPanel(s *engine.Search, knots []knot) draw.Panel {
	profile := draw.New(draw.Path, draw.Curve)
	least, most := min(d.knots[d.lowest].cost, d.to.Cost), math.Inf(-1)
	for _, k := range knots {
		if !engine.Finite(k.cost) {
			k.cost = math.NaN()
		} else {
			most = max(most, k.cost)
		}
		profile.At = append(profile.At, r2.Vec{X: k.x, Y: k.cost})
	}
	margin := most/20 - least/20
	if margin <= 0 {
		margin = max(1, math.Abs(least)/20)
	}
	return draw.Panel{
		ID: "slice", Title: msg.T("Cost along the slice"), X: d.along.name(s.Surface), Y: msg.T("cost"),
		Box: r2.Box{Min: r2.Vec{X: knots[0].x, Y: least - margin}, Max: r2.Vec{X: knots[len(knots)-1].x, Y: most + margin}},
		Marks: []draw.Mark{
			profile,
			draw.New(draw.Points, draw.Probe, r2.Vec{X: d.along.of(d.from.W), Y: d.from.Cost}).Named(msg.T("before")),
			draw.New(draw.Points, draw.Step, r2.Vec{X: d.along.of(d.to.W), Y: d.to.Cost}).Named(msg.T("the draw")).For("move"),
		},
	}
}
