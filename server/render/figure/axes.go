package figure

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// placeAxes settles the axes and the data, each of whose sizes depends on the other's.
func (f *figure) placeAxes() {
	f.axes = plot.New()
	f.axes.BackgroundColor = nil
	grey := paint(f.theme.Colours["grey"], 1)
	for _, a := range []*plot.Axis{&f.axes.X, &f.axes.Y} {
		a.Padding, a.Width, a.Color, a.Tick.Length, a.Tick.LineStyle = 0, 0, grey, 5, vgdraw.LineStyle{Color: grey, Width: 1}
		a.Label.TextStyle = typesetter{}.style(12, grey, 0, 0)
	}
	f.axes.X.Tick.Label = typesetter{}.style(12, grey, text.XCenter, -1.4)
	f.axes.Y.Tick.Label = typesetter{}.style(12, grey, text.XRight, text.YCenter)
	f.fit(f.frame)
	for round := range 4 {
		half := r2.Scale(0.5/f.scale, vec(f.data.Size()))
		x, y := &f.axes.X, &f.axes.Y
		x.Min, x.Max, y.Min, y.Max = f.centre.X-half.X, f.centre.X+half.X, f.centre.Y-half.Y, f.centre.Y+half.Y
		switch {
		case f.stretch != surfaces.Identity: // the sides no longer run along x and y
			x.Tick.Marker, y.Tick.Marker = plot.ConstantTicks{}, plot.ConstantTicks{}
		case round < 2:
			x.Tick.Marker, y.Tick.Marker = ticks(x.Min, x.Max, f.scale, true), ticks(y.Min, y.Max, f.scale, false)
		}
		f.fit(f.axes.DataCanvas(vgdraw.Canvas{Rectangle: f.frame}).Rectangle)
	}
}

// ticks picks round values, far enough from each other and from the ends for their labels.
func ticks(from, to, scale float64, level bool) plot.ConstantTicks {
	gap, clearance := 56.0, 10.0
	digits := int(math.Log10(max(math.Abs(from), math.Abs(to))*scale/gap)) + 2
	if level {
		width := float64(textWidth(tickLabel(from+(to-from)/math.Pi, digits), 12))
		gap, clearance = max(gap, width+24), width/2+4
	}
	power := math.Pow(10, math.Floor(math.Log10(gap/scale)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power*scale >= gap*0.8 {
			step = factor * power
		}
	}
	var marks plot.ConstantTicks
	first := math.Ceil((from + clearance/scale) / step)
	for i := range 100 {
		if value := (first + float64(i)) * step; value <= to-clearance/scale {
			marks = append(marks, plot.Tick{Value: value, Label: tickLabel(value, digits+1)})
		}
	}
	return marks
}

func tickLabel(value float64, digits int) string {
	if digits <= 4 {
		return msg.Number(value)
	}
	label, exponent := msg.Scientific(value, digits)
	if exponent != 0 {
		label += "e" + strconv.Itoa(exponent)
	}
	return strings.ReplaceAll(label, "-", "−")
}
