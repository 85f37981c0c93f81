package curvature

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// CG is nonlinear conjugate gradient.
var CG = &engine.Method{
	ID: "cg", Name: msg.T("Conjugate gradient"),
	About: msg.T("Adds a share of the last direction to the downhill one, so that a move does not spoil the one before. With an exact search it solves any quadratic bowl in two steps."),
	Rule:  `d \leftarrow -g_+ + \beta d,\quad w \leftarrow w + \alpha d`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Direction, symbol.Alpha,
		symbol.Of(`g_+`, msg.T("the gradient at the new point")),
		symbol.Of(`\beta`, msg.T("the share of the last direction that is kept")),
	},
	Origin: "M. R. Hestenes and E. Stiefel (1952), Methods of conjugate gradients for solving linear systems; R. Fletcher and C. M. Reeves (1964), Function minimization by conjugate gradients",
	Kind:   engine.Local, Gradient: true,
	Search: func(s *engine.Search) {
		runWithLineSearch(s, &conjugate{s: s, rule: &betaRules[s.Int("rule")], period: s.Int("restart")})
	},
	Params: slices.Concat([]*param.Param{{
		Key: "rule", Label: msg.T("rule for β"), Help: msg.T("The formula for the conjugate-gradient coefficient β. On a quadratic bowl, with an exact search, all four agree."),
		Choices: betaChoices(), Default: 1, Main: true,
	}}, searchParams(0.1), []*param.Param{{
		Key: "restart", Label: msg.T("restart every"), Help: msg.T("Go straight downhill again after this many steps; 0 never does."),
		Allowed: param.Between(0, engine.MaxSteps), Slider: param.Span{Max: 20}, Integer: true,
	}}),
	Check:    checkSearch,
	Work:     searchWork,
	Readings: []*engine.Reading{alphaReading, betaReading, restartReading, conjugacyReading},
	Charts:   []engine.Chart{{ID: "beta", Title: msg.T("Conjugate-gradient coefficient β"), Lines: []engine.Line{{Reading: betaReading}}}},
	Layers:   []*draw.Layer{draw.Moves, draw.Probes},
	Advice: func(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		if o.Symptom != verdict.Slow || v.Int("restart") > 0 {
			return msg.Text{}
		}
		return msg.T("Far from a quadratic, old directions mislead: try a restart every 2 steps, or more steps.")
	},
}

var (
	betaReading      = &engine.Reading{Key: "beta", Symbol: "β", Label: msg.T("conjugate-gradient coefficient")}
	restartReading   = &engine.Reading{Key: "restart", Label: msg.T("restarted")}
	conjugacyReading = &engine.Reading{Key: "conjugacy", Symbol: "dᵀHd₊", Label: msg.T("conjugacy of the last two directions")}
)

// betaRule gives β as a fraction, from the old gradient g and direction d, and the new point p.
type betaRule struct {
	param.Choice
	tex      string
	fraction func(s *engine.Search, g, d r2.Vec, p *engine.Point) (numerator, denominator float64)
}

var betaRules = []betaRule{
	{param.Choice{ID: "fr", Label: msg.T("Fletcher–Reeves")}, `\frac{g_+^\top g_+}{g^\top g}`, fletcherReeves},
	{param.Choice{ID: "pr", Label: msg.T("Polak–Ribière")}, `\frac{g_+^\top (g_+ - g)}{g^\top g}`, polakRibiere},
	{param.Choice{ID: "hs", Label: msg.T("Hestenes–Stiefel")}, `\frac{g_+^\top (g_+ - g)}{d^\top (g_+ - g)}`, hestenesStiefel},
	{param.Choice{ID: "hessian", Label: msg.T("from the Hessian")}, `\frac{g_+^\top H d}{d^\top H d}`, fromHessian},
}

func fletcherReeves(_ *engine.Search, g, _ r2.Vec, p *engine.Point) (numerator, denominator float64) {
	return r2.Norm2(p.Grad), r2.Norm2(g)
}

func polakRibiere(_ *engine.Search, g, _ r2.Vec, p *engine.Point) (numerator, denominator float64) {
	return r2.Dot(p.Grad, r2.Sub(p.Grad, g)), r2.Norm2(g)
}

func hestenesStiefel(_ *engine.Search, g, d r2.Vec, p *engine.Point) (numerator, denominator float64) {
	y := r2.Sub(p.Grad, g)
	return r2.Dot(p.Grad, y), r2.Dot(d, y)
}

func fromHessian(s *engine.Search, _, d r2.Vec, p *engine.Point) (numerator, denominator float64) {
	hd := s.Now.Hessian(p.W).Apply(d)
	return r2.Dot(p.Grad, hd), r2.Dot(d, hd)
}

func betaChoices() []param.Choice {
	choices := make([]param.Choice, len(betaRules))
	for i, rule := range betaRules {
		choices[i] = rule.Choice
	}
	return choices
}

// restart is why a direction is plain −g.
type restart int

