package figure

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"

	"zigzag/engine/draw"
	"zigzag/server/render/style"
)

// lookOfMark gives a mark's look, where run is the colour of the run that drew it.
func (f *figure) lookOfMark(m draw.Mark, run string) (look, style.Role) {
	role := style.Default.Roles[m.Role]
	l := look{f.theme.Colours[role.Colour], role.Opacity, role.Width, role.Dash}
	switch {
	case m.Group > 0:
		l.colour = f.theme.Groups[(m.Group-1)%len(f.theme.Groups)]
	case role.Colour == "run":
		l.colour = run
	}
	return l, role
}

// mark draws a mark, but not its label.
func (p pen) mark(m draw.Mark, run string, opacity float64) {
	l, role := p.lookOfMark(m, run)
	l, role.Fill = l.faded(opacity), role.Fill*opacity
	if len(m.At) == 0 || m.Shape == draw.Label {
		return
	}
	if m.Shape == draw.Cells {
		p.cells(m, l)
		return
	}
	size := m.ItemSize()
	for i := range len(m.At) / size {
		fade := 1.0
		if i < len(m.Opacity) {
			fade = m.Opacity[i]
		}
		p.item(m.Shape, p.placeItem(m, m.At[i*size:][:size]), l.faded(fade), role, role.Fill*fade)
	}
}

// placeItem places an item's points. A box or an ellipse becomes its outline.
func (f *figure) placeItem(m draw.Mark, item []r2.Vec) []vg.Point {
	switch m.Shape {
	case draw.Boxes:
		item = []r2.Vec{item[0], {X: item[1].X, Y: item[0].Y}, item[1], {X: item[0].X, Y: item[1].Y}}
	case draw.Ellipses:
		radius := f.scale * max(r2.Norm(f.stretch.Apply(item[1])), r2.Norm(f.stretch.Apply(item[2])))
		if math.IsNaN(radius) {
			return nil
		}
		outline := make([]r2.Vec, int(min(16+8*math.Sqrt(radius), 4000)))
		for i := range outline {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
			outline[i] = r2.Add(item[0], r2.Add(r2.Scale(cos, item[1]), r2.Scale(sin, item[2])))
		}
		item = outline
	}
	placed := f.placeAll(item)
	size := f.data.Size()
	depth := min(size.X, size.Y) * 0.17
	for i, w := range item {
		switch m.Edge {
		case draw.Bottom:
			placed[i] = vg.Point{X: f.place(r2.Vec{X: w.X, Y: f.centre.Y}).X, Y: f.data.Min.Y + depth*vg.Length(w.Y)}
		case draw.Left:
			placed[i] = vg.Point{X: f.data.Min.X + depth*vg.Length(w.Y), Y: f.place(r2.Vec{X: f.centre.X, Y: w.X}).Y}
		}
	}
	return placed
}

func (p pen) item(shape draw.Shape, at []vg.Point, l look, role style.Role, fill float64) {
	if len(at) == 0 {
		return
	}
	switch shape {
	case draw.Points:
		p.glyph(l, role.Glyph, at[0], role.Radius)
	case draw.Path, draw.Segments:
		p.stroke(l, at)
	case draw.Area, draw.Boxes, draw.Ellipses:
		p.fill(paint(l.colour, fill), at)
		p.stroke(l, closed(at))
	case draw.Lines:
		reach := towards(at[0], at[1]).Scale(distance(at[0], middle(p.data)) + distance(p.data.Min, p.data.Max))
		p.stroke(l, []vg.Point{at[0].Sub(reach), at[0].Add(reach)})
	case draw.Arrows:
		p.arrow(l, at[0], at[1])
	case draw.Corners:
		side := min(9, distance(at[1], at[0])/2.5, distance(at[1], at[2])/2.5)
		a, c := towards(at[1], at[0]).Scale(side), towards(at[1], at[2]).Scale(side)
		if side > 2.5 {
			p.stroke(l.solid(), []vg.Point{at[1].Add(a), at[1].Add(a).Add(c), at[1].Add(c)})
		}
	}
}

// cells lays a raster of opacities over the view, resampled so as to follow a zoom or a stretch.
func (p pen) cells(m draw.Mark, l look) {
	if m.Columns == 0 || len(m.Cells) < m.Columns || len(m.At) < 2 {
		return
	}
	columns, rows := m.Columns, len(m.Cells)/m.Columns
	cell := func(x, y float64) float64 {
		return float64(m.Cells[min(max(int(y), 0), rows-1)*columns+min(max(int(x), 0), columns-1)])
	}
	box, size := r2.Box{Min: m.At[0], Max: m.At[1]}.Canon(), p.data.Size()
	picture := image.NewNRGBA(image.Rect(0, 0, int(size.X/2), int(size.Y/2)))
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	ink := paint(l.colour, 1)
	for j := 0; j < height && p.pace() == nil; j++ {
		for i := range width {
			w := p.unplace(vg.Point{
				X: p.data.Min.X + size.X*(vg.Length(i)+0.5)/vg.Length(width),
				Y: p.data.Max.Y - size.Y*(vg.Length(j)+0.5)/vg.Length(height),
			})
			if ink.A = 0; box.Contains(w) {
				x, u := math.Modf((w.X-box.Min.X)/box.Size().X*float64(columns) + 0.5)
				y, v := math.Modf((w.Y-box.Min.Y)/box.Size().Y*float64(rows) + 0.5)
				ink.A = uint8(l.opacity * ((1-v)*((1-u)*cell(x-1, y-1)+u*cell(x, y-1)) + v*((1-u)*cell(x-1, y)+u*cell(x, y))))
			}
			picture.SetNRGBA(i, j, ink)
		}
	}
	p.canvas.DrawImage(p.data, picture)
}
