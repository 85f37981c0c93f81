package mapview

import (
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// seeds draws a square for each seed, in reading order, and the spread of the runs' costs.
func (v *view) seeds(stats *maps.SeedStats, out *protocol.MapPicture) ([]byte, error) {
	p := &painter{palette: newPalette(v.theme)}
	found := p.class(p.ramp(1, p.faded(v.theme.Colours["green"], 0.15)), msg.T("found the global minimum"))
	missed := p.class(p.ramp(1, p.faded(v.theme.Colours["red"], 0.7)), msg.T("ended elsewhere"))
	if !stats.Known {
		missed.label = msg.T("run")
	}
	columns := 5 * int(math.Ceil(math.Sqrt(float64(v.Size())/8)))
	rows := (v.Size()-1)/columns + 1
	file, err := p.paint(columns, rows, func(column, row int) (*class, float64) {
		switch i := (rows-1-row)*columns + column; {
		case i >= len(stats.Ends):
			return nil, 0
		case stats.Ends[i].Found:
			return found, 0
		}
		return missed, 0
	})
	for _, end := range stats.Ends {
		if out.Ends = append(out.Ends, nil); engine.Finite(end.W.X + end.W.Y) {
			out.Ends[len(out.Ends)-1] = &protocol.SeedEnd{W: [2]float32{float32(end.W.X), float32(end.W.Y)}, Found: end.Found}
		}
	}
	out.Key, out.Note, out.Chart = p.key(v.words), stats.Summary().In(v.words), v.band(stats)
	return file, err
}

// band plots the median cost by evaluations, between its quartiles.
func (v *view) band(stats *maps.SeedStats) Chart {
	lower, median, upper := stats.Quantile(0.25), stats.Quantile(0.5), stats.Quantile(0.75)
	height := v.valueAxis(msg.T("cost: median and quartiles"), slices.Concat(lower, upper))
	across := v.axis(msg.T("evaluations"), false)
	across.Min, across.Max = 0, slices.Max(stats.Evals)
	chart := v.newChart(across, asY(height))
	series := func(costs []float64) (data []opts.LineData) {
		for i, cost := range costs {
			data = append(data, point(stats.Evals[i], cost))
		}
		return data
	}
	// Stacked areas go wrong on a logarithmic axis, so the paper is painted back under the lower quartile.
	under := func(colour string, opacity float32) charts.SeriesOpts {
		return charts.WithAreaStyleOpts(opts.AreaStyle{Color: colour, Opacity: opts.Float(opacity), Origin: "start"})
	}
	chart.AddSeries("", series(upper), v.stroke(v.colour, 0.5, "solid"), under(v.colour, 0.22))
	chart.AddSeries("", series(lower), v.stroke(v.colour, 0.5, "solid"), under(v.theme.Paper, 1))
	chart.AddSeries("", series(median), v.stroke(v.colour, 2.5, "solid"))
	return finish(chart)
}