const (
	noRestart restart = iota
	firstStep
	onSchedule
	noBeta
	notDownhill
	searchFailed
)

const shownRestarts = 100

type conjugate struct {
	s      *engine.Search
	rule   *betaRule
	period int

	g, d                   r2.Vec // of the previous move
	oldD                   r2.Vec // of the move before the latest, for showing
	numerator, denominator float64
	restart                restart
	restarts               []r2.Vec
}

func (c *conjugate) direction(p *engine.Point) r2.Vec {
	made := c.s.K - 1
	if made == 0 {
		c.restart = firstStep
		return downhill(p)
	}
	c.numerator, c.denominator = c.rule.fraction(c.s, c.g, c.d, p)
	beta := c.numerator / c.denominator
	d := r2.Sub(r2.Scale(beta, c.d), p.Grad)
	switch {
	case c.period > 0 && made%c.period == 0:
		c.restart = onSchedule
	case !engine.Finite(beta):
		c.restart = noBeta
	case r2.Dot(p.Grad, d) > -1e-10*r2.Norm2(p.Grad):
		c.restart = notDownhill
	default:
		c.restart = noRestart
		return d
	}
	return downhill(p)
}

func (*conjugate) scaled() bool { return false }

func (c *conjugate) reset() bool {
	if c.restart != noRestart {
		return false
	}
	c.restart = searchFailed
	return true
}

func (c *conjugate) update(move *linesearch.Ray) {
	c.oldD, c.g, c.d = c.d, move.From.Grad, move.D
	if !c.s.Recording() || c.restart == firstStep {
		return
	}
	beta, restarted := c.numerator/c.denominator, 0.0
	if c.restart != noRestart {
		beta, restarted = 0, 1
		if c.s.Observed() {
			c.restarts = append(c.restarts[max(0, len(c.restarts)-shownRestarts):], move.From.W)
		}
	}
	c.s.Record(betaReading, beta)
	c.s.Record(restartReading, restarted)
	c.s.Record(conjugacyReading, c.s.Now.Hessian(move.From.W).Form(c.oldD, c.d))
}

func (c *conjugate) showDirection(move *linesearch.Ray) {
	s, from := c.s, &move.From
	if len(c.restarts) > 0 {
		s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, c.restarts...).Named(msg.T("restart along −g")))
	}
	if c.restart != noRestart {
		s.Explain(c.whyRestart(), draw.Eq(`d = -g`, `d = @`, c.d))
		return
	}
	// Both parts are drawn times α, so that they add up to the move.
	beta := c.numerator / c.denominator
	afterGradient := r2.Sub(from.W, r2.Scale(move.Alpha(&move.To), from.Grad))
	s.Draw(draw.Moves,
		draw.New(draw.Arrows, draw.Gradient, from.W, afterGradient).Labelled(msg.Raw("−g")).Named(msg.T("downhill, times α")).For("gradient"),
		draw.New(draw.Arrows, draw.Memory, afterGradient, move.To.W).Labelled(msg.Raw("βd")).Named(msg.T("share of the last direction, times α")).For("memory"))
	s.Explain(msg.T("The new direction is downhill plus {beta} times the last one.", "beta", beta),
		draw.Eq(`\beta = `+c.rule.tex, `\frac{@}{@} = @`, c.numerator, c.denominator, beta),
		draw.Eq(`d_+ = \term{gradient}{-g_+} + \term{memory}{\beta d}`,
			`\begin{aligned}&\term{gradient}{@} + \term{memory}{@ @}\\ &= @\end{aligned}`, downhill(&from.Point), beta, c.oldD, c.d))
}

func (c *conjugate) showResult(move *linesearch.Ray) {
	if c.restart != noRestart {
		return
	}
	s, h := c.s, c.s.Now.Hessian(move.From.W)
	conjugacy := h.Form(c.oldD, c.d)
	if math.Abs(conjugacy) <= 1e-6*math.Sqrt(math.Abs(h.Form(c.oldD, c.oldD)*h.Form(c.d, c.d))) {
		s.Explain(msg.T("This direction is conjugate to the last."), draw.Eq(`d^\top H d_+ = 0`, `@ \approx 0`, conjugacy))
	} else {
		s.Explain(msg.Text{}, draw.Eq(`d^\top H d_+`, `@ \ne 0`, conjugacy))
	}
}

func (c *conjugate) whyRestart() msg.Text {
	switch c.restart {
	case onSchedule:
		return msg.T("It is time for a restart, so the direction is straight downhill.")
	case noBeta:
		return msg.T("β has no finite value here, so the method restarts straight downhill.")
	case notDownhill:
		return msg.T("With β = {beta} the direction would not lead downhill, so the method restarts along −g.", "beta", c.numerator/c.denominator)
	case searchFailed:
		return msg.T("The conjugate direction led to no lower point, so the method restarts straight downhill.")
	}
	return msg.T("The first direction is straight downhill.")
}
