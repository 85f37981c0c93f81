package population

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// CMAES is the covariance matrix adaptation evolution strategy, with positive weights and the
// constants of Hansen's tutorial (2016).
var CMAES = &engine.Method{
	ID:    "cmaes",
	Name:  msg.T("CMA-ES"),
	About: msg.T("Samples from an ellipse, moves it to the better half of the samples, and stretches it along the steps that lowered the cost. It learns the shape of a valley without a derivative."),
	Rule:  `w_i \sim N(m,\ \sigma^2\Sigma),\quad m \leftarrow \textstyle\sum_i a_i\,w_{i:\lambda}`,
	Symbols: []engine.Symbol{
		symbol.Of(`m,\ \sigma^2\Sigma`, msg.T("the mean and the covariance of the samples")),
		symbol.Of(`w_{i:\lambda}`, msg.T("the sample that ranks i-th by cost")),
		symbol.Of(`a_i`, msg.T("its weight, which falls with the rank")),
	},
	Origin: "N. Hansen and A. Ostermeier (2001), Completely derandomized self-adaptation in evolution strategies",
	Kind:   engine.Global, Random: engine.Always, Trail: engine.Walk,
	Search: cmaes,
	Params: []*param.Param{
		countParam("lambda", "λ", msg.T("offspring"), msg.T("How many offspring are made in each generation."), 2, 16),
		firstSigma, units.Aspect,
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) { suggestSigma(p, v, 0.125) },
	Steps:        func(*engine.Problem, param.Values) int { return 50 },
	Work:         func(v param.Values) float64 { return 3 * v.Float("lambda") },
	Hints:        sigmaHints,
	Advice:       adviseOnStart,
	Readings:     []*engine.Reading{engine.BestCost, engine.MeanCost, stepSize, longAxis, shortAxis},
	Charts: []engine.Chart{
		{ID: "ellipse", Title: msg.T("Size of the ellipse"), Log: true, Lines: []engine.Line{{Reading: longAxis}, {Reading: shortAxis}}},
		engine.GenerationChart,
	},
	Layers: []*draw.Layer{draw.Population, draw.Moves, draw.Models},
}

var (
	longAxis  = &engine.Reading{Key: "long", Label: msg.T("deviation along the ellipse")}
	shortAxis = &engine.Reading{Key: "short", Label: msg.T("deviation across the ellipse"), On: engine.InPlane}
)

// maxReflectedStep bounds a reflected step in units of the ellipse, so that the
// domain's edge cannot distort its shape.
const maxReflectedStep = math.Sqrt2 + 1

// cmaConstants holds the recombination weights, and the learning rates that follow from them.
type cmaConstants struct {
	weights                         []float64
	muEff                           float64 // μ_eff
	cSigma, damping, cPath, c1, cMu float64
	// expectedNorm is the mean length of a standard normal vector of so many dimensions.
	dimensions, expectedNorm float64
	expectedTeX              string
}

func constantsFor(lambda, variables int) cmaConstants {
	n := float64(variables)
	t := cmaConstants{weights: make([]float64, lambda/2), dimensions: n, expectedNorm: 1.2533141373155003, expectedTeX: `\sqrt{\pi/2}`}
	if variables == 1 {
		t.expectedNorm, t.expectedTeX = math.Sqrt(2/math.Pi), `\sqrt{2/\pi}`
	}
	var sum, squares float64
	for i := range t.weights {
		t.weights[i] = math.Log(float64(lambda+1) / 2 / float64(i+1))
		sum, squares = sum+t.weights[i], squares+t.weights[i]*t.weights[i]
	}
	for i := range t.weights {
		t.weights[i] /= sum
	}
	t.muEff = sum * sum / squares
	t.cSigma = (t.muEff + 2) / (n + t.muEff + 5)
	t.damping = 1 + 2*max(0, math.Sqrt((t.muEff-1)/(n+1))-1) + t.cSigma
	t.cPath = (4 + t.muEff/n) / (n + 4 + 2*t.muEff/n)
	t.c1 = 2 / ((n+1.3)*(n+1.3) + t.muEff)
	t.cMu = min(1-t.c1, 2*(t.muEff-2+1/t.muEff)/((n+2)*(n+2)+t.muEff))
	return t
}

