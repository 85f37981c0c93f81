// Package chart builds the options of the page's charts with go-echarts.
package chart

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/lang"
	"zigzag/server/style"
	"zigzag/server/wire"
	"zigzag/surfaces/msg"
)

// Chart is one chart, ready for ECharts.
type Chart struct {
	ID     string         `json:"id"`
	Title  string         `json:"title"`
	Note   string         `json:"note,omitempty"`
	Option map[string]any `json:"option"`
}

// Reader is whom a chart is made for.
type Reader struct {
	Language *lang.Language
	Theme    *style.Theme
}

// Curve is one line of a chart.
type Curve struct {
	Name   msg.Text
	Points []r2.Vec
	Colour string
	Dashed bool
	// Faint curves are a background to the others.
	Faint bool
}

// Lines is a chart of curves, before it is put in a language.
type Lines struct {
	ID          string
	Title, Note msg.Text
	X, Y        msg.Text
	// XMax is where the horizontal axis ends; it starts at 0.
	XMax float64
	Log  bool
	// Ceiling, if not 0, cuts off what lies above, so that one diverging curve cannot flatten the rest.
	Ceiling float64
	Legend  bool
	Curves  []Curve
}

// decades is how far a log axis reaches below the highest starting value: past a float64's digits.
const decades = 18

// Build makes the chart. On a log axis, what is zero or too small to place lies on the bottom edge.
func (c Lines) Build(r Reader) Chart {
	say, grey := r.Language.Say, r.Theme.Colours["grey"]
	labels := &opts.AxisLabel{Color: grey, FontSize: 12, HideOverlap: opts.Bool(true)}
	rule := &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: grey, Opacity: opts.Float(0.15)}}
	axisLine := &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: grey}}
	y := opts.YAxis{Name: say(c.Y), Type: "value", Scale: opts.Bool(true), SplitNumber: 4, AxisLabel: labels, SplitLine: rule, AxisLine: axisLine}

	low, high := extent(c.Curves)
	floor := math.Inf(-1)
	if c.Ceiling != 0 && high > c.Ceiling {
		high, y.Max = c.Ceiling, c.Ceiling
	}
	if c.Log && high > 0 {
		floor = c.logFloor(high)
		y.Type, y.Min, y.Max = "log", floor, math.Pow(10, min(math.Floor(math.Log10(high))+1, 308))
		if low < floor {
			c.Note = msg.Sentences(c.Note, msg.T("Values below {floor}, zero included, lie on the bottom edge.", "floor", floor))
		}
	}

	line := charts.NewLine()
	line.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithGridOpts(opts.Grid{Left: "56", Right: "16", Top: "28", Bottom: map[bool]string{false: "40", true: "64"}[c.Legend]}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(c.Legend), Bottom: "0", ItemWidth: 20, ItemHeight: 2, TextStyle: &opts.TextStyle{Color: r.Theme.Ink}}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(false)}),
		charts.WithXAxisOpts(opts.XAxis{
			Name: say(c.X), NameLocation: "middle", NameGap: 24, Type: "value", Min: 0, Max: max(c.XMax, 1), MinInterval: 1,
			AxisLabel: labels, AxisLine: axisLine, SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
		}),
		charts.WithYAxisOpts(y),
	)
	for _, curve := range c.Curves {
		curve.addTo(line, say(curve.Name), floor)
	}
	line.Validate()
	option := line.JSON()
	delete(option, "title") // the page sets its own heading, and loads no component for these
	delete(option, "toolbox")
	return Chart{c.ID, say(c.Title), say(c.Note), option}
}

func (c Lines) logFloor(high float64) float64 {
	least, start := high, 0.0
	for _, curve := range c.Curves {
		for i, p := range curve.Points {
			if p.Y > 0 {
				least = min(least, p.Y)
			} else {
				least = min(least, high/1000) // room to see it drop
			}
			if i == 0 {
				start = max(start, p.Y)
			}
		}
	}
	power := math.Floor(math.Log10(max(least, min(start, high)*math.Pow10(-decades), 1e-300)))
	return math.Pow10(int(power))
}

func (c Curve) addTo(line *charts.Line, name string, floor float64) {
	const mostDots = 40
	data := make([]opts.LineData, len(c.Points))
	for i, p := range c.Points {
		data[i].Value = [2]wire.Number{wire.Number(p.X), wire.Number(max(p.Y, floor))}
	}
	stroke := opts.LineStyle{Color: c.Colour, Width: 2}
	if c.Dashed {
		stroke.Type, stroke.Width = "dashed", 1.5
	}
	if c.Faint {
		stroke.Width, stroke.Opacity = 1, opts.Float(0.35)
	}
	line.AddSeries(name, data,
		charts.WithLineChartOpts(opts.LineChart{Symbol: "circle", SymbolSize: 5, ShowSymbol: opts.Bool(len(data) <= mostDots && !c.Dashed && !c.Faint)}),
		charts.WithLineStyleOpts(stroke), charts.WithItemStyleOpts(opts.ItemStyle{Color: c.Colour}))
}
