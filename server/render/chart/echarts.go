package chart

import (
	"context"
	"math"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
)

// Reader holds the language, the colours and the type size that a chart is made for.
type Reader struct {
	Language *lang.Language
	Theme    *style.Theme
	// TypeSize is that of the labels, in CSS pixels. The margins follow it.
	TypeSize int
}

// Make returns the charts of All, for the page.
func Make(ctx context.Context, e *experiment.Experiment, r Reader, yield func() error) ([]protocol.Chart, error) {
	all, err := All(ctx, e, r.Theme, yield)
	made := make([]protocol.Chart, len(all))
	for i := range all {
		made[i] = all[i].build(r)
	}
	return made, err
}

func (c *Lines) build(r Reader) protocol.Chart {
	translate, grey := r.Language.Translate, r.Theme.Colours["grey"]
	em := func(n float64) string { return strconv.Itoa(int(n * float64(r.TypeSize))) }
	labels := &opts.AxisLabel{Color: grey, FontSize: r.TypeSize, HideOverlap: opts.Bool(true)}
	axisLine := &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: grey}}
	names := axisNames{opts.TextStyle{FontSize: r.TypeSize}}
	x := opts.XAxis{
		Name: translate(c.X.Name), NameLocation: "middle", NameGap: 2 * r.TypeSize, MinInterval: 1,
		AxisLabel: labels, AxisLine: axisLine, SplitLine: &opts.SplitLine{Show: opts.Bool(false)},
	}
	y := yAxis{axisNames: names, YAxis: opts.YAxis{
		Name: translate(c.Y.Name), NameLocation: "middle", NameGap: 7 * r.TypeSize / 2, Scale: opts.Bool(true), SplitNumber: 4,
		AxisLabel: labels, AxisLine: axisLine,
		SplitLine: &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: grey, Opacity: opts.Float(GridOpacity)}},
	}}
	x.Type, x.Min, x.Max = c.X.Options()
	y.Type, y.Min, y.Max = c.Y.Options()
	if c.Y.Log {
		// ECharts marks every decade or every tenth. A larger base gives the strides between.
		y.SplitNumber = 5
		span := math.Round(math.Log10(c.Y.Max) - math.Log10(c.Y.Min))
		y.LogBase = math.Pow10(int(max(1, math.Ceil(span/float64(y.SplitNumber)))))
	}

	line := charts.NewLine()
	line.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithGridOpts(opts.Grid{Left: em(4.8), Right: em(1.5), Top: em(1), Bottom: em(3.2)}),
	)
	made := protocol.Chart{ID: c.ID, Title: translate(c.Title), Note: translate(c.Note)}
	for _, curve := range c.Curves {
		curve.AddTo(line, translate(curve.Name))
		if c.Keyed {
			s := curve.Stroke.options()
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

// GridOpacity is that of the grey lines across a chart.
const GridOpacity = 0.15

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

// Options returns the axis's type and ends as ECharts takes them. An end that fits the curves is nil.
func (a Axis) Options() (kind string, least, most any) {
	if a.Choices != nil {
		return "category", nil, nil
	}
	if kind = "value"; a.Log {
		kind = "log"
	}
	if !math.IsInf(a.Min, 0) {
		least = a.Min
	}
	if !math.IsInf(a.Max, 0) {
		most = a.Max
	}
	return kind, least, most
}

// symbols holds the names that ECharts has for the runs' glyphs.
var symbols = map[string]string{"circle": "circle", "square": "rect", "diamond": "diamond", "triangle": "triangle"}

// AddTo adds the curve to a chart of go-echarts.
func (c Curve) AddTo(line *charts.Line, name string, more ...charts.SeriesOpts) {
	data := make([]opts.LineData, len(c.Points))
	for i, p := range c.Points {
		data[i].Value = [2]protocol.Number{protocol.Number(p.X), protocol.Number(p.Y)}
	}
	line.AddSeries(name, data, append([]charts.SeriesOpts{
		charts.WithLineChartOpts(opts.LineChart{Symbol: symbols[c.Glyph], SymbolSize: 2 * GlyphRadius, ShowSymbol: opts.Bool(c.Glyph != "")}),
		charts.WithLineStyleOpts(c.Stroke.options()), charts.WithItemStyleOpts(opts.ItemStyle{Color: c.Stroke.Colour}),
	}, more...)...)
}

func (s Stroke) options() opts.LineStyle {
	line := opts.LineStyle{Color: s.Colour, Width: float32(s.Width), Type: "solid", Opacity: opts.Float(float32(s.Opacity))}
	if s.Dashed {
		line.Type = "dashed"
	}
	return line
}
