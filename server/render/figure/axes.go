package figure

import (
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
)

// axes is a plotting area, with the ticks and names round it.
type axes struct {
	room, area     r2.Box
	x, y           axis
	xTicks, yTicks []tick
}

const tickLength, tickGap = 4, 7

// placeAxes finds the plotting area that leaves room in a box for the axes' words. What the axes
// cover may depend on the area, so describe is asked again as the area shrinks.
func (f *figure) placeAxes(room r2.Box, describe func(area r2.Box) (x, y axis)) axes {
	a := axes{room: room, area: room}
	for round := 0; ; round++ {
		// In a very small figure the words are crowded, but the area does not vanish.
		a.area.Min.X, a.area.Max.Y = min(a.area.Min.X, a.area.Max.X-20), max(a.area.Max.Y, a.area.Min.Y+20)
		if a.x, a.y = describe(a.area); f.thumbnail {
			return a
		}
		a.xTicks, a.yTicks = a.x.ticks(a.area.Size().X, true), a.y.ticks(a.area.Size().Y, false)
		if round == 3 {
			return a
		}
		onLeft, underneath := nameRoom(a.y.name, true), nameRoom(a.x.name, false)
		for _, t := range a.yTicks {
			a.area.Min.X = max(a.area.Min.X, room.Min.X+onLeft+noteFont.Width(t.label)+tickGap)
		}
		if len(a.xTicks) > 0 {
			last := a.xTicks[len(a.xTicks)-1]
			overhang := noteFont.Width(last.label)/2 - (1-last.share)*a.area.Size().X - margin/2
			a.area.Max.X, underneath = min(a.area.Max.X, room.Max.X-overhang), underneath+tickGap+noteFont.Size
		}
		a.area.Min, a.area.Max.Y = xy(max(a.area.Min.X, room.Min.X+onLeft), room.Min.Y+4), room.Max.Y-underneath
	}
}

// axisFont returns the font of an axis's name. A name of a letter or two is a symbol: it is set in
// italics, and is never turned.
func axisFont(name string) (font canvas.Font, symbol bool) {
	if first, _ := utf8.DecodeRuneInString(name); utf8.RuneCountInString(name) <= 2 && first < 0x400 { // Latin or Greek
		return canvas.Font{Style: canvas.Italic, Size: 18}, true
	}
	return nameFont, false
}

func nameRoom(name string, upright bool) float64 {
	switch font, symbol := axisFont(name); {
	case name == "":
		return 0
	case symbol && upright:
		return font.Width(name) + 6
	case symbol:
		return 15
	}
	return lineHeight(nameFont) + 3
}

// view is the box of positions that the axes cover.
func (a *axes) view() r2.Box { return r2.Box{Min: xy(a.x.from, a.y.from), Max: xy(a.x.to, a.y.to)} }

func (a *axes) onBottom(share float64) r2.Vec {
	return xy(a.area.Min.X+share*a.area.Size().X, a.area.Max.Y)
}

func (a *axes) onLeft(share float64) r2.Vec {
	return xy(a.area.Min.X, a.area.Max.Y-share*a.area.Size().Y)
}

// paint draws the frame, the ticks and the names.
func (a *axes) paint(p pen) {
	if p.thumbnail {
		return
	}
	var marks [][]r2.Vec
	for _, t := range a.xTicks {
		at := a.onBottom(t.share)
		marks = append(marks, []r2.Vec{at, xy(at.X, at.Y+tickLength)})
		width := p.sheet.Size().X
		if a.x.choices != nil { // numbers are spaced to fit, but every choice has a tick
			width = a.area.Size().X/float64(len(a.xTicks)) - 2
		}
		p.writeFitted(t.label, noteFont, p.grey(), xy(at.X, at.Y+tickGap+noteFont.Size/2), centred, width)
	}
	for _, t := range a.yTicks {
		at := a.onLeft(t.share)
		marks = append(marks, []r2.Vec{at, xy(at.X-tickLength, at.Y)})
		p.write(t.label, noteFont, p.grey(), xy(at.X-tickGap, at.Y), right)
	}
	frame := look{style.Blend(p.theme.Paper, p.grey(), 0.75), 1, 1, nil}
	p.stroke(frame, append(marks, closed(corners(a.area)))...)

	centre := a.area.Center()
	font, _ := axisFont(a.x.name)
	p.writeFitted(a.x.name, font, p.theme.Ink, xy(centre.X, a.room.Max.Y-8), centred, a.area.Size().X)
	if font, symbol := axisFont(a.y.name); symbol {
		p.write(a.y.name, font, p.theme.Ink, xy(a.room.Min.X, centre.Y), left)
	} else {
		p.text(canvas.Text{
			Line: font.Wrap(a.y.name, a.room.Size().Y, 1)[0], Font: font, Ink: ink(p.theme.Ink, 1),
			At: xy(a.room.Min.X+0.8*font.Size, centre.Y), Align: centred, Turned: true,
		})
	}
}
