// Package annealing holds the methods that move at random under a temperature that slowly falls.
package annealing

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// coolingLaw is one way of cooling. The laws are in the order of their choices.
type coolingLaw int

const (
	geometric coolingLaw = iota
	logarithmic
	fast
	linearBeta
	constant
)

// schedule gives the temperature of each round l = 1, 2, …: a proposal, a sweep or a draw.
type schedule struct {
	law      coolingLaw
	t0, rate float64
}

func scheduleOf(v param.Values) schedule {
	return schedule{coolingLaw(v.Int("schedule")), v.Float("t0"), v.Float("rate")}
}

func (c schedule) at(round int) float64 {
	l := float64(round)
	switch c.law {
	case geometric:
		return c.t0 * math.Pow(c.rate, l-1)
	case logarithmic:
		return min(c.t0/math.Log(1+l), math.MaxFloat64)
	case fast:
		return c.t0 / l
	case linearBeta:
		return 1 / (1/c.t0 + c.rate*(l-1))
	}
	return c.t0
}

func (c schedule) equation(l int) draw.Equation {
	t := c.at(l)
	switch c.law {
	case geometric:
		return draw.Eq(`T = T_0\,r^{\,l-1}`, `T = @\cdot @^{@} = @`, c.t0, c.rate, l-1, t)
	case logarithmic:
		return draw.Eq(`T = T_0/\ln(1+l)`, `T = @/\ln @ = @`, c.t0, 1+l, t)
	case fast:
		return draw.Eq(`T = T_0/l`, `T = @/@ = @`, c.t0, l, t)
	case linearBeta:
		return draw.Eq(`1/T = 1/T_0 + r\,(l-1)`, `T = 1/(@ + @\cdot @) = @`, 1/c.t0, c.rate, l-1, t)
	}
	return draw.Eq(`T = T_0`, `T = @`, t)
}

var firstTemperature = &param.Param{
	Key: "t0", Symbol: "T₀", Label: msg.T("temperature"),
	Help:    msg.T("Where the cooling starts. The hotter it is, the more readily the search goes uphill; at 0 it never does."),
	Default: 1, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 0.01, Max: 100, Log: true}, Main: true,
}

func scheduleParam(defaultLaw coolingLaw) *param.Param {
	return &param.Param{
		Key: "schedule", Label: msg.T("cooling schedule"),
		Help:    msg.T("The temperature at round l = 1, 2, …: geometric is T₀·rˡ⁻¹, logarithmic T₀/ln(1+l), fast T₀/l, and linear has 1/T = 1/T₀ + r(l−1)."),
		Default: float64(defaultLaw), Main: true,
		Choices: []param.Choice{
			geometric:   {ID: "geometric", Label: msg.T("geometric")},
			logarithmic: {ID: "log", Label: msg.T("logarithmic")},
			fast:        {ID: "fast", Label: msg.T("fast")},
			linearBeta:  {ID: "linear-beta", Label: msg.T("linear in 1/T")},
			constant:    {ID: "constant", Label: msg.T("constant")},
		},
	}
}

var coolingRate = &param.Param{
	Key: "rate", Symbol: "r", Label: msg.T("cooling rate"),
	Help:    msg.T("Each round, geometric cooling multiplies T by this; the linear schedule adds it to the inverse temperature 1/T."),
	Default: 0.99, Auto: true, Follows: "schedule", Allowed: param.NonNegative, Slider: param.Span{Min: 0.9, Max: 1}, Main: true,
	When: param.Condition{Key: "schedule", Is: []string{"geometric", "linear-beta"}},
}

func checkRate(v param.Values) error {
	if c := scheduleOf(v); c.law == geometric && c.rate > 1 {
		return msg.T("Geometric cooling needs a “rate” of at most 1: {rate} would heat without end.", "rate", c.rate)
	}
	return nil
}

// defaultCooling is the factor by which the default rates cool a run of the default length.
const defaultCooling = 1000.0

// suggestSchedule suggests t0, and a rate that cools by defaultCooling in so many rounds.
func suggestSchedule(v param.Values, t0, rounds float64) {
	v.Suggest("t0", t0)
	if c := scheduleOf(v); c.law == linearBeta {
		v.Suggest("rate", linearRate(c.t0, rounds))
	} else {
		v.Suggest("rate", math.Pow(defaultCooling, -1/rounds))
	}
}

// linearRate cools by less than defaultCooling, since this law does most of its cooling at once.
func linearRate(t0, rounds float64) float64 { return defaultCooling / 10 / t0 / rounds }

// scheduleHints centres the slider of t0 on its default, and fits that of the rate to the law.
func scheduleHints(v param.Values, t0, rounds float64) []engine.Hint {
	rate := param.Span{Min: param.Round(1-param.Round(1-math.Pow(defaultCooling, -10/rounds), 1), 3), Max: 1}
	if scheduleOf(v).law == linearBeta {
		rate = units.Around(linearRate(t0, rounds), 100)
	}
	return []engine.Hint{{Key: "t0", Span: units.Around(t0, 100)}, {Key: "rate", Span: rate}}
}

func barrierHeight(p *engine.Problem) float64 {
	_, rise := units.CostRange(p)
	return rise
}
