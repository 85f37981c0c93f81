package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"zigzag/server/render/style"
)

// pen draws a figure on a canvas, clipped to the canvas's rectangle.
type pen struct {
	*figure
	canvas vgdraw.Canvas
	typesetter
}

// on returns a pen that clips to another rectangle.
func (p pen) on(r vg.Rectangle) pen {
	p.canvas.Rectangle = r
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

// paint gives a colour of the style's table an opacity.
func paint(hex string, opacity float64) color.NRGBA {
	ink := style.RGB(hex)
	ink.A = uint8(255*min(max(opacity, 0), 1) + 0.5)
	return ink
}

// strokeBatch bounds a path's vertices: the rasteriser's time grows with the square of its crossings.
const strokeBatch = 256

// stroke draws polylines. A point that is no number lifts the pen.
func (p pen) stroke(l look, lines ...[]vg.Point) {
	lineStyle := vgdraw.LineStyle{Color: paint(l.colour, l.opacity), Width: vg.Length(l.width)}
	for _, dash := range l.dash {
		lineStyle.Dashes = append(lineStyle.Dashes, vg.Length(dash))
	}
	p.canvas.SetLineStyle(lineStyle)
	var path vg.Path
	flush := func() {
		if len(path) > 1 && p.pace() == nil {
			p.canvas.Stroke(path)
		}
		path = path[:0]
	}
	for _, line := range p.clip(lines) {
		path.Move(line[0])
		for _, at := range line[1:] {
			if path.Line(at); len(path) >= strokeBatch {
				flush()
				path.Move(at)
			}
		}
	}
	flush()
}

func (p pen) clip(lines [][]vg.Point) (visible [][]vg.Point) {
	for _, line := range lines {
		for len(line) > 1 {
			end := slices.IndexFunc(line, func(at vg.Point) bool { return !isNumber(at) })
			if end < 0 {
				end = len(line)
			}
			if end > 1 {
				visible = append(visible, p.canvas.ClipLinesXY(line[:end])...)
			}
			line = line[min(end+1, len(line)):]
		}
	}
	return slices.DeleteFunc(visible, func(line []vg.Point) bool { return len(line) < 2 })
}

// fill paints polygons as one shape, by the non-zero rule.
func (p pen) fill(ink color.NRGBA, polygons ...[]vg.Point) {
	var path vg.Path
	for _, polygon := range polygons {
		if slices.ContainsFunc(polygon, func(at vg.Point) bool { return !within(p.canvas.Rectangle, at) }) {
			polygon = p.canvas.ClipPolygonXY(slices.DeleteFunc(slices.Clone(polygon), func(at vg.Point) bool { return !isNumber(at) }))
		}
		if len(polygon) < 3 {
			continue
		}
		path.Move(polygon[0])
		for _, at := range polygon[1:] {
			path.Line(at)
		}
		path.Close()
	}
	p.fillPath(ink, path)
}

func (p pen) fillPath(ink color.NRGBA, path vg.Path) {
	if len(path) > 0 && ink.A > 0 && p.pace() == nil {
		p.canvas.SetColor(ink)
		p.canvas.Fill(path)
	}
}

// polygons gives the filled glyphs, with sizes that make them look alike in weight.
var polygons = map[string]struct {
	size        float64
	count       int
	from, waist float64
}{
	"square": {1.25, 4, 45, 0}, "diamond": {1.3, 4, 0, 0}, "triangle": {1.35, 3, 90, 0},
	"wedge": {1.35, 3, 270, 0}, "star": {1.15, 10, 90, 0.55},
}

// glyph draws one of the style's glyphs, whole, if its centre is in view.
func (p pen) glyph(l look, name string, at vg.Point, radius float64) {
	if !within(inset(p.canvas.Rectangle, -0.01), at) {
		return
	}
	p = p.on(inset(p.sheet, -50))
	switch shape, filled := polygons[name]; {
	case filled:
		p.fill(paint(l.colour, l.opacity), around(at, radius*shape.size, shape.count, shape.from, shape.waist))
	case name == "ring":
		p.stroke(l.solid(), closed(around(at, radius, 20, 0, 0)))
	case name == "plus" || name == "cross":
		tips := around(at, radius, 4, 0, 0)
		if name == "cross" {
			tips = around(at, radius*1.2, 4, 45, 0)
		}
		p.stroke(l.solid(), []vg.Point{tips[0], tips[2]}, []vg.Point{tips[1], tips[3]})
	default:
		var disc vg.Path
		disc.Move(at.Add(vg.Point{X: vg.Length(radius)}))
		disc.Arc(at, vg.Length(radius), 0, 2*math.Pi)
		disc.Close()
		p.fillPath(paint(l.colour, l.opacity), disc)
	}
}

// arrow draws a shaft and a head, which shrinks to fit a short one.
func (p pen) arrow(l look, tail, tip vg.Point) {
	length := distance(tail, tip)
	if !(length > 1.5) {
		return
	}
	along := towards(tail, tip)
	head := min(vg.Length(4+2.6*l.width), length*0.6)
	p.stroke(l, []vg.Point{tail, tip.Sub(along.Scale(head * 0.9))})
	p.arrowHead(l, tip, along, head)
}

func (p pen) arrowHead(l look, tip, along vg.Point, length vg.Length) {
	base, side := tip.Sub(along.Scale(length)), vg.Point{X: -along.Y, Y: along.X}.Scale(length*0.42)
	p.fill(paint(l.colour, l.opacity), []vg.Point{tip, base.Add(side), base.Sub(side)})
}

// write sets a line of text, centred in height on a point.
func (p pen) write(line string, size vg.Length, colour string, at vg.Point, align text.XAlignment) {
	if line != "" && p.pace() == nil {
		p.canvas.FillText(p.style(size, paint(colour, 1), align, text.YCenter), at, line)
	}
}