// gaussian is the distribution that offspring are drawn from, with its two evolution paths.
type gaussian struct {
	mean            r2.Vec
	sigma           float64
	shape           surfaces.Sym
	path, sigmaPath r2.Vec
	// scale multiplies each coordinate of a step. Kept apart from shape, it does not count against its precision.
	scale r2.Vec
}

// at returns the point that lies the step y from the mean, in units of σ.
func (g *gaussian) at(y r2.Vec) r2.Vec { return plane.Along(g.mean, g.sigma, plane.Times(g.scale, y)) }

// sample is an offspring, with its step y from the mean in units of σ.
type sample struct {
	member
	y r2.Vec
}

func cmaes(s *engine.Search) {
	start := s.StartInside()
	widest, t := units.LongerSide(s.Problem, s.Values), constantsFor(s.Int("lambda"), s.Variables())
	g := gaussian{mean: start.W, sigma: min(s.Float("sigma"), widest), shape: surfaces.Identity, scale: units.Axes(s.Values)}
	samples := make([]sample, s.Int("lambda"))
	if s.Watched() {
		s.Draw(draw.Models, g.ellipse(draw.Model, nextName(s)))
	}
	for going := s.Yield(&start); going; going = yield(s, samples) {
		axes := g.shape.Eigen()
		if !(axes.Min > 1e-14*axes.Max && axes.Max > 1e-100 && axes.Max < 1e100) || s.K > 1 && g.collapsed(axes) {
			s.Finish(msg.T("The sampling ellipse has shrunk to a point or a line, so there is nothing more to learn."))
			return
		}
		root := axes.Map(math.Sqrt)
		whiten := axes.Map(func(variance float64) float64 { return 1 / math.Sqrt(variance) })
		for i := range samples {
			samples[i] = g.draw(s, root, whiten)
		}
		sortByCost(samples)
		before := g
		if engine.Finite(samples[0].cost) {
			g.adapt(&t, samples, whiten, s.K)
		} else { // nothing to learn from, so search more widely
			g.sigma *= 2
		}
		axes = g.shape.Eigen()
		g.sigma = min(g.sigma, widest/math.Sqrt(axes.Max))
		s.Record(stepSize, g.sigma)
		s.Record(longAxis, g.sigma*math.Sqrt(axes.Max))
		s.Record(shortAxis, g.sigma*math.Sqrt(axes.Min))
		if s.Watched() {
			g.show(s, &before, &t, samples)
		}
	}
}

// collapsed reports whether a step along the longest axis is lost in rounding.
func (g *gaussian) collapsed(axes surfaces.Eigen) bool {
	return g.sigma*math.Sqrt(axes.Max) <= max(1e-15*r2.Norm(plane.Over(g.mean, g.scale)), 1e-150)
}

func (g *gaussian) draw(s *engine.Search, root, whiten surfaces.Sym) sample {
	y := root.Apply(s.Normal())
	proposed := g.at(y)
	w := reflectIntoDomain(s, proposed)
	if w != proposed {
		y = r2.Vec{X: (w.X - g.mean.X) / g.sigma, Y: (w.Y - g.mean.Y) / g.sigma / g.scale.Y}
		if length := r2.Norm(whiten.Apply(y)); length > maxReflectedStep {
			y = r2.Scale(maxReflectedStep/length, y)
			w = s.Nearest(g.at(y))
		}
	}
	return sample{score(s, w), y}
}

