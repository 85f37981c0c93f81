package engine

import (
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Hint fits one slider to the problem.
type Hint struct {
	Key   string
	Span  param.Span // the zero Span keeps the declared one
	Ticks []Tick
	// Note says what the ticks rest on, such as which point's Hessian.
	Note msg.Text
}

// Tick is a value from theory that one click on a slider sets.
type Tick struct {
	Value float64
	Label string   // 2/λmax
	Help  msg.Text // what happens there
}

// LengthHint fits the slider of a setting that is a distance on the plot.
func (p *Problem) LengthHint(key string) Hint {
	return Hint{Key: key, Span: param.Span{Min: param.Round(p.Width()/2000, 1), Max: param.Round(p.Width()/2, 1), Log: true}}
}
