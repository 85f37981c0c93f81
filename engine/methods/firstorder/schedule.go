package firstorder

import (
	"math"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// scheduleKind is a choice of the setting "schedule".
type scheduleKind int

const (
	constant scheduleKind = iota
	inverse
	stepwise
	exponential
	cosine
)

var scheduleParams = []*param.Param{
	{
		Key: "schedule", Label: msg.T("schedule of η"), Optional: true,
		Help: msg.T("What η is multiplied by after k steps, with the period P: 1, 1/(1 + k/P), γ^⌊k/P⌋, γᵏ, or (1 + cos(πk/P))/2 and then 0."),
		Choices: []param.Choice{
			constant:    {ID: "constant", Label: msg.T("constant")},
			inverse:     {ID: "inverse", Label: msg.T("inverse time")},
			stepwise:    {ID: "step", Label: msg.T("stepwise")},
			exponential: {ID: "exponential", Label: msg.T("exponential")},
			cosine:      {ID: "cosine", Label: msg.T("cosine")},
		},
	}, {
		Key: "period", Symbol: "P", Label: msg.T("period"), Optional: true,
		Help:    msg.T("The steps after which η has halved (inverse time), is cut (stepwise), or reaches 0 (cosine)."),
		Default: 100, Auto: true, Follows: "schedule", Integer: true,
		Allowed: param.Between(1, 1e9), Slider: param.Span{Min: 1, Max: 10_000, Log: true},
		When: param.Condition{Key: "schedule", Is: []string{"inverse", "step", "cosine"}},
	}, {
		Key: "gamma", Symbol: "γ", Label: msg.T("factor of η"), Optional: true,
		Help:    msg.T("What η is multiplied by after each period (stepwise), or after each step (exponential)."),
		Default: 0.5, Auto: true, Follows: "schedule", Allowed: param.Range{Max: 1, OpenMin: true}, Slider: param.Span{Min: 0.05, Max: 1},
		When: param.Condition{Key: "schedule", Is: []string{"step", "exponential"}},
	}, {
		Key: "warmup", Symbol: "W", Label: msg.T("warm-up steps"), Optional: true,
		Help:    msg.T("η rises evenly to its full size over this many steps; 0 is off."),
		Allowed: param.Between(0, 1e9), Slider: param.Span{Max: 100}, Integer: true,
	},
}

// suggestSchedule fits the period and γ to the run, so that η falls about thirty times or to 0.
func suggestSchedule(v param.Values, steps int) {
	n := float64(max(steps, 1))
	switch scheduleKind(v.Int("schedule")) {
	case inverse:
		v.Suggest("period", math.Ceil(n/30))
	case stepwise:
		v.Suggest("period", math.Ceil(n/5))
		v.Suggest("gamma", 0.5)
	case exponential:
		v.SuggestExactly("gamma", param.Round(1-param.Round(-math.Expm1(-math.Log(30)/n), 1), 12))
	case cosine:
		v.SuggestExactly("period", n)
	}
}

// schedule gives the step size of each step.
type schedule struct {
	kind                       scheduleKind
	eta, period, gamma, warmup float64
}

func scheduleOf(v param.Values) schedule {
	return schedule{scheduleKind(v.Int("schedule")), v.Float("eta"), v.Float("period"), v.Float("gamma"), v.Float("warmup")}
}

func isScheduled(v param.Values) bool { return v.Int("schedule") != 0 || v.Int("warmup") != 0 }

// factor is what the schedule multiplies η by after k steps, without the warm-up.
func (c *schedule) factor(k float64) float64 {
	switch c.kind {
	case inverse:
		return 1 / (1 + k/c.period)
	case stepwise:
		return math.Pow(c.gamma, math.Floor(k/c.period))
	case exponential:
		return math.Pow(c.gamma, k)
	case cosine:
		return (1 + math.Cos(math.Pi*min(k/c.period, 1))) / 2
	}
	return 1
}

// at is the step size after k steps.
func (c *schedule) at(k int) float64 {
	eta := c.eta * c.factor(float64(k))
	if steps := float64(k + 1); steps < c.warmup {
		eta *= steps / c.warmup
	}
	return eta
}

// equation works out the step size after k steps.
func (c *schedule) equation(k int) draw.Equation {
	eq := draw.Eq(`\eta = \eta_0`, `@`, c.eta)
	times := func(rule, worked string, numbers ...any) {
		eq.Rule, eq.Worked, eq.Numbers = eq.Rule+`\,`+rule, eq.Worked+` \cdot `+worked, append(eq.Numbers, numbers...)
	}
	switch period := int(c.period); c.kind {
	case inverse:
		times(`\frac{1}{1 + k/P}`, `\frac{1}{1 + @/@}`, k, period)
	case stepwise:
		times(`\gamma^{\lfloor k/P \rfloor}`, `@^{\lfloor @/@ \rfloor}`, c.gamma, k, period)
	case exponential:
		times(`\gamma^k`, `@^{@}`, c.gamma, k)
	case cosine:
		times(`\frac{1 + \cos(\pi \min(k, P)/P)}{2}`, `\frac{1 + \cos(@\pi/@)}{2}`, min(k, period), period)
	}
	if float64(k+1) < c.warmup {
		times(`\frac{k + 1}{W}`, `\frac{@}{@}`, k+1, int(c.warmup))
	}
	eq.Worked, eq.Numbers = eq.Worked+` = @`, append(eq.Numbers, c.at(k))
	return eq
}