// adapt learns from a generation's samples, which are sorted.
func (g *gaussian) adapt(t *cmaConstants, samples []sample, whiten surfaces.Sym, generation int) {
	var step r2.Vec
	var spread surfaces.Sym
	for i, weight := range t.weights {
		step = plane.Along(step, weight, samples[i].y)
		spread = spread.Add(surfaces.Outer(samples[i].y).Scale(weight))
	}
	accumulate := func(path r2.Vec, rate float64, step r2.Vec) r2.Vec {
		return r2.Add(r2.Scale(1-rate, path), r2.Scale(math.Sqrt(rate*(2-rate)*t.muEff), step))
	}
	g.mean = g.at(step)
	g.sigmaPath = accumulate(g.sigmaPath, t.cSigma, whiten.Apply(step))
	length, kept := r2.Norm(g.sigmaPath), 1-t.c1-t.cMu
	// While σ is far too small the path is not updated (Hansen's h_σ = 0), or Σ would grow in place of σ.
	if length/math.Sqrt(1-math.Pow(1-t.cSigma, 2*float64(generation))) >= (1.4+2.0/(t.dimensions+1))*t.expectedNorm {
		step, kept = r2.Vec{}, kept+t.c1*t.cPath*(2-t.cPath)
	}
	g.path = accumulate(g.path, t.cPath, step)
	g.shape = g.shape.Scale(kept).Add(surfaces.Outer(g.path).Scale(t.c1)).Add(spread.Scale(t.cMu))
	g.sigma *= math.Exp(t.cSigma / t.damping * (length/t.expectedNorm - 1))
	if t.dimensions == 1 {
		g.shape.YY = g.shape.XX
	}
}

// ellipse is drawn at two standard deviations, where it holds 86% of the samples.
func (g *gaussian) ellipse(role draw.Role, name msg.Text) draw.Mark {
	axes := g.shape.Eigen()
	return draw.New(draw.Ellipses, role, g.mean,
		r2.Scale(2*g.sigma*math.Sqrt(axes.Max), plane.Times(g.scale, axes.MaxAxis)),
		r2.Scale(2*g.sigma*math.Sqrt(max(axes.Min, 0)), plane.Times(g.scale, axes.MinAxis))).Named(name)
}

func (g *gaussian) show(s *engine.Search, before *gaussian, t *cmaConstants, samples []sample) {
	mu, move := len(t.weights), r2.Sub(g.mean, before.mean)
	s.Draw(draw.Models, before.ellipse(draw.Guide, msg.T("sampled from (2σ)")), g.ellipse(draw.Model, nextName(s)).For("shape"))
	s.Draw(draw.Population, pointsMark(draw.Rejected, msg.T("not selected"), samples[mu:]), pointsMark(draw.Member, msg.T("selected"), samples[:mu]))
	if !engine.Finite(samples[0].cost) {
		s.Explain(msg.T("The cost has no value at any of the samples, so the ellipse widens."), draw.Eq(`\sigma' = 2\sigma`, `@ \to @`, before.sigma, g.sigma))
		return
	}
	drawArrows(s, before.mean, arrow{move, draw.Step, msg.T("move of the mean"), "move"})
	trend := msg.T("Recent moves have partly cancelled each other, so σ shrinks.")
	if r2.Norm(g.sigmaPath) > t.expectedNorm {
		trend = msg.T("Recent moves have pointed the same way, so σ grows.")
	}
	moved := msg.T("The mean moved to a weighted average of the best {mu} of {lambda} samples, and the ellipse turned towards them.", "mu", mu, "lambda", len(samples))
	if s.OnCurve() {
		moved = msg.T("The mean moved to a weighted average of the best {mu} of {lambda} samples.", "mu", mu, "lambda", len(samples))
	}
	s.Explain(msg.Sentences(moved, trend),
		draw.Eq(`m' = m + \term{move}{\textstyle\sum_i a_i (w_{i:\lambda} - m)}`, `@ + @ = @`, before.mean, move, g.mean),
		draw.Eq(`\sigma' = \sigma \exp\tfrac{c_\sigma}{d_\sigma}\left(\tfrac{\|p_\sigma\|}{`+t.expectedTeX+`} - 1\right)`,
			`@\exp\left(@\left(\tfrac{@}{@} - 1\right)\right) \to @`, before.sigma, t.cSigma/t.damping, r2.Norm(g.sigmaPath), t.expectedNorm, g.sigma),
		draw.Eq(`\begin{aligned}\term{shape}{\Sigma'} &= (1 - c_1 - c_\mu)\Sigma\\ &+ c_1\,p\,p^\top + c_\mu \textstyle\sum_i a_i\,y_i y_i^\top\end{aligned}`,
			`\begin{aligned}c_1 &= @,\quad c_\mu = @\\ \Sigma' &= @\end{aligned}`, t.c1, t.cMu, g.shape))
}

func nextName(s *engine.Search) msg.Text {
	if s.OnCurve() {
		return msg.T("next spread")
	}
	return msg.T("next ellipse")
}
