package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

func gradientArrow(from, to r2.Vec) draw.Mark {
	return draw.New(draw.Arrows, draw.Gradient, from, to).Labelled(msg.Raw("−ηg")).For("gradient")
}

// workedStep takes a point, a step size, a gradient and the point that results.
const workedStep = `\begin{aligned}&@ \term{gradient}{{}- @ @}\\ &= @\end{aligned}`

func costChange(before, after float64) msg.Text {
	switch {
	case after < before:
		return msg.T("The step lowered the cost from {before} to {after}.", "before", before, "after", after)
	case after > before:
		return msg.T("The step overshot: the cost rose from {before} to {after}.", "before", before, "after", after)
	case after == before:
		return msg.T("The step left the cost at {cost}.", "cost", after)
	}
	return msg.T("The step landed where the cost has no value.")
}
