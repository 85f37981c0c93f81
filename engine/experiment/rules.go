package experiment

import (
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/methods/rule"
	"zigzag/surfaces/base/msg"
)

// readRules reads the key "def", whose values are NAME:RULE.
func (e *Experiment) readRules(q *query) error {
	for _, value := range q.lists["def"] {
		typed, source, found := strings.Cut(value, ":")
		if !found {
			return msg.T("“def” must be a name and its rule, such as mine:w=w-eta*g.")
		}
		name, err := e.newName(typed)
		if err != nil {
			return err
		}
		r, err := e.reader.Cache.rule(name, source)
		if err != nil {
			return e.blameRule(name, err)
		}
		e.own, e.Warnings = append(e.own, ownMethod{Method: &r.Method, rule: r}), append(e.Warnings, r.Notes...)
		for i, spec := range q.lists["run"] {
			q.lists["run"][i] = e.respell(spec, r)
		}
	}
	return nil
}

// ruleError names the rule that a mistake is in. The mistake's position counts from the rule's start.
type ruleError struct {
	msg.Text
	cause error
}

func (e ruleError) Unwrap() []error { return []error{e.Text, e.cause} }

// blameRule names the rule, unless it is being typed: its editor then shows the error.
func (e *Experiment) blameRule(name string, err error) error {
	if e.reader.FillLetters {
		return err
	}
	return ruleError{msg.T("{owner}: {problem}", "owner", name, "problem", msg.Of(err)), err}
}

// respell gives the settings of a rule's run their keys, so that η and eta are one. While the rule
// is being typed, it drops the settings that the rule no longer has.
func (e *Experiment) respell(spec string, r *rule.Typed) string {
	id, settings, err := SplitSpec(spec)
	if err != nil || id != r.ID {
		return spec
	}
	for _, s := range settings {
		if key := rule.Key(s.Key); r.Declares(key) {
			id += "," + key + ":" + s.Value
		} else if !e.reader.FillLetters || slices.Contains(rule.Reserved, key) || strings.HasPrefix(key, "start.") {
			id += "," + s.Key + ":" + s.Value
		}
	}
	return id
}

// writeRules leaves out a rule that no run uses, since it would fill the link unseen.
func (e *Experiment) writeRules(link []byte) []byte {
	for _, own := range e.own {
		if own.rule != nil && e.runs(own.Method) {
			link = appendAll(link, "&def=", linktext.Escape(own.ID), ":", linktext.Escape(own.rule.Source))
		}
	}
	return link
}

// IsRule reports whether a method is one of the link's typed rules.
func (e *Experiment) IsRule(m *engine.Method) bool {
	return slices.ContainsFunc(e.own, func(own ownMethod) bool { return own.Method == m && own.rule != nil })
}

// AsRule writes run i as a rule, if its method is built in and the language can express it.
func (e *Experiment) AsRule(i int) rule.Copy {
	if run := e.Runs[i]; e.findOwn(run.Method.ID) == nil {
		return rule.Of(run.Method, run.Values, e.Surface)
	}
	return rule.Copy{}
}
