package mapview

import (
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"zigzag/server/render/chart"
)

// Chart is a set of ECharts options.
type Chart map[string]any

// margins are the CSS pixels round a chart's plotting area: top, right, bottom, left. The page
// lays a sweep's picture under that area.
func (v *view) margins() [4]int {
	if v.Y.IsChoice() { // its labels are words
		return [4]int{8, 14, 42, 84}
	}
	return [4]int{8, 14, 42, 62}
}

// options turns a map's chart into what the page gives to ECharts.
func (v *view) options(c *chart.Lines) Chart {
	line, x, margins := charts.NewLine(), v.axisOptions(c.X), v.margins()
	line.SetXAxis(x.Data)
	line.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(false)}),
		charts.WithGridOpts(opts.Grid{
			Top: strconv.Itoa(margins[0]), Right: strconv.Itoa(margins[1]), Bottom: strconv.Itoa(margins[2]), Left: strconv.Itoa(margins[3]),
		}),
		charts.WithXAxisOpts(x), charts.WithYAxisOpts(asY(v.axisOptions(c.Y))),
	)
	if band := c.Band; band != nil {
		// Stacked areas go wrong on a logarithmic axis, so the paper is painted back under the lower edge.
		under := func(colour string, opacity float64) charts.SeriesOpts {
			return charts.WithAreaStyleOpts(opts.AreaStyle{Color: colour, Opacity: opts.Float(float32(opacity)), Origin: "start"})
		}
		unseen := chart.Stroke{Colour: band.Colour}
		chart.Curve{Points: band.Upper, Stroke: unseen}.AddTo(line, "", under(band.Colour, band.Opacity))
		chart.Curve{Points: band.Lower, Stroke: unseen}.AddTo(line, "", under(v.theme.Paper, 1))
	}
	for _, curve := range c.Curves {
		curve.AddTo(line, "")
	}
	line.Validate()
	option := line.JSON()
	delete(option, "title") // the page loads no component for these
	delete(option, "toolbox")
	return option
}

func (v *view) axisOptions(a chart.Axis) opts.XAxis {
	axis := opts.XAxis{
		Name: a.Name.In(v.words), NameLocation: "middle", NameGap: 26, Scale: opts.Bool(true),
		SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
		AxisLine:  &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: v.theme.Ink}},
		AxisLabel: &opts.AxisLabel{Show: opts.Bool(true), Color: v.theme.Ink, HideOverlap: opts.Bool(true)},
	}
	axis.Type, axis.Min, axis.Max = a.Options()
	if a.Choices != nil {
		axis.Data, axis.AxisLabel.Interval = a.Choices, "0"
	} else if a.Whole { // its ends lie between two values
		axis.AxisLabel.ShowMinLabel, axis.AxisLabel.ShowMaxLabel = opts.Bool(false), opts.Bool(false)
	}
	return axis
}

func asY(x opts.XAxis) opts.YAxis {
	if x.Type == "category" {
		x.Name = "" // the words need its room
	}
	return opts.YAxis{
		Type: x.Type, Name: x.Name, NameLocation: x.NameLocation, NameGap: 47, Scale: x.Scale, Min: x.Min, Max: x.Max,
		Data: x.Data, SplitLine: x.SplitLine, AxisLine: x.AxisLine, AxisLabel: x.AxisLabel,
	}
}
