package firstorder

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// Spec is what makes a method first-order.
type Spec struct {
	// NewRule makes the rule for one run. It may record readings for step 0.
	NewRule func(s *engine.Search) Rule
	// DecoupledDecay says that the method declares the setting "decay", and that its rule applies it.
	DecoupledDecay bool
}

var (
	noiseParam = &param.Param{
		Key: "noise", Symbol: "σ", Label: msg.T("gradient noise"), Optional: true,
		Help:    msg.T("The standard deviation of the Gaussian noise that is added to each coordinate of the gradient."),
		Allowed: param.NonNegative, Slider: param.Span{Max: 5},
	}
	decayParam = &param.Param{
		Key: "decay", Symbol: "δ", Label: msg.T("weight decay"), Optional: true,
		Help:    msg.T("Adds this multiple of w to the gradient, which pulls the weights towards the origin."),
		Allowed: param.NonNegative, Slider: param.Span{Max: 1},
	}
)

// New completes a method, which declares the setting "eta", with the loop and with the settings
// that all first-order methods share. A method of the kind Sampled declares Order itself, and takes
// one row a step unless it declares "batch" too.
func New(m engine.Method, spec Spec) *engine.Method {
	d := &declaration{Spec: spec, own: m}
	m.Params = slices.Concat(m.Params, scheduleParams)
	if m.Kind != engine.Sampled {
		m.Params = append(m.Params, BatchParams...)
		m.KindFor = kindFor
	}
	if m.Params = append(m.Params, noiseParam); !spec.DecoupledDecay {
		m.Params = append(m.Params, decayParam)
	}
	m.Gradient, m.Search, m.SearchMany, m.DefaultsForSteps = true, d.run, d.runMany, suggestSchedule
	m.Random, m.Optimality, m.Hints, m.Advice = d.random, d.optimality, d.hints, d.advice
	m.Overhead = d.overhead
	if m.Border != nil {
		m.Border = d.border
	}
	m.Readings = slices.Concat(m.Readings, []*engine.Reading{estimateReading, exactReading, etaReading})
	m.Charts = slices.Concat([]engine.Chart{etaChart, estimateChart}, m.Charts)
	return &m
}

// declaration is a method as its own file declares it.
type declaration struct {
	Spec
	own engine.Method
}

// batch is the number of rows that a step uses; 0 is all.
func (d *declaration) batch(v param.Values) int {
	if d.own.Kind == engine.Sampled {
		return int(v.Or("batch", 1))
	}
	return int(v.Or("batch", 0))
}

func (d *declaration) overhead(v param.Values) float64 {
	if d.own.Kind != engine.Sampled && !v.AnyOptional() {
		return 0
	}
	if isScheduled(v) || v.Float("noise") > 0 {
		return RowWork*v.Or("batch", 0) + 40
	}
	return RowWork * v.Or("batch", 0)
}

func isNoisy(v param.Values) bool { return v.Float("noise") > 0 || v.Or("batch", 0) > 0 }

func kindFor(v param.Values) engine.Kind {
	if v.AnyOptional() && isNoisy(v) {
		return engine.Sampled
	}
	return engine.Local
}

func (d *declaration) random(v param.Values) bool {
	return v.Float("noise") > 0 || d.batch(v) > 0 && OrderIsRandom(v)
}

func (d *declaration) optimality(p *engine.Problem, v param.Values) verdict.Test {
	if !d.DecoupledDecay && !v.AnyOptional() {
		return nil
	}
	switch decay := v.Float("decay"); {
	case decay == 0:
		return nil
	case d.DecoupledDecay:
		return &decoupledDecay{verdict.Minimum{Cost: p.Surface.Cost}, decay}
	default:
		return verdict.WeightDecay(p.Surface.Cost, decay)
	}
}

// decoupledDecay judges by the surface's own minima, since such a method minimises no other cost.
type decoupledDecay struct {
	verdict.Minimum
	decay float64
}

// Unbounded is never true: however far the surface falls, the decay holds the weights within about ±1/δ.
func (t *decoupledDecay) Unbounded(_, _ r2.Vec, _ classify.Scale) bool { return false }

func (t *decoupledDecay) Describe(o *engine.Outcome, usual msg.Text) msg.Text {
	if o.Status == engine.Converged || o.Status == engine.Saddle {
		return usual
	}
	return msg.Sentences(usual, msg.T("The decoupled decay pulls it towards the origin, so it need not rest at the surface’s minimum, and cannot rest beyond ±{limit}.",
		"limit", 1/t.decay))
}

// hints adds to the method's own the spans of the shared settings that have units.
func (d *declaration) hints(p *engine.Problem, v param.Values) []engine.Hint {
	hints := d.own.Hints(p, v)
	span := func(key string, top float64) {
		hints = append(hints, engine.Hint{Key: key, Span: param.Span{Max: param.Round(top, 1)}})
	}
	// The slope a little away from the start sets the scale too, in case the start is a saddle.
	_, atStart := p.Surface.Gradient(p.Start)
	_, nearby := p.Surface.Gradient(plane.Midpoint(p.Start, p.Across(0.7, 0.6)))
	slope := max(r2.Norm(atStart), r2.Norm(nearby))
	if span("noise", slope/2); d.DecoupledDecay {
		span("decay", 10/p.Width())
	} else {
		span("decay", 2*slope/p.Width())
	}
	if scheduleKind(v.Int("schedule")) == exponential {
		hints = append(hints, engine.Hint{Key: "gamma", Span: param.Span{Min: 0.9, Max: 1}})
	}
	return hints
}

// Plain reports whether a run has no schedule, noise or decay, as the theory of its method assumes.
func Plain(v param.Values) bool {
	return !isScheduled(v) && v.Float("noise") == 0 && v.Float("decay") == 0
}

// plain is Plain with no batches either, unless the method always takes them.
func (d *declaration) plain(v param.Values) bool {
	return Plain(v) && (d.own.Kind == engine.Sampled || d.batch(v) == 0)
}

func (d *declaration) border(p *engine.Problem, v param.Values, xKey, yKey string, within r2.Box) []r2.Vec {
	shared := func(key string) bool { return v.Find(key) != nil && v.Find(key).Optional }
	if !d.plain(v) || shared(xKey) || shared(yKey) {
		return nil
	}
	return d.own.Border(p, v, xKey, yKey, within)
}

func (d *declaration) advice(p *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
	unfinished := (o.Symptom == verdict.Slow || o.Symptom == verdict.Overshoots) && d.batch(v) == 0 && v.Float("noise") == 0
	switch c := scheduleOf(v); {
	case unfinished && c.factor(float64(o.Steps)) < 0.01:
		return msg.T("The schedule has cut η to {eta}: try a longer period, or a γ nearer to 1.", "eta", c.at(o.Steps))
	case unfinished && d.DecoupledDecay && v.Float("decay")*max(math.Abs(o.Last.W.X), math.Abs(o.Last.W.Y)) > 0.99:
		return msg.T("The decay holds a weight at its limit: try a smaller decay.")
	case unfinished && plane.Skewed(p.Surface.Domain) && o.Symptom == verdict.Slow:
		return msg.T("One η must serve two axes of very different scales: rescale a weight, or try BFGS.")
	case d.plain(v):
		return d.own.Advice(p, v, o)
	case o.Symptom == verdict.Unstable:
		return msg.T("Try a smaller η.")
	}
	return msg.Text{}
}
