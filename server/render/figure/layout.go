package figure

import (
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/server/render/canvas"
	"zigzag/surfaces/base/msg"
)

// margin lies round the figure and between its parts.
const margin = 14

var (
	titleFont = canvas.Font{Style: canvas.Bold, Size: 16}
	nameFont  = canvas.Font{Size: 14}
	noteFont  = canvas.Font{Size: 13}
)

func lineHeight(font canvas.Font) float64 { return 1.3 * font.Size }

// room is the part of the sheet that may be drawn on.
func (f *figure) room() r2.Box {
	if f.thumbnail {
		return f.sheet
	}
	return grown(f.sheet, -margin)
}

// title is the line at the top of a picture, with a detail such as the step at its right end.
type title struct {
	box   r2.Box
	font  canvas.Font
	lines []string
	// detailBelow says that the detail has a line of its own, because the two do not fit on one.
	detailBelow bool
}

// placeTitle takes a title's room from the top of a box, and returns what is left.
func (f *figure) placeTitle(room r2.Box, font canvas.Font, words, widestDetail string) (title, r2.Box) {
	if f.thumbnail {
		return title{}, room
	}
	width := room.Size().X
	t := title{box: room, font: font, lines: font.Wrap(words, width, 2)}
	t.detailBelow = widestDetail != "" && font.Width(t.lines[0])+margin+noteFont.Width(widestDetail) > width
	if room.Min.Y += float64(len(t.lines))*lineHeight(font) + 6; t.detailBelow {
		room.Min.Y += lineHeight(noteFont)
	}
	return t, room
}

func (t title) paint(p pen, detail string) {
	if t.lines == nil {
		return
	}
	top := p.writeLines(t.lines, t.font, p.theme.Ink, t.box.Min)
	if detail = noteFont.Wrap(detail, t.box.Size().X, 1)[0]; t.detailBelow {
		p.writeLines([]string{detail}, noteFont, p.grey(), xy(t.box.Min.X, top))
	} else {
		p.write(detail, noteFont, p.grey(), xy(t.box.Max.X, t.box.Min.Y+lineHeight(t.font)/2+1), right)
	}
}

// paintTitle places and writes a title, and returns the room that is left.
func (p pen) paintTitle(room r2.Box, font canvas.Font, words, detail string) r2.Box {
	t, rest := p.placeTitle(room, font, words, detail)
	t.paint(p, detail)
	return rest
}

// writeLines sets lines downwards from a top left corner, and returns the y at which they end.
func (p pen) writeLines(lines []string, font canvas.Font, colour string, corner r2.Vec) float64 {
	for _, line := range lines {
		p.write(line, font, colour, xy(corner.X, corner.Y+lineHeight(font)/2), left)
		corner.Y += lineHeight(font)
	}
	return corner.Y
}

// caption is the sentences under a picture.
type caption struct {
	corner r2.Vec
	font   canvas.Font
	lines  []string
}

// placeCaption takes a caption's room, at most a third, from the bottom of a box, and returns what is left.
func (f *figure) placeCaption(room r2.Box, words string) (caption, r2.Box) {
	if f.thumbnail || words == "" {
		return caption{}, room
	}
	c := caption{font: noteFont}
	for _, scale := range textScales {
		c.font.Size = scale * noteFont.Size
		most := max(int(room.Size().Y/3/lineHeight(c.font)), 1)
		if c.lines = c.font.Wrap(words, room.Size().X, most+1); len(c.lines) <= most {
			break
		}
		c.lines = c.font.Wrap(words, room.Size().X, most)
	}
	c.corner = xy(room.Min.X, room.Max.Y-float64(len(c.lines))*lineHeight(c.font))
	room.Max.Y = c.corner.Y - 6
	return c, room
}

func (c caption) paint(p pen) { p.writeLines(c.lines, c.font, p.grey(), c.corner) }

// paintCaption places and writes a caption, and returns the room that is left.
func (p pen) paintCaption(room r2.Box, words string) r2.Box {
	c, rest := p.placeCaption(room, words)
	c.paint(p)
	return rest
}

// writeFitted is write for a line that may be too wide. Its type shrinks by up to a quarter, and then it is cut.
func (p pen) writeFitted(line string, font canvas.Font, colour string, at r2.Vec, align, width float64) {
	font.Size *= min(max(width/(font.Width(line)+1), 0.75), 1)
	p.write(font.Wrap(line, width, 1)[0], font, colour, at, align)
}

// textScales are tried in turn on text that does not fit.
var textScales = []float64{1, 0.9, 0.8, 0.72}

// surfaceName names the surface, with a formula's letters or those of its settings that are not as usual.
func (f *figure) surfaceName() msg.Text {
	name := f.Name()
	if f.Entry == nil {
		name = msg.Raw("C = " + f.Surface.Source)
	}
	name = f.SubjectTo(name)
	var settings []msg.Text
	for _, p := range f.Settings.Params {
		if f.Entry == nil || strings.HasPrefix(p.Key, experiment.ConstantPrefix) || f.Settings.Float(p.Key) != p.Default {
			settings = append(settings, experiment.DescribeSetting(p, f.Settings))
		}
	}
	if len(settings) == 0 {
		return name
	}
	return msg.T("{surface} ({settings})", "surface", name, "settings", settings)
}

// runName returns run i's label or, since a figure has no sliders, its method with the main settings.
func (f *figure) runName(i int) msg.Text {
	const mostSettings = 2
	run := f.Runs[i]
	var settings []msg.Text
	for _, p := range run.Values.Params {
		if p.Main && len(settings) < mostSettings && (p.Symbol != "" || len(p.Choices) > 0) && (!p.NeedsConstraints || f.Surface.Feasible != nil) {
			settings = append(settings, experiment.DescribeSetting(p, run.Values))
		}
	}
	if label := f.Label(i); len(settings) == 0 || run.Label != "" || label.English != run.Method.Name.English {
		return label
	}
	return msg.T("{method} ({settings})", "method", run.Method.Name, "settings", settings)
}

// clock names a time, in steps or in evaluations.
func (f *figure) clock(time int) string {
	if f.View.ByEvals {
		return f.translate(msg.Count(time, "{n} evaluation", "{n} evaluations"))
	}
	return f.translate(msg.T("step {k}", "k", time))
}

// joined puts several short texts on one line.
func (f *figure) joined(parts ...msg.Text) string {
	var words []string
	for _, part := range parts {
		words = append(words, f.translate(part))
	}
	return strings.Join(words, " · ")
}
