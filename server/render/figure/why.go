package figure

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/server/render/canvas"
	"zigzag/server/render/mathtext"
	"zigzag/surfaces/base/msg"
)

// equationLine is one line of mathematics, with the left end of its baseline.
type equationLine struct {
	*mathtext.Box
	origin r2.Vec
	colour string
}

// paintWhy writes the account of the step on show, in the largest type that fits: a sentence, and
// then each rule above the same rule with this step's numbers.
func paintWhy(p pen) error {
	const largest, smallest, mostColumns, mostLines = 22, 6, 3, 100
	detail, err := p.focusedDetail(false)
	if err != nil {
		return err
	}
	room := p.paintTitle(p.room(), titleFont, p.translate(p.runName(p.View.Focus)), p.joined(p.surfaceName(), msg.T("step {k}", "k", detail.K)))
	for size := float64(largest); size >= smallest && p.yield() == nil; size *= 0.95 {
		font, rest := canvas.Font{Size: min(size, 17)}, room
		sentence := font.Wrap(p.translate(detail.Sentence), room.Size().X, mostLines)
		rest.Min.Y += float64(len(sentence))*lineHeight(font) + size/2
		for columns := 1; columns <= mostColumns; columns++ {
			lines, fits, err := p.setEquations(detail.Equations, size, rest, columns)
			if err != nil {
				return experiment.Refuse("stage", err)
			}
			if fits {
				p.writeLines(sentence, font, p.theme.Ink, room.Min)
				for _, line := range lines {
					line.Draw(p.canvas, line.origin, ink(line.colour, 1))
				}
				return nil
			}
		}
	}
	if p.err != nil {
		return p.err
	}
	return experiment.Refuse("size", msg.T("This step’s equations do not fit in a figure of this size."))
}

// setEquations fills columns with equations, from the top down, and reports whether they all fit.
func (f *figure) setEquations(equations []draw.Equation, size float64, room r2.Box, columns int) (lines []equationLine, fits bool, err error) {
	width := (room.Size().X+margin)/float64(columns) - margin
	corner := room.Min
	for _, equation := range equations {
		block, extent, err := f.setEquation(equation, size, width)
		if corner.Y+extent.Y > room.Max.Y {
			corner, columns = xy(corner.X+width+margin, room.Min.Y), columns-1
		}
		if err != nil || columns == 0 || extent.X > width || corner.Y+extent.Y > room.Max.Y {
			return nil, false, err
		}
		for _, line := range block {
			lines = append(lines, equationLine{line.Box, r2.Add(corner, line.origin), line.colour})
		}
		corner.Y += extent.Y + 0.6*size
	}
	return lines, room.Min.Y <= room.Max.Y, nil
}

// setEquation sets a rule and its worked form, from a top left corner at 0.
func (f *figure) setEquation(equation draw.Equation, size, width float64) (block []equationLine, extent r2.Vec, err error) {
	for i, tex := range []string{equation.Rule, equation.Filled()} {
		indent, colour := float64(i)*0.8*size, []string{f.theme.Ink, f.theme.Colours["blue"]}[i]
		lines, err := mathtext.Set(tex, size, width-indent)
		if err != nil {
			return nil, extent, err
		}
		for _, line := range lines {
			origin := xy(indent, extent.Y+0.3*size+max(line.Height, 0.75*size))
			block = append(block, equationLine{line, origin, colour})
			extent = xy(max(extent.X, indent+line.Width), origin.Y+max(line.Depth, 0.2*size))
		}
	}
	return block, extent, nil
}
