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

// drawSeeds draws which seeds found the minimum, and the spread of the runs' costs.
func (v *view) drawSeeds(findings maps.Findings) *Drawing {
	stats := findings.SeedStats
	if findings.Learning != nil {
		return v.drawLearning(stats, findings.Learning)
	}
	out, p := v.newDrawing(len(stats.Ends)), &painter{palette: newPalette(v.theme)}
	found := p.class(p.ramp(1, p.faded(v.theme.Colours["green"], 0.15)), stats.FoundLabel())
	missed := p.class(p.ramp(1, p.faded(v.theme.Colours["red"], 0.7)), msg.T("ended elsewhere"))
	if !stats.Known {
		missed.label = msg.T("run")
	}
	v.paintSeeds(out, p, stats, func(end maps.End) *class {
		if end.Found {
			return found
		}
		return missed
	})
	out.Marks = []draw.Mark{draw.New(draw.Points, draw.Rejected).Named(missed.label), draw.New(draw.Points, draw.Accepted).Named(found.label)}
	for _, end := range stats.Ends {
		mark := &out.Marks[0]
		if end.Found {
			mark = &out.Marks[1]
		}
		mark.At = append(mark.At, v.Problem.Surface.Drawn(end.W))
	}
	out.FoundLabel = found.label.In(v.words)
	out.Key, out.Note, out.Lines = p.key(v.words), stats.Summary().In(v.words), v.band(stats)
	return out
}

// paintSeeds gives a drawing a square for each seed, in reading order, and the places where they ended.
func (v *view) paintSeeds(out *Drawing, p *painter, stats *maps.SeedStats, classOf func(maps.End) *class) {
	columns := 5 * int(math.Ceil(math.Sqrt(float64(v.Size())/8)))
	rows := (v.Size()-1)/columns + 1
	out.Cells = p.paint(v.turn, columns, rows, func(column, row int) (*class, float64) {
		if i := (rows-1-row)*columns + column; i < len(stats.Ends) {
			return classOf(stats.Ends[i]), 0
		}
		return nil, 0
	})
	out.Ends = make([]*protocol.SeedEnd, len(stats.Ends))
	for i, end := range stats.Ends {
		if w := v.Problem.Surface.Drawn(end.W); engine.Finite(w.X + w.Y) {
			out.Ends[i] = &protocol.SeedEnd{W: [2]float32{float32(w.X), float32(w.Y)}, Found: end.Found}
		}
	}
	if seed := int(min(v.Problem.Seed, math.MaxInt32)) - 1; seed >= 0 && seed < v.Size() {
		out.Current = r2.Vec{X: (float64(seed%columns) + 0.5) / float64(columns), Y: 1 - (float64(seed/columns)+0.5)/float64(rows)}
	}
}

// band plots the median cost by evaluations, between its quartiles.
func (v *view) band(stats *maps.SeedStats) *chart.Lines {
	curve := func(costs []float64) (points []r2.Vec) {
		for i, cost := range costs {
			points = append(points, point(stats.Evals[i], cost))
		}
		return points
	}
	lower, upper := stats.Quantile(0.25), stats.Quantile(0.75)
	band := &chart.Band{Lower: curve(lower), Upper: curve(upper), Colour: v.colour, Opacity: 0.22}
	edge := chart.Stroke{Colour: v.colour, Width: 0.5, Opacity: 1}
	return &chart.Lines{
		X:    chart.Axis{Name: msg.T("evaluations"), Max: slices.Max(stats.Evals)},
		Y:    valueAxis(msg.T("cost: median and quartiles"), slices.Concat(lower, upper)),
		Band: band,
		Curves: []chart.Curve{
			{Points: band.Lower, Stroke: edge}, {Points: band.Upper, Stroke: edge},
			{Points: curve(stats.Quantile(0.5)), Stroke: chart.Stroke{Colour: v.colour, Width: 2.5, Opacity: 1}},
		},
	}
}
