package experiment

import (
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/methods"
	"zigzag/engine/methods/rule"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// misplaced refuses a setting that is not among a run's, but exists on other surfaces or for other
// methods. It returns nil for an unknown word.
func (e *Experiment) misplaced(key string, m *engine.Method, params []*param.Param) error {
	takes := func(m *engine.Method) bool {
		return slices.ContainsFunc(m.Params, func(p *param.Param) bool { return p.Key == key })
	}
	switch {
	case key == engine.Patience.Key && m.Kind != engine.Global:
		return msg.T("“patience” needs a surface with a validation set, such as regression or neuron.")
	case takes(m):
		return msg.T("“{key}” needs a surface made from samples, such as regression or neuron.", "key", key)
	}
	var takers, allowed []string
	for _, other := range methods.Methods() {
		if takes(other) {
			takers = append(takers, other.ID)
		}
	}
	if len(takers) == 0 {
		return nil
	}
	for _, p := range params {
		allowed = append(allowed, p.Key)
	}
	refusal := msg.T("{method} does not take “{key}”.", "method", m.ID, "key", key)
	if len(allowed) > 0 {
		refusal = msg.Sentences(refusal, msg.Allowed(allowed))
	}
	if !e.IsRule(m) {
		return msg.Sentences(refusal, msg.T("“{key}” is a setting of: {methods}.", "key", key, "methods", strings.Join(takers, ", ")))
	}
	if line := rule.LineFor(key); line != "" {
		return msg.Sentences(refusal, msg.T("Write it into the rule, as in: {line}", "line", line))
	}
	return refusal
}
