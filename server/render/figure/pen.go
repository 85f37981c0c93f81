package figure

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// pen draws a figure on a canvas, inside a box.
type pen struct {
	*figure
	canvas canvas.Canvas
	clip   r2.Box
	// labels, unless nil, is told where lines and glyphs are drawn, so that its words can keep off them.
	labels *labeller
}

func (f *figure) penOn(c canvas.Canvas) pen { return pen{figure: f, canvas: c, clip: f.sheet} }

// within returns a pen that clips to another box.
func (p pen) within(clip r2.Box) pen {
	p.clip = clip
	return p
}

// look is how something is drawn.
type look struct {
	colour  string
	opacity float64
	width   float64
	dash    []float64
}

func (l look) faded(by float64) look {
	l.opacity *= by
	return l
}

func (l look) solid() look {
	l.dash = nil
	return l
}

// ink gives a colour of the style's table an opacity.
func ink(hex string, opacity float64) color.NRGBA {
	c := style.RGB(hex)
	c.A = uint8(255*min(max(opacity, 0), 1) + 0.5)
	return c
}

func (f *figure) grey() string { return f.theme.Colours["grey"] }

// batchSize is how many items are painted as one shape, as on the page. Translucent items darken
// one another only across batches.
const batchSize = 16

// stroke draws polylines. A point that is no number lifts the pen.
func (p pen) stroke(l look, lines ...[]r2.Vec) {
	// The rasterizer's time grows with the square of a shape's crossings.
	const mostPoints = 512
	if l.width == 0 {
		return
	}
	var shape [][]r2.Vec
	points := 0
	flush := func() {
		if len(shape) > 0 && l.opacity > 0 && p.yield() == nil {
			p.canvas.Stroke(canvas.Pen{Ink: ink(l.colour, l.opacity), Width: l.width, Dash: l.dash}, shape...)
		}
		shape, points = nil, 0
	}
	for _, line := range clipLines(p.clip, lines...) {
		p.labels.avoidLine(line)
		for ; len(line) > 1; line = line[min(mostPoints, len(line))-1:] {
			shape = append(shape, line[:min(mostPoints, len(line))])
			if points += len(line); points >= mostPoints {
				flush()
			}
		}
	}
	flush()
}

// fill paints polygons as one shape, by the non-zero rule.
func (p pen) fill(c color.NRGBA, polygons ...[]r2.Vec) {
	var shape [][]r2.Vec
	for _, polygon := range polygons {
		if polygon = clipPolygon(p.clip, polygon); len(polygon) >= 3 {
			shape = append(shape, polygon)
		}
	}
	if len(shape) > 0 && c.A > 0 && p.yield() == nil {
		p.canvas.Fill(c, shape...)
	}
}

// glyphs draws a glyph, whole, at each point that is in view. A filled one has a rim of paper.
func (p pen) glyphs(l look, name string, radius, rim float64, points ...r2.Vec) {
	glyph, view := style.Marks.Glyphs[name], grown(p.clip, 0.01)
	points = slices.DeleteFunc(slices.Clone(points), func(at r2.Vec) bool { return !inside(view, at) })
	for _, at := range points {
		p.labels.avoidSpot(at, radius)
	}
	p.clip, p.labels = grown(p.sheet, 4*radius), nil
	for batch := range slices.Chunk(points, batchSize) {
		if !glyph.Open && glyph.Corners == 0 {
			if rim > 0 {
				p.discs(ink(p.theme.Paper, l.opacity), radius+rim, batch)
			}
			p.discs(ink(l.colour, l.opacity), radius, batch)
			continue
		}
		var lines [][]r2.Vec
		for _, at := range batch {
			lines = append(lines, glyphLines(glyph, at, radius)...)
		}
		if glyph.Open {
			p.stroke(l.solid(), lines...)
			continue
		}
		if rim > 0 {
			p.stroke(look{p.theme.Paper, l.opacity, 2 * rim, nil}, lines...)
		}
		p.fill(ink(l.colour, l.opacity), lines...)
	}
}

func (p pen) discs(c color.NRGBA, radius float64, centres []r2.Vec) {
	if p.yield() == nil {
		p.canvas.Discs(c, radius, centres...)
	}
}

func glyphLines(g style.Glyph, at r2.Vec, radius float64) [][]r2.Vec {
	if g.Corners == 0 {
		return [][]r2.Vec{closed(canvas.Circle(at, radius))}
	}
	tips := make([]r2.Vec, g.Corners)
	for i := range tips {
		tips[i] = moved(at, 2*math.Pi*(float64(i)/float64(g.Corners)+g.Turn-0.25), radius*g.Radii[i%len(g.Radii)])
	}
	if g.Open {
		return [][]r2.Vec{{tips[0], tips[2]}, {tips[1], tips[3]}}
	}
	return [][]r2.Vec{closed(tips)}
}

// arrows draws arrows from tail to tip. A head shrinks to fit a short one.
func (p pen) arrows(l look, arrows ...[]r2.Vec) {
	s := style.Marks.Arrow
	var shafts, heads [][]r2.Vec
	for _, arrow := range arrows {
		tail, tip := arrow[0], arrow[1]
		if length, angle := distance(tail, tip), heading(tail, tip); length >= s.Least {
			head := min(s.Head+s.HeadPerWidth*l.width, s.Share*length)
			shafts = append(shafts, []r2.Vec{tail, moved(tip, angle, -s.Shaft*head)})
			heads = append(heads, arrowhead(tip, angle, head))
		}
	}
	p.stroke(l, shafts...)
	p.fill(ink(l.colour, l.opacity), heads...)
}

func arrowhead(tip r2.Vec, angle, length float64) []r2.Vec {
	s, back := style.Marks.Arrow, angle+math.Pi
	return []r2.Vec{tip, moved(tip, back-s.Spread, s.Barb*length), moved(tip, back, s.Notch*length), moved(tip, back+s.Spread, s.Barb*length)}
}

// The alignments of text.
const left, centred, right = 0, 0.5, 1

// write sets a line of text, with its capitals centred in height on a point.
func (p pen) write(line string, font canvas.Font, colour string, at r2.Vec, align float64) {
	p.text(canvas.Text{Line: line, Font: font, Ink: ink(colour, 1), At: xy(at.X, at.Y+canvas.CapHeight*font.Size/2), Align: align})
}

func (p pen) text(t canvas.Text) {
	if t.Line == "" || p.yield() != nil {
		return
	}
	// An SVG leaves the typeface to its reader.
	if _, isSVG := p.canvas.(*canvas.SVG); !isSVG && strings.ContainsFunc(t.Line, func(r rune) bool { return !canvas.CanDraw(r) }) {
		p.err = experiment.Refuse("", msg.T("This format has no typeface for “{text}”. Save the figure as an SVG.", "text", msg.Quote(t.Line)))
	}
	p.canvas.Text(t)
}
