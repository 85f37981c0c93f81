package mapview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/server/render/chart"
	"zigzag/surfaces/base/msg"
)

// drawLearning draws the mean learning curves of all the runs, and a square for each seed.
func (v *view) drawLearning(stats *maps.SeedStats, learning *maps.Learning) *Drawing {
	out, p := v.newDrawing(len(stats.Ends)), &painter{palette: newPalette(v.theme)}
	ended := p.class(p.ramp(1, p.faded(v.colour, 0.55)), msg.T("where a seed ended"))
	lost := p.class(p.verdicts()[engine.Undefined], msg.T("no finite cost"))
	v.paintSeeds(out, p, stats, func(end maps.End) *class {
		if engine.Finite(end.Cost) {
			return ended
		}
		return lost
	})
	out.Marks = []draw.Mark{draw.New(draw.Points, draw.Member).Named(ended.label)}
	for _, end := range stats.Ends {
		out.Marks[0].At = append(out.Marks[0].At, v.Problem.Surface.Drawn(end.W))
	}
	out.Note, out.Lines = learning.Summary().In(v.words), v.learningCurves(learning)
	out.Key = []protocol.MapKeyEntry{}
	for _, curve := range out.Lines.Curves {
		out.Curves = append(out.Curves, protocol.MapCurve{Label: curve.Name.In(v.words), Colour: curve.Stroke.Colour, Dashed: curve.Stroke.Dashed})
	}
	return out
}

// learningCurves plots the cost above the least, where that is known: the level at which a curve
// settles is only a few per cent of the cost itself.
func (v *view) learningCurves(learning *maps.Learning) *chart.Lines {
	name, least := msg.T("mean cost − least cost"), learning.Least
	if math.IsNaN(least) {
		name, least = msg.T("mean cost"), 0
	}
	lines := &chart.Lines{X: chart.Axis{Name: msg.T("evaluations")}}
	var all []float64
	for i := range learning.Curves {
		c := &learning.Curves[i]
		curve := chart.Curve{Name: learning.Name(c), Stroke: chart.Stroke{Colour: v.theme.Runs[c.Run], Width: 2.5, Opacity: 1}}
		for k, cost := range c.Mean {
			excess := cost - least
			if least != 0 && excess <= 1e-9*math.Abs(least) { // a run that has converged: the rest is rounding
				excess = math.NaN()
			}
			curve.Points, all = append(curve.Points, point(c.Evals[k], excess)), append(all, excess)
		}
		lines.Curves, lines.X.Max = append(lines.Curves, curve), max(lines.X.Max, slices.Max(c.Evals))
		if c.Steady != nil && least > 0 {
			level := c.Steady.Misadjustment * least
			lines.Curves, all = append(lines.Curves, chart.Curve{
				Name: msg.T("predicted misadjustment"), Points: []r2.Vec{{Y: level}, {X: slices.Max(c.Evals), Y: level}},
				Stroke: chart.Stroke{Colour: v.theme.Runs[c.Run], Width: 1.5, Opacity: 1, Dashed: true},
			}), append(all, level)
		}
	}
	lines.Y = valueAxis(name, all)
	return lines
}
