package figure

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"zigzag/surfaces"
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

func (l *layout) placeAll(points []r2.Vec) []vg.Point {
	placed := make([]vg.Point, len(points))
	for i, w := range points {
		placed[i] = l.place(w)
	}
	return placed
}
