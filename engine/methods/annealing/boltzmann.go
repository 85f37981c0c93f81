package annealing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

const boltzmannSteps = 4000

// Boltzmann is Boltzmann learning: annealing by one sample and one coordinate at a time.
var Boltzmann = &engine.Method{
	ID:    "boltzmann",
	Name:  msg.T("Boltzmann learning"),
	About: msg.T("Anneals one sample and one coordinate at a time, with moves that shrink with the temperature. Each sweep through the samples runs a little colder."),
	Rule:  `w_i' = w_i + N\left(0,\ T^2/2\pi\right)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Proposal, symbol.T,
		symbol.Of(`i`, msg.T("a coordinate")),
		symbol.Of(`N(0,\ v)`, msg.T("a Gaussian draw with mean 0 and variance v")),
	},
	Kind: engine.Global, Variables: 2, Random: engine.Always, Trail: engine.Walk,
	Search: boltzmann,
	Params: []*param.Param{firstTemperature, scheduleParam(logarithmic), coolingRate, moveScale, units.Aspect},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		units.SuggestAspect(p, v, "t0")
		t0, scale := sweepTemperature(p, v)
		if !v.Given("t0") { // a link that gives T₀ but no scale means the plain rule
			v.Suggest("scale", scale)
		}
		suggestSchedule(v, t0, defaultSweeps(p))
	},
	Check:    checkRate,
	Steps:    func(*engine.Problem, param.Values) int { return boltzmannSteps },
	Overhead: trialOverhead,
	Hints: func(p *engine.Problem, v param.Values) []engine.Hint {
		t0, scale := sweepTemperature(p, v)
		return append(scheduleHints(v, t0, defaultSweeps(p)), units.Hints(p, "scale", units.Around(scale, 100))...)
	},
	Advice:   chainAdvice,
	Readings: slices.Concat(trialReadings, []*engine.Reading{sweepNumber, sampleUsed}),
	Charts:   trialCharts,
	Layers:   trialLayers,
}

var (
	sweepNumber = &engine.Reading{Key: "sweep", Symbol: "l", Label: msg.T("sweep")}
	sampleUsed  = &engine.Reading{Key: "sample", Label: msg.T("sample used")}
)

var moveScale = &param.Param{
	Key: "scale", Symbol: "s", Label: msg.T("scale of moves"), Help: msg.T("Multiplies every move, for a cost whose units are far from those of the weights."),
	Default: 1, Auto: true, Optional: true, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 100, Log: true},
}

// sweepTemperature gives the default T₀. It must suit the domain as well as the cost, since T also
// sets the size of a move. Where no T suits both, it suits the cost, and a scale corrects the moves.
func sweepTemperature(p *engine.Problem, v param.Values) (t0, scale float64) {
	height, side := barrierHeight(p), units.MeanSide(p, v)
	if height < side/20 || height > 1e4*side {
		return height / 5, 2.5 * side / height
	}
	return min(max(height, side/10), side/2), 1
}

func defaultSweeps(p *engine.Problem) float64 {
	return max(boltzmannSteps/float64(2*sampleCount(p)), 4)
}

// sampleCount is the number of training rows. A surface without any is its own one sample.
func sampleCount(p *engine.Problem) int {
	if p.Surface.Samples == nil {
		return 1
	}
	return len(p.Surface.Samples.Train)
}

// boltzmannRun is a run of Boltzmann learning, at one sample of one sweep.
type boltzmannRun struct {
	*engine.Search
	cooling    schedule
	sweep, row int
	scale      r2.Vec // of the moves along each axis
	p          engine.Point
	trials     history
	visited    visitStats
}

func boltzmann(s *engine.Search) {
	b := boltzmannRun{Search: s, cooling: scheduleOf(s.Values), p: s.StartInside()}
	b.scale = r2.Scale(s.Float("scale"), units.Axes(s.Values))
	b.visited.perSample = s.Surface.Samples != nil
	b.visited.show(s, b.cooling.at(1))
	order := make([]int, sampleCount(s.Problem))
	for i := range order {
		order[i] = i
	}
	for going := s.Yield(&b.p); going; {
		b.sweep++
		s.Rand().Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for i := 0; going && i < len(order); i++ {
			b.row = order[i]
			going = b.learnSample()
		}
	}
}

// learnSample proposes a move of each coordinate, in random order, and reports whether to go on.
func (b *boltzmannRun) learnSample() bool {
	random, cost := b.Rand(), b.p.Cost
	if b.Now.Samples != nil {
		cost = b.sampleCost(b.p.W)
	}
	first := axis(random.IntN(2))
	for _, along := range [2]axis{first, 1 - first} {
		t := trial{from: b.p.W, before: cost, t: b.cooling.at(b.sweep)}
		z := random.NormFloat64()
		t.to, t.r = along.with(t.from, along.of(t.from)+z*b.moveSigma(along, t.t)), random.Float64()
		if t.decide(b.Search, b.sampleCost); t.accepted {
			cost, b.p = t.after, engine.Point{W: t.to, Cost: t.after}
			if b.Now.Samples != nil {
				b.p.Cost = b.Now.Value(t.to)
			}
		}
		b.report(&t, along, z)
		if !b.Yield(&b.p) {
			return false
		}
		if b.Surface.Drift != nil { // the sample has changed under the chain
			cost, _ = b.Now.Samples.One(b.row, b.p.W)
		}
	}
	return true
}

// moveSigma is the standard deviation of a move, whose variance is T²/2π before it is scaled.
func (b *boltzmannRun) moveSigma(along axis, t float64) float64 {
	return along.of(b.scale) * t / math.Sqrt(2*math.Pi)
}

func (b *boltzmannRun) sampleCost(w r2.Vec) float64 {
	if b.Now.Samples == nil {
		return b.Score(w)
	}
	b.Spend(1)
	cost, _ := b.Now.Samples.One(b.row, w)
	return engine.Worst(cost)
}

func (b *boltzmannRun) report(t *trial, along axis, z float64) {
	b.trials.record(b.Search, t)
	b.Record(sweepNumber, float64(b.sweep))
	if b.Now.Samples != nil {
		b.Record(sampleUsed, float64(b.row))
	}
	if b.Watched() {
		b.show(t, along, z)
	}
	b.visited.visit(b.Search, b.p.W, t.t)
}

func (b *boltzmannRun) show(t *trial, along axis, z float64) {
	i := along.index()
	difference := draw.Eq(`\Delta C = C(w') - C(w)`, `\Delta C = @ - @ = @`, t.after, t.before, t.delta)
	if b.Now.Samples != nil {
		b.Use(b.row)
		difference.Rule = `\Delta C = C_n(w') - C_n(w)`
		b.Explain(msg.T("Sweep {l} tries a move of w{i}, judged by the cost of sample {n} alone.", "l", b.sweep, "i", along.subscript(), "n", b.row))
	} else {
		b.Explain(msg.T("Sweep {l} tries a move of w{i}.", "l", b.sweep, "i", along.subscript()))
	}
	factor := ""
	if along.of(b.scale) != 1 {
		factor = [2]string{`s\,`, `s\,s_2\,`}[along]
	}
	span := along.with(r2.Vec{}, b.moveSigma(along, t.t))
	b.Draw(draw.Moves, draw.New(draw.Segments, draw.Model, r2.Sub(t.from, span), r2.Add(t.from, span)).For("sigma"))
	b.trials.show(b.Search, b.cooling.equation(b.sweep),
		draw.Eq(`\term{proposal}{w_`+i+`'} = w_`+i+` + \term{sigma}{`+factor+`\tfrac{T}{\sqrt{2\pi}}}\,z`, `@ + @\cdot @ = @`,
			along.of(t.from), b.moveSigma(along, t.t), z, along.of(t.to)), difference)
}
