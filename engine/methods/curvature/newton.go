package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Newton is Newton's method, bare or with a line search.
var Newton = &engine.Method{
	ID: "newton", Name: msg.T("Newton’s method"),
	About:   msg.T("Fits a quadratic model and jumps to where the model’s gradient is zero: one step on any quadratic bowl. Without a line search it runs to saddles and maxima just as readily."),
	Rule:    `d = -H^{-1} g,\quad w \leftarrow w + \alpha d`,
	Symbols: []engine.Symbol{symbol.W, symbol.G, symbol.H, symbol.Direction, symbol.Alpha},
	Origin:  "I. Newton (1669); J. Raphson (1690); T. Simpson (1740)",
	Kind:    engine.Local, Gradient: true,
	Search: func(s *engine.Search) {
		if c := (&newton{s: s}); ruleOf(s.Values) == nil {
			runWithoutSearch(s, c, func() (msg.Text, bool) { return c.noStep(), c.singular })
		} else {
			runWithLineSearch(s, c)
		}
	},
	Params:   searchParams(0.9, noSearch),
	Check:    checkSearch,
	Work:     searchWork,
	Readings: []*engine.Reading{alphaReading, leastReading, greatestReading, curvatureReading},
	Layers:   []*draw.Layer{draw.Moves, draw.Models, draw.Probes},
	Advice: func(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		if ruleOf(v) != nil || o.Symptom == verdict.Slow {
			return msg.Text{}
		}
		return msg.T("Bare Newton seeks any stationary point, uphill or down: try a line search, or the trust region.")
	},
}

var (
	leastReading     = &engine.Reading{Key: "lambda_min", Symbol: "λmin", Label: msg.T("least curvature of the model"), On: engine.InPlane}
	greatestReading  = &engine.Reading{Key: "lambda_max", Symbol: "λmax", Label: msg.T("greatest curvature of the model"), On: engine.InPlane}
	curvatureReading = &engine.Reading{Key: "curvature", Symbol: "C″", Label: msg.T("curvature"), On: (*surfaces.Surface).IsCurve}
)

type newton struct {
	s *engine.Search
	h surfaces.Sym
	// singular says that there is no Newton direction, and refused that it was of no use.
	singular, refused bool
}

var noSearch = param.Choice{ID: "none", Label: msg.T("no search")}

// runWithoutSearch takes each whole step, with no guard. Singular says if, and why, the last direction is none.
func runWithoutSearch(s *engine.Search, c directionRule, singular func() (msg.Text, bool)) {
	move := linesearch.NewRay(s)
	p := s.At(s.Start)
	for s.Yield(&p) {
		d := c.direction(&p)
		if why, is := singular(); is {
			s.Stall(why)
			return
		}
		if r2.Add(p.W, d) == p.W {
			s.Stall(msg.T("The Newton step is too small to move the point."))
			return
		}
		move.Reset(&p, d)
		move.FullStep()
		s.Record(alphaReading, 1)
		c.update(move)
		if s.Watched() {
			c.showDirection(move)
			showWholeStep(s, p.W, d, move.To.W)
			c.showResult(move)
		}
		p = move.To.Point
	}
}

func (c *newton) noStep() msg.Text {
	if c.s.OnCurve() {
		return msg.T("The curvature here is zero or has no value, so there is no Newton step.")
	}
	return msg.T("The Hessian is singular here, so there is no Newton step.")
}

func showWholeStep(s *engine.Search, from, d, to r2.Vec) {
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from, to).Labelled(msg.Raw("d")).For("step"))
	s.Explain(msg.Text{}, draw.Eq(`w \leftarrow w + \term{step}{d}`,
		`\begin{aligned}&@ + \term{step}{@}\\ &= @\end{aligned}`, from, d, to))
}

func (c *newton) direction(p *engine.Point) r2.Vec {
	c.h = c.s.Now.Hessian(p.W)
	inverse, ok := c.h.Inverse()
	if c.singular, c.refused = !ok, false; c.singular {
		return downhill(p)
	}
	return inverse.Apply(downhill(p))
}

func (*newton) scaled() bool { return true }

func (c *newton) reset() bool {
	c.refused = !c.singular
	return c.refused
}

func (c *newton) update(*linesearch.Ray) {
	if c.s.Recording() {
		e := c.h.Eigen()
		c.s.Record(leastReading, e.Min)
		c.s.Record(greatestReading, e.Max)
		c.s.Record(curvatureReading, c.h.XX)
	}
}

func (c *newton) showDirection(move *linesearch.Ray) {
	e := c.h.Eigen()
	sentence := msg.T("The quadratic model is a bowl, and d leads to its bottom.")
	direction := draw.Eq(`d = -\term{model}{H}^{-1} g`, `-H^{-1} @ = @`, move.From.Grad, move.D)
	switch {
	case c.singular && c.s.OnCurve():
		sentence = msg.T("The curvature is zero, so this step goes straight downhill instead.")
	case c.singular:
		sentence = msg.T("The Hessian is singular, so this step goes straight downhill instead.")
	case c.refused:
		sentence = msg.T("The Newton direction does not lead downhill, so this step goes along −g instead.")
	case e.Max < 0:
		sentence = msg.T("The quadratic model is a dome, and d leads to its top.")
	case e.Min < 0:
		sentence = msg.T("The quadratic model is a saddle, and d leads to its stationary point.")
	}
	if c.singular || c.refused {
		direction = draw.Eq(`d = -g`, `d = @`, move.D)
	}
	c.s.Explain(sentence, draw.Eq(`\term{model}{H} = \nabla^2 C(w)`, `\term{model}{@}`, c.h), direction)
}

func (c *newton) showResult(move *linesearch.Ray) {
	showModel(c.s, &move.From.Point, c.h, msg.T("quadratic model"))
	showRise(c.s, move)
}

func showRise(s *engine.Search, move *linesearch.Ray) {
	if move.To.Cost-move.From.Cost > 1e-12*math.Abs(move.From.Cost) {
		s.Explain(msg.T("The cost rose from {before} to {after}.", "before", move.From.Cost, "after", move.To.Cost))
	}
}
