// Package chart builds the options of the page's charts with go-echarts.
package chart

import (
	"math"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// Reader holds the language, the colours and the type size that a chart is made for.
type Reader struct {
	Language *lang.Language
	Theme    *style.Theme
	// TypeSize is that of the labels, in CSS pixels. The margins follow it.
	TypeSize int
}

// Curve is one line of a chart.
type Curve struct {
	Name   msg.Text
	Points []r2.Vec
	Colour string
	Dashed bool
	// Faint curves are a background to the others.
	Faint bool
	// A predicted curve is a broad pale band, so that it shows even where its measured one lies on it.
	Predicted bool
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
	Keyed   bool
	Curves  []Curve
}

// decades is how far a log axis reaches below the highest starting value: past a float64's digits.
const decades = 18

// Build makes the chart. On a log axis, what is zero or too small to place lies on the bottom edge.
func (c Lines) Build(r Reader) protocol.Chart {
	translate, grey := r.Language.Translate, r.Theme.Colours["grey"]
	em := func(n float64) string { return strconv.Itoa(int(n * float64(r.TypeSize))) }
	labels := &opts.AxisLabel{Color: grey, FontSize: r.TypeSize, HideOverlap: opts.Bool(true)}
	axisLine := &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: grey}}
	names := axisNames{opts.TextStyle{FontSize: r.TypeSize}}
	x := opts.XAxis{
		Name: translate(c.X), NameLocation: "middle", NameGap: 2 * r.TypeSize, Type: "value", Min: 0, Max: max(c.XMax, 1), MinInterval: 1,
		AxisLabel: labels, AxisLine: axisLine, SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
	}
	y := yAxis{axisNames: names, YAxis: opts.YAxis{
		Name: translate(c.Y), NameLocation: "middle", NameGap: 7 * r.TypeSize / 2, Type: "value", Scale: opts.Bool(true), SplitNumber: 4,
		AxisLabel: labels, AxisLine: axisLine,
		SplitLine: &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: grey, Opacity: opts.Float(0.15)}},
	}}
	floor := c.fit(&y)

	line := charts.NewLine()
	line.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithGridOpts(opts.Grid{Left: em(4.8), Right: em(1.5), Top: em(1), Bottom: em(3.2)}),
	)
	made := protocol.Chart{ID: c.ID, Title: translate(c.Title), Note: translate(c.Note)}
	for _, curve := range c.Curves {
		curve.addTo(line, translate(curve.Name), floor)
		if c.Keyed {
			s := curve.stroke()
			stroke := protocol.Stroke{Color: s.Color, Width: s.Width, Type: s.Type, Opacity: *s.Opacity}
			made.Key = append(made.Key, protocol.ChartKeyEntry{Name: translate(curve.Name), Stroke: stroke})
		}
	}
	line.Validate()
	made.Option = line.JSON()
	made.Option["xAxis"], made.Option["yAxis"] = xAxis{x, names}, y
	for _, part := range []string{"title", "toolbox", "legend", "tooltip"} { // the page loads no component for these
		delete(made.Option, part)
	}
	return made
}

// The axes, with the options that go-echarts has no field for.
type (
	axisNames struct {
		NameTextStyle opts.TextStyle `json:"nameTextStyle"`
	}
	xAxis struct {
		opts.XAxis
		axisNames
	}
	yAxis struct {
		opts.YAxis
		axisNames
		LogBase float64 `json:"logBase,omitempty"`
	}
)

// fit sets the vertical axis's range, and returns the least value that it can place.
func (c *Lines) fit(y *yAxis) (floor float64) {
	low, high := extent(c.Curves)
	if c.Ceiling != 0 && high > c.Ceiling {
		high, y.Max = c.Ceiling, c.Ceiling
	}
	if !c.Log || high <= 0 {
		if low >= 0 && high == 1 { // a share, which ECharts would give room to pass 1
			y.Max = 1
		}
		return math.Inf(-1)
	}
	floor = c.logFloor(high)
	top := min(math.Floor(math.Log10(high))+1, 308)
	// ECharts marks every decade or every tenth. A larger base gives the strides between.
	y.SplitNumber = 5
	stride := max(1, math.Ceil((top-math.Log10(floor))/float64(y.SplitNumber)))
	y.Type, y.Min, y.Max, y.LogBase = "log", floor, math.Pow10(int(top)), math.Pow10(int(stride))
	// Values lost in rounding plainly belong on the bottom edge; a zero among ordinary values needs a word.
	if low < floor && floor > 1e-12*high {
		c.Note = msg.Sentences(c.Note, msg.T("Values below {floor}, zero included, lie on the bottom edge.", "floor", floor))
	}
	return floor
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
		data[i].Value = [2]protocol.Number{protocol.Number(p.X), protocol.Number(max(p.Y, floor))}
	}
	dotted := len(data) <= mostDots && !c.Dashed && !c.Faint && !c.Predicted
	line.AddSeries(name, data,
		charts.WithLineChartOpts(opts.LineChart{Symbol: "circle", SymbolSize: 5, ShowSymbol: opts.Bool(dotted)}),
		charts.WithLineStyleOpts(c.stroke()), charts.WithItemStyleOpts(opts.ItemStyle{Color: c.Colour}))
}

func (c Curve) stroke() opts.LineStyle {
	stroke := opts.LineStyle{Color: c.Colour, Width: 2, Type: "solid", Opacity: opts.Float(1)}
	switch {
	case c.Predicted:
		stroke.Width, stroke.Opacity = 8, opts.Float(0.25)
	case c.Faint:
		stroke.Width, stroke.Opacity = 1, opts.Float(0.35)
	case c.Dashed:
		stroke.Type, stroke.Width = "dashed", 1.5
	}
	return stroke
}
