package figure

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"zigzag/surfaces"
	"zigzag/surfaces/msg"
)

// layout says where things go.
type layout struct {
	// sheet is the whole figure. It holds a heading, the legend and the frame; the frame holds the
	// axes and, within them, the data.
	sheet, frame, data vg.Rectangle
	legend             legend
	// axes is nil in a thumbnail, which shows the data alone.
	axes *plot.Plot

	// A point w is drawn at the centre of data, plus scale·stretch·(w − centre).
	centre  r2.Vec
	stretch surfaces.Sym
	scale   float64
}

const margin, headingHeight = 14, 26

func (f *figure) layOut() {
	f.sheet.Max = vg.Point{X: vg.Length(f.Width*72) / vg.Length(f.dpi), Y: vg.Length(f.Height*72) / vg.Length(f.dpi)}
	f.centre, f.stretch = f.View.Box.Center(), surfaces.Identity
	if stretch, ok := f.Problem.Stretch(); ok && f.View.Stretch {
		f.stretch = stretch
	}
	f.fit(f.sheet)
	if f.sheet.Max.X >= 420 && f.sheet.Max.Y >= 280 {
		inner := inset(f.sheet, margin)
		inner.Max.Y -= headingHeight
		f.frame = f.placeLegend(inner)
		f.placeAxes()
	}
	for _, t := range append(f.tracks[:len(f.tracks):len(f.tracks)], f.ghosts...) {
		t.trail = f.thin(t)
	}
}

// fit shows the link's view in a rectangle, and more along one axis, to keep both at one scale.
func (f *figure) fit(data vg.Rectangle) {
	room, view := data.Size(), f.View.Box.Size()
	view = surfaces.Sym{XX: f.stretch.XX, XY: math.Abs(f.stretch.XY), YY: f.stretch.YY}.Apply(view)
	f.data, f.scale = data, min(float64(room.X)/view.X, float64(room.Y)/view.Y)
}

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

// place gives where a point is drawn. A very distant one is pulled in along its ray, so that
// clipping stays exact; one with no direction gives NaN.
func (l *layout) place(w r2.Vec) vg.Point {
	const far = 1e9
	offset := r2.Sub(w, l.centre)
	if reach := max(math.Abs(offset.X), math.Abs(offset.Y)); reach > far/l.scale {
		offset = r2.Scale(far/l.scale, r2.Vec{X: shareOf(offset.X, reach), Y: shareOf(offset.Y, reach)})
	}
	return middle(l.data).Add(point(r2.Scale(l.scale, l.stretch.Apply(offset))))
}

func shareOf(part, whole float64) float64 {
	if math.IsInf(part, 0) {
		return math.Copysign(1, part)
	}
	return part / whole
}

// unplace undoes place.
func (l *layout) unplace(p vg.Point) r2.Vec {
	inverse, _ := l.stretch.Inverse()
	return r2.Add(l.centre, inverse.Apply(r2.Scale(1/l.scale, vec(p.Sub(middle(l.data))))))
}

// sight is the least box of the plane that holds all that is in view.
func (l *layout) sight() r2.Box {
	a, b := r2.Sub(l.unplace(l.data.Max), l.centre), r2.Sub(l.unplace(vg.Point{X: l.data.Min.X, Y: l.data.Max.Y}), l.centre)
	half := r2.Vec{X: max(math.Abs(a.X), math.Abs(b.X)), Y: max(math.Abs(a.Y), math.Abs(b.Y))}
	return r2.Box{Min: r2.Sub(l.centre, half), Max: r2.Add(l.centre, half)}
}

func vec(p vg.Point) r2.Vec   { return r2.Vec{X: float64(p.X), Y: float64(p.Y)} }
func point(v r2.Vec) vg.Point { return vg.Point{X: vg.Length(v.X), Y: vg.Length(v.Y)} }

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func distance(a, b vg.Point) vg.Length { return vg.Length(r2.Norm(vec(b.Sub(a)))) }

// towards is the unit vector from a to b.
func towards(a, b vg.Point) vg.Point { return b.Sub(a).Scale(1 / distance(a, b)) }

func inset(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Add(vg.Point{X: by, Y: by}), Max: r.Max.Sub(vg.Point{X: by, Y: by})}
}

func within(r vg.Rectangle, p vg.Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

func isNumber(p vg.Point) bool {
	return !math.IsNaN(float64(p.X+p.Y)) && !math.IsInf(float64(p.X+p.Y), 0)
}
