package question

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Check says how the runs did in one clause of a condition. Its text does not give away what was wanted.
type Check struct {
	Text msg.Text
	Met  bool
}

// condition is clauses that must all hold, as in "converged and steps <= 20".
type condition struct {
	clauses []func(*runs) Check
	// anyStart lets a goal be met from another start.
	anyStart bool
}

var (
	conjunction = regexp.MustCompile(`(?i)\s+and\s+`)
	comparison  = regexp.MustCompile(`^(.*?)\s*(<=|>=|==|[<>=≤≥])\s*(.*)$`)

	statuses = []string{
		string(engine.Converged), string(engine.Saddle), string(engine.Stalled), string(engine.Stopped),
		string(engine.Diverged), string(engine.Undefined), string(engine.Budget), string(engine.Infeasible),
	}
)

func parseCondition(text string, e *experiment.Experiment) (c condition, err error) {
	for _, part := range conjunction.Split(strings.TrimSpace(text), -1) {
		var clause func(*runs) Check
		if found := comparison.FindStringSubmatch(part); found != nil {
			clause, err = parseComparison(found[1], found[2], found[3], e)
		} else if strings.EqualFold(part, "any start") {
			c.anyStart = true
			continue
		} else {
			clause, err = parseStatus(part, e)
		}
		if err != nil {
			return c, err
		}
		c.clauses = append(c.clauses, clause)
	}
	if len(c.clauses) == 0 {
		return c, errNoClause
	}
	return c, nil
}

var errNoClause = msg.T("A condition says something about a run, as in “converged and steps <= 20”.")

func parseStatus(text string, e *experiment.Experiment) (func(*runs) Check, error) {
	name, negated := strings.CutPrefix(strings.ToLower(text), "not ")
	ref, err := parseReference(name, e)
	if err != nil || ref.step != lastStep {
		return nil, errNoClause
	}
	if !slices.Contains(statuses, ref.name) {
		return nil, unknownName(ref.name, statuses)
	}
	return func(r *runs) Check {
		outcome := &r.at(ref).outcome
		return Check{r.about(ref, outcome.Headline()), (string(outcome.Status) == ref.name) != negated}
	}, nil
}

func parseComparison(leftText, sign, rightText string, e *experiment.Experiment) (func(*runs) Check, error) {
	left, err := parseTerm(leftText, e)
	if err != nil {
		return nil, err
	}
	right, err := parseTerm(rightText, e)
	if err != nil {
		return nil, err
	}
	shown := left
	if shown.measure == nil {
		shown = right
	}
	if shown.measure == nil {
		return nil, errNoClause
	}
	return func(r *runs) Check {
		text := msg.T("{name}: {value}", "name", shown.measure.label, "value", describe(shown.value(r)))
		return Check{r.about(shown.ref, text), compare(left.value(r), sign, right.value(r))}
	}, nil
}

// describe writes a count in full, and any other number briefly.
func describe(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e7 {
		return strings.Replace(param.Format(x), "-", "−", 1)
	}
	return msg.Number(x)
}

func compare(a float64, sign string, b float64) bool {
	switch sign {
	case "<":
		return a < b
	case ">":
		return a > b
	case "<=", "≤":
		return a <= b
	case ">=", "≥":
		return a >= b
	}
	return math.Abs(a-b) <= roundingError*math.Abs(b)
}

// about names the run that a text is about, if there are several.
func (r *runs) about(ref reference, text msg.Text) msg.Text {
	if len(r.e.Runs) == 1 {
		return text
	}
	return msg.T("{name}: {value}", "name", r.e.Label(ref.run), "value", text)
}

func (c condition) check(r *runs) (checks []Check) {
	for _, clause := range c.clauses {
		check := clause(r)
		// The two ends of a range are one check.
		if i := slices.IndexFunc(checks, func(other Check) bool { return other.Text.Error() == check.Text.Error() }); i >= 0 {
			checks[i].Met = checks[i].Met && check.Met
		} else {
			checks = append(checks, check)
		}
	}
	return checks
}

// AllMet reports whether every check is met.
func AllMet(checks []Check) bool {
	return !slices.ContainsFunc(checks, func(c Check) bool { return !c.Met })
}
