package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
)

// markSet is some marks with what decides their look.
type markSet struct {
	marks []draw.Mark
	// runColour is that of the run that drew them.
	runColour string
	opacity   float64
	labelled  bool
}

func (f *figure) lookOfMark(m draw.Mark, runColour string) (look, style.Role) {
	role := style.Default.Roles[m.Role]
	l := look{f.theme.Colours[role.Colour], role.Opacity, role.Width, role.Dash}
	switch {
	case m.Group > 0:
		l.colour = f.theme.Groups[(m.Group-1)%len(f.theme.Groups)]
	case role.Colour == "run":
		l.colour = runColour
	}
	return l, role
}

// paintMarks draws marks in their order, rasters first, and leaves their labels with the pen.
func (p pen) paintMarks(pr *projection, set markSet) {
	for _, m := range set.marks {
		if l, _ := p.lookOfMark(m, set.runColour); m.Shape == draw.Cells {
			p.paintCells(pr, m, l.faded(set.opacity))
		}
	}
	for _, m := range set.marks {
		l, role := p.lookOfMark(m, set.runColour)
		items := placeItems(pr.along(m.Edge), m)
		if m.Role == draw.Theory && m.Shape == draw.Ellipses { // its dots would be lost in a dense trail
			p.paintItems(m.Shape, items, look{p.theme.Paper, l.opacity * set.opacity, l.width + style.Marks.Halo, nil}, role)
		}
		for step, group := range byOpacity(items, m.Opacity) {
			p.paintItems(m.Shape, group, l.faded(set.opacity*float64(step)/opacitySteps), role)
		}
		if set.labelled && !m.Label.IsZero() && len(items) > 0 {
			p.labels.add(p.labelOf(m, set.runColour, items[0]))
		}
	}
}

func (p pen) labelOf(m draw.Mark, runColour string, item []r2.Vec) label {
	l, role := p.lookOfMark(m, runColour)
	if m.Group > 0 {
		l.colour = style.Blend(l.colour, p.theme.Ink, style.Marks.Label.GroupInk)
	}
	return label{p.translate(m.Label), l.colour, anchorsOf(p.clip, m.Shape, item, role.Radius)}
}

const opacitySteps = 20

// byOpacity groups items of nearly one opacity, so that each group is painted at once.
func byOpacity(items [][]r2.Vec, opacities []float64) (groups [opacitySteps + 1][][]r2.Vec) {
	for i, item := range items {
		step := opacitySteps
		if i < len(opacities) && !(opacities[i] >= 1) {
			step = max(int(math.Ceil(opacities[i]*opacitySteps)), 0)
		}
		if step > 0 && step <= opacitySteps {
			groups[step] = append(groups[step], item)
		}
	}
	return groups
}

// placeItems turns each item of a mark into a point, a line or an outline on the figure.
func placeItems(pr *projection, m draw.Mark) (items [][]r2.Vec) {
	size := m.ItemSize()
	for item := range slices.Chunk(m.At[:len(m.At)/size*size], size) {
		switch m.Shape {
		case draw.Boxes, draw.Cells:
			item = pr.placeAll(corners(r2.Box{Min: item[0], Max: item[1]}))
		case draw.Ellipses:
			item = ellipse(pr, item[0], item[1], item[2])
		case draw.Lines:
			item = endless(pr.place(item[0]), pr.place(item[1]))
		case draw.Corners:
			item = cornerSign(pr.place(item[0]), pr.place(item[1]), pr.place(item[2]))
		default:
			item = pr.placeAll(item)
		}
		items = append(items, item)
	}
	return items
}

func ellipse(pr *projection, centre, u, v r2.Vec) []r2.Vec {
	radius := max(r2.Norm(pr.apply(u)), r2.Norm(pr.apply(v)))
	if math.IsNaN(radius) {
		return nil
	}
	outline := make([]r2.Vec, int(min(16+10*math.Sqrt(radius), 4000)))
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = pr.place(r2.Add(centre, r2.Add(r2.Scale(cos, u), r2.Scale(sin, v))))
	}
	return outline
}

func endless(a, b r2.Vec) []r2.Vec {
	reach := 1 + (1e5+r2.Norm(a))/distance(a, b)
	return []r2.Vec{between(a, b, -reach), between(a, b, reach)}
}

// cornerSign follows the two arms from b, so it looks square only where the angle in the figure is right.
func cornerSign(a, b, c r2.Vec) []r2.Vec {
	s := style.Marks.Corner
	side := min(s.Side, s.Share*distance(a, b), s.Share*distance(b, c))
	if !(side >= s.Least) {
		return nil
	}
	first := moved(b, heading(b, a), side)
	return []r2.Vec{first, moved(first, heading(b, c), side), moved(b, heading(b, c), side)}
}

func isClosed(shape draw.Shape) bool {
	return shape == draw.Area || shape == draw.Boxes || shape == draw.Ellipses
}

func (p pen) paintItems(shape draw.Shape, items [][]r2.Vec, l look, role style.Role) {
	if s := style.Marks.Points; shape == draw.Points {
		if len(items) > s.Many {
			role.Radius, s.Rim = s.ManyScale*role.Radius, 0
		}
		p.glyphs(l, role.Glyph, role.Radius, s.Rim, slices.Concat(items...)...)
		return
	}
	for batch := range slices.Chunk(items, batchSize) {
		switch {
		case shape == draw.Label || shape == draw.Cells:
		case shape == draw.Arrows:
			p.arrows(l, batch...)
		case shape == draw.Corners: // too small to carry a dash
			p.stroke(l.solid(), batch...)
		case isClosed(shape):
			var outlines [][]r2.Vec
			for _, item := range batch {
				if len(item) > 0 {
					outlines = append(outlines, closed(item))
				}
			}
			p.fill(ink(l.colour, l.opacity*role.Fill/role.Opacity), batch...)
			p.stroke(l, outlines...)
		default:
			p.stroke(l, batch...)
		}
	}
}

// entries returns a key's entry for each of the marks that has a name.
func (f *figure) entries(set markSet) (entries []entry) {
	for _, m := range set.marks {
		if len(m.At) > 0 && !m.Name.IsZero() {
			entries = append(entries, entry{name: f.translate(m.Name), sample: func(p pen, box r2.Box) { p.sampleOfMark(m, set.runColour, box) }})
		}
	}
	return entries
}

func (p pen) sampleOfMark(m draw.Mark, runColour string, box r2.Box) {
	l, role := p.lookOfMark(m, runColour)
	if len(m.Opacity) > 0 {
		l = l.faded(min(max(slices.Max(m.Opacity), 0.4), 1))
	}
	shape, item, centre := m.Shape, across(box), box.Center()
	switch shape {
	case draw.Points, draw.Label:
		shape, item = draw.Points, []r2.Vec{centre}
	case draw.Cells:
		p.sampleOfCells(m, l, box)
		return
	case draw.Area, draw.Boxes:
		item = corners(r2.Box{Min: r2.Sub(centre, xy(9, 5)), Max: r2.Add(centre, xy(9, 5))})
	case draw.Ellipses:
		item = canvas.Circle(centre, 7)
	case draw.Corners:
		corner := r2.Add(centre, xy(-5, 5))
		item = cornerSign(r2.Add(corner, xy(40, 0)), corner, r2.Add(corner, xy(0, -40)))
	}
	p.paintItems(shape, [][]r2.Vec{item}, l, role)
}
