package protocol

import (
	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Control is one setting, with all that its slider or menu needs.
type Control struct {
	// Key is as a link spells it.
	Key     string   `json:"key"`
	Symbol  string   `json:"symbol,omitempty"`
	Label   string   `json:"label"`
	Help    string   `json:"help"`
	Value   any      `json:"value" jsonschema:"oneof_type=number;string"`
	Choices []Choice `json:"choices,omitempty"`
	// Min and Max are the slider's span. A link may give a value outside it.
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Log     bool    `json:"log,omitempty"`
	Integer bool    `json:"integer,omitempty"`
	Main    bool    `json:"main,omitempty"`
	// Idle says that it has no effect with the present choices.
	Idle bool `json:"idle,omitempty"`
	// Auto says that its default depends on the surface.
	Auto bool `json:"auto,omitempty"`
	// Follows names another setting on which its default depends.
	Follows string `json:"follows,omitempty"`
	Ticks   []Tick `json:"ticks,omitempty"`
	Note    string `json:"note,omitempty"`
}

// Choice is an entry of a menu.
type Choice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Tick is a value from theory, marked on a slider.
type Tick struct {
	Value Number `json:"value"`
	Label string `json:"label"`
	Help  string `json:"help"`
}

// NewControls describes settings, fitted to the problem by any hints.
func NewControls(v param.Values, hints []engine.Hint, l *lang.Language) []Control {
	controls := make([]Control, len(v.Params))
	for i, p := range v.Params {
		c := Control{
			Key: p.Key, Symbol: p.Symbol, Label: l.Translate(p.Label), Help: l.Translate(p.Help), Value: v.Float(p.Key),
			Min: p.Slider.Min, Max: p.Slider.Max, Log: p.Slider.Log, Integer: p.Integer,
			Main: p.Main, Auto: p.Auto, Follows: p.Follows,
			Idle: !v.Applies(p),
		}
		for _, option := range p.Choices {
			c.Value = v.Choice(p.Key)
			c.Choices = append(c.Choices, Choice{option.ID, l.Translate(option.Label)})
		}
		for _, hint := range hints {
			if hint.Key == p.Key {
				c.fit(hint, l)
			}
		}
		controls[i] = c
	}
	return controls
}

func (c *Control) fit(hint engine.Hint, l *lang.Language) {
	if hint.Span.Min < hint.Span.Max && engine.Finite(hint.Span.Max-hint.Span.Min) {
		c.Min, c.Max, c.Log = hint.Span.Min, hint.Span.Max, hint.Span.Log
	}
	for _, t := range hint.Ticks {
		c.Ticks = append(c.Ticks, Tick{Number(t.Value), t.Label, l.Translate(t.Help)})
	}
	c.Note = l.Translate(hint.Note)
}

func runControls(run *experiment.Run, p *engine.Problem, l *lang.Language) []Control {
	controls := NewControls(run.Values, run.Hints(p), l)
	for i, setting := range run.Values.Params {
		controls[i].Idle = controls[i].Idle || setting.NeedsConstraints && p.Surface.Feasible == nil || setting.NeedsPlane && p.OnCurve()
	}
	if run.Inner != nil {
		for _, c := range NewControls(run.Inner.Values, run.Inner.Hints(p), l) {
			c.Key, c.Follows = experiment.InnerPrefix+c.Key, "local"
			controls = append(controls, c)
		}
	}
	if run.OwnSteps {
		controls = append(controls, Control{
			Key: "steps", Label: l.Translate(msg.T("steps")), Help: l.Translate(msg.T("The most steps that this run takes.")),
			Value: run.Steps, Min: 1, Max: engine.MaxSteps, Log: true, Integer: true, Auto: run.HasDefaultSteps(p),
		})
	}
	return controls
}

// TickValues gives the values of each control's ticks, which move with the surface and the start.
func TickValues(run *experiment.Run, p *engine.Problem) map[string][]Number {
	values := map[string][]Number{}
	for _, hint := range run.Hints(p) {
		for _, t := range hint.Ticks {
			values[hint.Key] = append(values[hint.Key], Number(t.Value))
		}
	}
	return values
}
