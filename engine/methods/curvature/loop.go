// Package curvature holds the methods that search along lines or use second derivatives.
package curvature

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// directionRule chooses the directions of a line-search method.
type directionRule interface {
	// direction returns the direction to take from p.
	direction(p *engine.Point) r2.Vec
	// reset falls back on −g after a direction led nowhere. It reports false if that was −g already.
	reset() bool
	// update learns from the move just made, and records its readings.
	update(move *linesearch.Ray)
	// showDirection draws and explains the direction of that move, and showResult what came of it.
	showDirection(move *linesearch.Ray)
	showResult(move *linesearch.Ray)
}

// searchOptions is what a method asks of its line search.
type searchOptions struct {
	// c2 is the share of the slope that a Wolfe search may leave.
	c2 float64
	// scaled says that a direction other than −g has a natural length, so that α = 1 is tried first.
	scaled bool
}

var alphaReading = &engine.Reading{Key: "alpha", Symbol: "α", Label: msg.T("step length")}

// runWithLineSearch is the loop that all line-search methods share: a direction, then a distance along it.
func runWithLineSearch(s *engine.Search, c directionRule, m searchOptions) {
	rule := ruleOf(s.Values)
	ray := linesearch.NewRay(s)
	ray.C2 = m.c2
	p := &ray.To.Point // each search starts where the last one ended
	s.Move(p, s.Start)
	lastMove := s.Width() / 20
	search := func(from *engine.Point, d r2.Vec) linesearch.Result {
		if !ray.Reset(from, d) {
			return linesearch.Failed
		}
		if ray.Guess = 1; !m.scaled || d == downhill(&ray.From.Point) {
			ray.Guess = lastMove / plane.Taxicab(d, r2.Vec{})
		}
		return ray.Search(rule)
	}
	for s.Yield(p) {
		result := search(p, c.direction(p))
		if from := &ray.From.Point; result == linesearch.Failed && c.reset() {
			result = search(from, downhill(from))
		}
		if result != linesearch.Moved {
			ray.End(result)
			return
		}
		s.Record(alphaReading, ray.Alpha(&ray.To))
		c.update(ray)
		if s.Watched() {
			c.showDirection(ray)
			ray.Explain(rule)
			ray.Show("α", draw.Probe)
			showMove(s, ray)
			c.showResult(ray)
		}
		lastMove = plane.Taxicab(p.W, ray.From.W)
	}
}

func showMove(s *engine.Search, move *linesearch.Ray) {
	from, to := move.From.W, move.To.W
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from, to).Labelled(msg.Raw("αd")).For("step"))
	s.Explain(msg.Text{}, draw.Eq(`w \leftarrow w + \term{step}{\alpha d}`,
		`\begin{aligned}&@ + \term{step}{@ @}\\ &= @\end{aligned}`, from, move.Alpha(&move.To), move.D, to))
}

func downhill(p *engine.Point) r2.Vec { return r2.Scale(-1, p.Grad) }

// searchParam declares the setting "search". Its default is the first of the further choices, if
// there are any, and the exact search otherwise.
func searchParam(extra ...param.Choice) *param.Param {
	p := &param.Param{
		Key: "search", Label: msg.T("line search"), Help: msg.T("How the distance along each direction is chosen."),
		Main: true,
	}
	for _, rule := range linesearch.Rules {
		p.Choices = append(p.Choices, rule.Choice)
	}
	if len(extra) > 0 {
		p.Default = float64(len(p.Choices))
	}
	p.Choices = append(p.Choices, extra...)
	return p
}

// ruleOf returns the chosen line search, or nil if there is to be none.
func ruleOf(v param.Values) *linesearch.Rule {
	if i := v.Int("search"); i < len(linesearch.Rules) {
		return linesearch.Rules[i]
	}
	return nil
}

func searchWork(v param.Values) float64 {
	if rule := ruleOf(v); rule != nil {
		return rule.Work
	}
	return 2
}
