package experiment

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"zigzag/engine"
	"zigzag/engine/iterates"
	"zigzag/engine/methods/rule"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// ownMethod is a method that the link itself defines. Its name wins over a built-in method's, so
// that a later release cannot break the link.
type ownMethod struct {
	*engine.Method
	// path is nil unless the method replays iterates that were made elsewhere.
	path *iterates.Path
	// rule is nil unless the method is a typed rule.
	rule *rule.Typed
}

var ownName = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

// newName checks the name of one more method of the link's own, and returns its id.
func (e *Experiment) newName(typed string) (string, error) {
	name := param.Fold(typed)
	switch {
	case !ownName.MatchString(name) || utf8.RuneCountInString(name) > 32:
		return "", msg.T("A name must be one word of up to 32 letters and digits, not “{typed}”.", "typed", msg.Quote(typed))
	case e.findOwn(name) != nil:
		return "", msg.T("The name “{name}” is given twice.", "name", name)
	case len(e.own) == MaxRuns:
		return "", msg.T("A link holds at most {limit} rules and paths of its own.", "limit", MaxRuns)
	}
	return name, nil
}

func (e *Experiment) findOwn(id string) *engine.Method {
	for _, own := range e.own {
		if own.ID == id {
			return own.Method
		}
	}
	return nil
}

// runs reports whether some run has this method.
func (e *Experiment) runs(m *engine.Method) bool {
	return slices.ContainsFunc(e.Runs, func(run *Run) bool { return run.Method == m })
}
