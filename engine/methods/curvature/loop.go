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
	// scaled reports whether a direction other than −g has a natural length, so that α = 1 is tried first.
	scaled() bool
	// reset falls back on −g after a direction led nowhere. It reports false if that was −g already.
	reset() bool
	// update learns from the move just made, and records its readings.
	update(move *linesearch.Ray)
	// showDirection draws and explains the direction of that move, and showResult what came of it.
	showDirection(move *linesearch.Ray)
	showResult(move *linesearch.Ray)
}

var alphaReading = &engine.Reading{Key: "alpha", Symbol: "α", Label: msg.T("step length")}

// runWithLineSearch is the loop that all line-search methods share: a direction, then a distance along it.
func runWithLineSearch(s *engine.Search, c directionRule) {
	rule, scaled := ruleOf(s.Values), c.scaled()
	ray := linesearch.NewRay(s)
	ray.C1, ray.C2 = s.Float("c1"), s.Float("c2")
	p := &ray.To.Point // each search starts where the last one ended
	s.Move(p, s.Start)
	lastMove := s.Width() / 20
	search := func(from *engine.Point, d r2.Vec) linesearch.Result {
		if ray.Guess = 1; !scaled || d == downhill(from) {
			ray.Guess = lastMove / plane.Taxicab(d, r2.Vec{})
		}
		if !ray.Reset(from, d) {
			return linesearch.Failed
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
			ray.Show("α", draw.Probe, rule.Conditions)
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

// searchParams declares the settings "search", "c1" and "c2". The default search is the first of the
// extra choices, if there are any, and the exact search otherwise.
func searchParams(c2 float64, extra ...param.Choice) []*param.Param {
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
	return []*param.Param{
		p,
		linesearch.C1Param(1e-4, param.Condition{Key: p.Key, Is: []string{"wolfe", "backtrack"}}),
		linesearch.C2Param(c2, param.Condition{Key: p.Key, Is: []string{"wolfe"}}),
	}
}

// checkSearch refuses Wolfe conditions that no step may be able to meet.
func checkSearch(v param.Values) error {
	if c1, c2 := v.Float("c1"), v.Float("c2"); v.Choice("search") == "wolfe" && c1 >= c2 {
		return msg.T("Wolfe’s conditions need c₁ below c₂, or no step may meet both: here c₁ = {c1} and c₂ = {c2}.", "c1", c1, "c2", c2)
	}
	return nil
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
