package mapview

import (
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/surfaces/base/msg"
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

func (v *view) newChart(x opts.XAxis, y opts.YAxis) *charts.Line {
	chart := charts.NewLine()
	chart.SetXAxis(x.Data)
	margins := v.margins()
	chart.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(false)}),
		charts.WithGridOpts(opts.Grid{
			Top: strconv.Itoa(margins[0]), Right: strconv.Itoa(margins[1]), Bottom: strconv.Itoa(margins[2]), Left: strconv.Itoa(margins[3]),
		}),
		charts.WithXAxisOpts(x), charts.WithYAxisOpts(y),
	)
	return chart
}

func finish(chart *charts.Line) Chart {
	chart.Validate()
	option := chart.JSON()
	delete(option, "title") // the page loads no component for these
	delete(option, "toolbox")
	return option
}

func (v *view) axis(name msg.Text, log bool) opts.XAxis {
	axis := opts.XAxis{
		Type: "value", Name: name.In(v.words), NameLocation: "middle", NameGap: 26, Scale: opts.Bool(true),
		SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
		AxisLine:  &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: v.theme.Ink}},
		AxisLabel: &opts.AxisLabel{Show: opts.Bool(true), Color: v.theme.Ink, HideOverlap: opts.Bool(true)},
	}
	if log {
		axis.Type = "log"
	}
	return axis
}

// xAxis covers exactly the cells of a map's axis.
func (v *view) xAxis(a *maps.Axis) opts.XAxis {
	axis := v.axis(a.Label(), a.Log)
	if a.IsChoice() {
		ids := make([]string, len(a.Values))
		for i, value := range a.Values {
			ids[i] = a.Format(value)
		}
		axis.Type, axis.Data, axis.AxisLabel.Interval = "category", ids, "0"
		return axis
	}
	axis.Min, axis.Max = a.Extent()
	if a.Whole() { // its ends lie between two values
		axis.AxisLabel.ShowMinLabel, axis.AxisLabel.ShowMaxLabel = opts.Bool(false), opts.Bool(false)
	}
	return axis
}

// valueAxis is logarithmic where the values are positive and span a wide range.
func (v *view) valueAxis(name msg.Text, values []float64) opts.XAxis {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !engine.Finite(x) })
	return v.axis(name, len(values) > 0 && slices.Min(values) > 0 && slices.Max(values) > 20*slices.Min(values))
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

func (v *view) stroke(colour string, width float32, dash string) charts.SeriesOpts {
	return func(s *charts.SingleSeries) {
		s.ShowSymbol = opts.Bool(false)
		s.LineStyle = &opts.LineStyle{Color: colour, Width: width, Type: dash}
		s.ItemStyle = &opts.ItemStyle{Color: colour}
	}
}

func point(x, y float64) opts.LineData {
	if !engine.Finite(y) {
		return gap(x)
	}
	return opts.LineData{Value: []any{x, y}}
}

func gap(x float64) opts.LineData { return opts.LineData{Value: []any{x, nil}} }
