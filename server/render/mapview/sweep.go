package mapview

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// sweep draws a heat map over two settings or, over one, a curve on bands that give the verdicts.
func (v *view) sweep(s *maps.Sketch, out *protocol.MapPicture) ([]byte, error) {
	p := &painter{palette: newPalette(v.theme)}
	heat := &class{ramp: p.heat()}
	verdicts := p.verdictClasses()
	measured := func(t maps.Tile) bool { return v.Show.Applies(t.Status()) }
	plane := v.Y.Key != ""
	values := fitScale(s, measured, 0, v.Show.IsCost())
	file, err := p.paint(len(s.Xs), len(s.Ys), func(column, row int) (*class, float64) {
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
		out.Chart = v.frame(out)
	} else {
		out.Chart = v.curve(s, measured, out)
	}
	return file, err
}

// frame gives a heat map its axes and the border of stability.
func (v *view) frame(out *protocol.MapPicture) Chart {
	chart := v.newChart(v.xAxis(&v.X), asY(v.xAxis(&v.Y)))
	var border []opts.LineData
	for _, w := range v.Border() {
		border = append(border, point(w.X, w.Y))
	}
	chart.AddSeries("", border, v.stroke(v.theme.Ink, 2, "dashed"))
	if len(border) > 0 {
		out.Note = msg.Sentences(msg.T("The dashed line is the limit of stability that theory predicts."), v.Problem.TheoryNote()).In(v.words)
	}
	return finish(chart)
}

// curve plots the measure against the one setting, with a line at each value from theory.
func (v *view) curve(s *maps.Sketch, measured func(maps.Tile) bool, out *protocol.MapPicture) Chart {
	var data []opts.LineData
	var ys []float64
	for column, x := range s.Xs {
		if tile := s.At(column, 0); measured(tile) {
			ys = append(ys, float64(tile.Value)+s.Origin)
			data = append(data, point(x, ys[len(ys)-1]))
		} else {
			data = append(data, gap(x))
		}
	}
	height := v.valueAxis(v.Show.Label(), ys)
	height.Scale = opts.Bool(v.Show.IsCost()) // counts start from 0
	chart := v.newChart(v.xAxis(&v.X), asY(height))
	// A run between two that are not measured has no line, so few points are drawn as dots too.
	chart.AddSeries("", data, v.stroke(v.colour, 2, "solid"),
		charts.WithLineChartOpts(opts.LineChart{ShowSymbol: opts.Bool(len(ys) <= 48), Symbol: "circle", SymbolSize: 5}))
	for _, tick := range v.Ticks() {
		out.Ticks = append(out.Ticks, protocol.MapTick{Share: v.X.Share(tick.Value), Label: tick.Label})
	}
	if len(out.Ticks) > 0 {
		out.Note = v.Problem.TheoryNote().In(v.words)
	}
	return finish(chart)
}
