package question

import (
	"slices"
	"strconv"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// sliders are the settings that the question's link lets a student change.
func (q *Question) sliders() []string {
	return strings.FieldsFunc(experiment.Lookup(q.e.Link(), "sliders"), func(r rune) bool { return r == ',' })
}

// CheckGoal judges a student's experiment. The student may change the step's sliders or, if it has
// none, the start.
func (q *Question) CheckGoal(runner Runner, tried *experiment.Experiment) ([]Check, error) {
	// A link's own rule or path can take the name of any method.
	sameMethod := func(a, b *experiment.Run) bool {
		return a.Method.ID == b.Method.ID && a.Method.Replays == b.Method.Replays && tried.IsRule(a.Method) == q.e.IsRule(b.Method)
	}
	sameStart := func(a, b *experiment.Run) bool {
		return a.ProblemOf(&tried.Problem).Start == b.ProblemOf(&q.e.Problem).Start
	}
	isOfSurface := func(slider string) bool { return q.e.Settings.Find(slider) != nil }
	switch {
	case !sameSurface(tried, q.e),
		tried.Key != q.e.Key && !slices.ContainsFunc(q.sliders(), isOfSurface),
		!slices.EqualFunc(tried.Runs, q.e.Runs, sameMethod):
		return []Check{{Text: msg.T("The goal is for the step’s own surface and methods.")}}, nil
	case len(q.sliders()) > 0 && !q.goal.anyStart && !slices.EqualFunc(tried.Runs, q.e.Runs, sameStart):
		return []Check{{Text: msg.T("The goal is for the step’s own start.")}}, nil
	}
	// Settings are read from the experiment that the condition was parsed with.
	goal, err := parseCondition(q.spec.Answer, tried)
	if err != nil {
		return nil, err
	}
	r := runner.on(tried)
	checks := goal.check(r)
	return checks, r.err
}

// sameSurface compares what a surface is made from, and leaves out the settings that have sliders.
func sameSurface(a, b *experiment.Experiment) bool {
	switch {
	case a.Data != nil && b.Data != nil:
		return a.Data.Model == b.Data.Model && slices.Equal(a.Data.Points, b.Data.Points)
	case a.Entry == nil && b.Entry == nil:
		return a.Surface.Source == b.Surface.Source
	}
	return a.Entry == b.Entry
}

// SliderValue gives the value, in a student's experiment, of the first slider of the question's link.
func (q *Question) SliderValue(tried *experiment.Experiment) *float64 {
	sliders := q.sliders()
	if len(sliders) == 0 {
		return nil
	}
	key, lists := sliders[0], []param.Values{tried.Settings}
	for i, run := range tried.Runs {
		if own, found := strings.CutPrefix(key, strconv.Itoa(i+1)+"."); found {
			key, lists = own, []param.Values{run.Values}
			break
		}
		lists = append(lists, run.Values)
	}
	for _, values := range lists {
		if p := values.Find(key); p != nil && len(p.Choices) == 0 {
			return new(values.Float(key))
		}
	}
	return nil
}

// ReadCheck reads a step's "check" line, and returns what verifies the stated answer against the
// engine. For choices the line has a condition for each, or "-" for one that cannot be put as a
// condition. For a number or a point it says what to measure. For a goal it is a link's changes that meet it.
func (q *Question) ReadCheck(text string) (verify func(Runner) error, err error) {
	switch q.spec.Kind {
	case protocol.ChoiceQuestion:
		return q.checkChoices(strings.Split(text, ";"))
	case protocol.GoalQuestion:
		return q.checkGoalIsMet(text)
	}
	spec := q.spec
	spec.Answer = text
	measured, err := Read(spec, q.e)
	return func(runner Runner) error {
		stated, err := q.Solve(runner)
		if err != nil {
			return err
		}
		found, err := measured.Solve(runner)
		if right := IsRight(protocol.Response{Number: found.Number, Point: found.Point}, stated); err != nil || right != nil && *right {
			return err
		}
		return msg.T("The run does not give the stated answer: {found}.", "found", describeSolution(found))
	}, err
}

func describeSolution(s protocol.Solution) string {
	switch {
	case s.Number != nil:
		return describe(*s.Number)
	case s.Point != nil:
		return "(" + describe(s.Point[0]) + ", " + describe(s.Point[1]) + ")"
	}
	return "–"
}

func (q *Question) checkChoices(texts []string) (func(Runner) error, error) {
	if len(texts) != q.spec.Choices {
		return nil, msg.T("“check:” needs a condition or “-” for each of the {n} choices, with “;” between them.", "n", q.spec.Choices)
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) != "-" }) {
		return nil, errNoClause
	}
	conditions := make([]condition, len(texts))
	for i, text := range texts {
		if strings.TrimSpace(text) == "-" {
			continue
		}
		var err error
		if conditions[i], err = parseCondition(text, q.e); err != nil {
			return nil, err
		}
	}
	return func(runner Runner) error {
		r := runner.on(q.e)
		for i, c := range conditions {
			checks := c.check(r)
			if r.err == nil && len(checks) > 0 && AllMet(checks) != slices.Contains(q.spec.Right, i) {
				return msg.T("The run does not agree with the mark on choice {n}: {found}.", "n", i+1, "found", textsOf(checks))
			}
		}
		return r.err
	}, nil
}

func textsOf(checks []Check) (texts []msg.Text) {
	for _, check := range checks {
		texts = append(texts, check.Text)
	}
	return texts
}

func (q *Question) checkGoalIsMet(changes string) (func(Runner) error, error) {
	link := q.e.Core()
	for pair := range strings.SplitSeq(changes, "&") {
		key, _, _ := strings.Cut(pair, "=")
		_, link = experiment.Take(link, key)
	}
	solved, err := experiment.Parse(link + "&" + changes)
	if err == nil && len(solved.Warnings) > 0 {
		err = solved.Warnings[0]
	}
	return func(runner Runner) error {
		checks, err := q.CheckGoal(runner, solved)
		if err == nil && !AllMet(checks) {
			return msg.T("The run does not give the stated answer: {found}.", "found", textsOf(checks))
		}
		if checks, err = q.CheckGoal(runner, q.e); err == nil && AllMet(checks) {
			return msg.T("The step’s own link meets this goal already.")
		}
		return err
	}, err
}
