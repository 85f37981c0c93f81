package mapview

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/server/render/chart"
	"zigzag/surfaces/base/msg"
)

// sweep draws a heat map over two settings or, over one, a curve on bands that give the verdicts.
func (v *view) sweep(s *maps.Sketch, out *Drawing) {
	p := &painter{palette: newPalette(v.theme)}
	heat := &class{ramp: p.heat()}
	verdicts := p.verdictClasses()
	measured := func(t maps.Tile) bool { return v.Show.Applies(t.Status()) }
	plane := v.Y.Key != ""
	values := fitScale(s, measured, 0, v.Show.IsCost())
	out.Cells = p.paint(v.turn, len(s.Xs), len(s.Ys), func(column, row int) (*class, float64) {
		tile := s.At(column, row)
		if plane && measured(tile) {
			return heat, values.share(tile.Value)
		}
		return verdicts[tile.Status()], 0
	})
	p.classes = append([]*class{heat}, p.classes...)
	if heat.label = verdicts[engine.Converged].label; v.Show.IsCost() {
		heat.label = msg.T("ended with a cost")
	}
	out.Key = p.key(v.words)
	for _, choice := range maps.Measures.Choices {
		out.Measures = append(out.Measures, protocol.Choice{ID: choice.ID, Label: choice.Label.In(v.words)})
	}

	if plane {
		out.Legend = values.legend(p.swatch(heat.ramp), v.Show.Label(), s.Origin, v.words)
		out.Lines, out.Current.Y = v.heatMapChart(out), shareOfSetting(&v.Y)
	} else {
		out.Lines, out.Current.Y = v.curveChart(s, measured, out), 0
	}
	out.Current.X = shareOfSetting(&v.X)
}

// heatMapChart gives a heat map its axes and the border of stability.
func (v *view) heatMapChart(out *Drawing) *chart.Lines {
	border := chart.Curve{Stroke: chart.Stroke{Colour: v.theme.Ink, Width: 2, Opacity: 1, Dashed: true}}
	for _, w := range v.Border() {
		border.Points = append(border.Points, point(w.X, w.Y))
	}
	if len(border.Points) > 0 {
		out.Note = msg.Sentences(msg.T("The dashed line is the limit of stability that theory predicts."), v.Problem.TheoryNote()).In(v.words)
	}
	return &chart.Lines{X: settingAxis(&v.X), Y: settingAxis(&v.Y), Curves: []chart.Curve{border}}
}

// curveChart plots the measure against the one setting, with a line at each value from theory.
func (v *view) curveChart(s *maps.Sketch, measured func(maps.Tile) bool, out *Drawing) *chart.Lines {
	curve := chart.Curve{Stroke: chart.Solid(v.colour)}
	var ys []float64
	for column, x := range s.Xs {
		y := math.NaN()
		if tile := s.At(column, 0); measured(tile) {
			y = float64(tile.Value) + s.Origin
			ys = append(ys, y)
		}
		curve.Points = append(curve.Points, point(x, y))
	}
	// A run between two that are not measured has no line, so few points are drawn as dots too.
	if len(ys) <= 48 {
		curve.Glyph = "circle"
	}
	height := valueAxis(v.Show.Label(), ys)
	if !v.Show.IsCost() && !height.Log { // counts start from 0
		height.Min = 0
	}
	for _, tick := range v.Ticks() {
		out.Ticks = append(out.Ticks, protocol.MapTick{Share: v.X.Share(tick.Value), Label: tick.Label})
	}
	if len(out.Ticks) > 0 {
		out.Note = v.Problem.TheoryNote().In(v.words)
	}
	return &chart.Lines{X: settingAxis(&v.X), Y: height, Curves: []chart.Curve{curve}}
}

// shareOfSetting says how far along an axis's cells the run's own setting lies.
func shareOfSetting(a *maps.Axis) float64 {
	if low, high := a.Extent(); a.Whole() {
		return (a.Current - low) / (high - low)
	}
	return a.Share(a.Current)
}
