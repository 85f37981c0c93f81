package figure

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/server/render/chart"
	"zigzag/surfaces/base/msg"
)

func paintChart(p pen) error {
	all, err := chart.All(p.ctx, p.Experiment, p.theme, p.yield)
	if err != nil {
		return err
	}
	var ids []string
	for _, c := range all {
		ids = append(ids, c.ID)
	}
	index := slices.Index(ids, p.View.Stage.ID)
	if p.View.Stage.ID == "" {
		index = 0
	} else if index < 0 {
		return experiment.Refuse("stage", msg.T("This run has no chart “{id}”. It has: {ids}.", "id", msg.Quote(p.View.Stage.ID), "ids", strings.Join(ids, ", ")))
	}
	c, detail := &all[index], p.joined(p.runName(p.View.Focus), p.surfaceName())
	if index == 0 { // the first chart is of all the runs, and they are named as on the plot
		detail = p.joined(p.surfaceName())
		run := 0
		for i, curve := range c.Curves {
			if !curve.Name.IsZero() {
				c.Curves[i].Name, run = p.runName(run), run+1
			}
		}
	}
	room := p.paintTitle(p.room(), titleFont, p.translate(c.Title), detail)
	room = p.paintKey(p.paintCaption(room, p.translate(c.Note)), p.curveEntries(c), below)
	a := p.placeChartAxes(room, c)
	inner := p.within(a.area)
	inner.paintGridLines(&a)
	if at := position(float64(p.View.At), c.X.Log); p.View.At >= 0 && at > a.x.from && at < a.x.to {
		bottom := a.onBottom(a.x.share(at))
		inner.stroke(look{p.theme.Ink, 0.5, 1, nil}, []r2.Vec{bottom, xy(bottom.X, a.area.Min.Y)})
	}
	a.paint(p)
	inner.paintCurves(&a, c)
	return nil
}

// position is where a value lies on an axis: itself, or its logarithm.
func position(value float64, log bool) float64 {
	if log {
		return math.Log10(value)
	}
	return value
}

func (f *figure) placeChartAxes(room r2.Box, c *chart.Lines) axes {
	low, high := c.Extent()
	x, y := f.chartAxis(c.X, 0, 1), f.chartAxis(c.Y, low, high)
	return f.placeAxes(room, func(r2.Box) (axis, axis) { return x, y })
}

// chartAxis fits an axis's open ends to round numbers outside the values from low to high.
func (f *figure) chartAxis(a chart.Axis, low, high float64) axis {
	if low > high {
		low, high = 1, 1
	}
	openLow, openHigh := math.IsInf(a.Min, 0), math.IsInf(a.Max, 0)
	if !openLow {
		low = a.Min
	}
	if !openHigh {
		high = a.Max
	}
	from, to := opened(position(low, a.Log), position(high, a.Log))
	step := roundStep((to - from) / 8)
	if a.Log {
		step = 1
	}
	if openLow {
		from = step * math.Floor(from/step+1e-9)
	}
	if openHigh {
		to = step * math.Ceil(to/step-1e-9)
	}
	return axis{name: f.translate(a.Name), from: from, to: to, log: a.Log, whole: a.Whole, choices: a.Choices}
}

func (p pen) paintGridLines(a *axes) {
	var lines [][]r2.Vec
	for _, t := range a.yTicks {
		at := a.onLeft(t.share)
		lines = append(lines, []r2.Vec{at, xy(a.area.Max.X, at.Y)})
	}
	p.stroke(look{p.grey(), chart.GridOpacity, 1, nil}, lines...)
}

func lookOfStroke(s chart.Stroke) look {
	l := look{s.Colour, s.Opacity, s.Width, nil}
	if s.Dashed { // as ECharts dashes a line
		l.dash = []float64{4 * s.Width, 2 * s.Width}
	}
	return l
}

func (p pen) paintCurves(a *axes, c *chart.Lines) {
	pr := filled(a.area, a.view())
	place := func(points []r2.Vec) []r2.Vec {
		placed := make([]r2.Vec, len(points))
		for i, w := range points {
			placed[i] = pr.place(xy(position(w.X, a.x.log), position(w.Y, a.y.log)))
		}
		return placed
	}
	// A curve may lie along an edge, where rounding must not cut it off.
	p.clip = grown(a.area, 0.01)
	if band := c.Band; band != nil {
		outline := slices.Concat(place(band.Lower), reversed(place(band.Upper))[0])
		p.fill(ink(band.Colour, band.Opacity), outline)
	}
	for _, curve := range c.Curves {
		l, points := lookOfStroke(curve.Stroke), place(curve.Points)
		if p.stroke(l, points); curve.Glyph != "" {
			p.glyphs(l, curve.Glyph, chart.GlyphRadius+0.5, 0, points...)
		}
	}
}

func (f *figure) curveEntries(c *chart.Lines) (entries []entry) {
	for _, curve := range c.Curves {
		if curve.Name.IsZero() {
			continue
		}
		entries = append(entries, entry{name: f.translate(curve.Name), sample: func(p pen, box r2.Box) {
			l := lookOfStroke(curve.Stroke)
			if p.stroke(l, across(grown(box, -l.width/2))); curve.Glyph != "" {
				p.glyphs(l, curve.Glyph, chart.GlyphRadius+0.5, 0, box.Center())
			}
		}})
	}
	return entries
}
