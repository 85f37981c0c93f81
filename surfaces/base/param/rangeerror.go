package param

import (
	"math"

	"zigzag/surfaces/base/msg"
)

// RangeError refuses a value of a numeric setting. It unwraps to a sentence in the link's words.
type RangeError struct {
	param    *Param
	sentence msg.Text
}

func (e *RangeError) Error() string { return e.sentence.Error() }

func (e *RangeError) Unwrap() error { return e.sentence }

// Hint says what to type. It stands under the setting's own box, so it names no key.
func (e *RangeError) Hint() msg.Text {
	bounds := e.param.Allowed.inWords()
	switch {
	case bounds.IsZero():
		return msg.T("Type a number, such as 0.5 or 1e-3.")
	case e.param.Integer:
		return msg.T("Type a whole number that is {bounds}.", "bounds", bounds)
	}
	return msg.T("Type a number that is {bounds}.", "bounds", bounds)
}

func (r Range) inWords() msg.Text {
	low, high := msg.T("at least {bound}", "bound", Format(r.Min)), msg.T("at most {bound}", "bound", Format(r.Max))
	if r.OpenMin {
		low = msg.T("above {bound}", "bound", Format(r.Min))
	}
	if r.OpenMax {
		high = msg.T("below {bound}", "bound", Format(r.Max))
	}
	switch noMin, noMax := math.IsInf(r.Min, 0), math.IsInf(r.Max, 0); {
	case noMin && noMax:
		return msg.Text{}
	case noMin:
		return high
	case noMax:
		return low
	}
	return msg.T("{lower} and {upper}", "lower", low, "upper", high)
}
