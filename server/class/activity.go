package class

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// Kind is a kind of activity.
type Kind string

const (
	noActivity Kind = ""
	predict    Kind = "predict"
	challenge  Kind = "challenge"
)

// maxEntryWork bounds the estimated nanoseconds of one entry, so that a full class can be scored again.
const maxEntryWork = 2e8

// Activity is what the lecturer asks of the class. The zero Activity asks nothing.
type Activity struct {
	Kind Kind `json:"kind"`
	// Round tells one question from the next.
	Round int `json:"round"`
	// Open says that answers are being taken. A prediction's guesses are shown once it is closed.
	Open bool `json:"open"`
	// Link fixes a challenge's surface, start, seed and budget, and Methods what may be entered.
	Link    string   `json:"link,omitempty"`
	Methods []string `json:"methods,omitempty"`

	rules *experiment.Experiment
}

// settle checks the activity, and makes its link canonical.
func (a *Activity) settle(parse func(link string) (*experiment.Experiment, error)) error {
	switch a.Kind {
	case noActivity, predict:
		a.Link, a.Methods = "", nil
		return nil
	case challenge:
	default:
		return msg.T("There is no activity “{id}”.", "id", msg.Quote(string(a.Kind)))
	}
	var err error
	if a.rules, err = parse(a.Link); err != nil {
		return err
	}
	a.Link = a.rules.Core()
	if a.rules.Problem.Evals == 0 || len(a.Methods) == 0 {
		return msg.T("A challenge needs a budget of evaluations and at least one method.")
	}
	if float64(a.rules.Problem.Evals)*a.rules.Surface.Work > maxEntryWork/4 {
		return msg.T("On this surface a challenge’s budget can be at most {n} evaluations.", "n", int(maxEntryWork/4/a.rules.Surface.Work))
	}
	for i, id := range a.Methods {
		m := methods.Find(id)
		if m == nil || slices.Index(a.Methods, id) < i {
			return msg.T("There is no method “{id}”.", "id", msg.Quote(id))
		}
		if err := m.RunsOn(a.rules.Surface); err != nil {
			return err
		}
	}
	return nil
}

// Submission is an answer as it is handed in: nothing in it is a score.
type Submission struct {
	Member   string        `json:"member"`
	Nickname string        `json:"nickname,omitempty"`
	Guess    *protocol.Vec `json:"guess,omitempty"`
	Link     string        `json:"link,omitempty"`
}

// Answer is a submission that the server has checked and, if it is an entry, run.
type Answer struct {
	Submission
	*Score
	serial int
}

// Score is how an entry did. Those that reach the minimum rank by the evaluations it took them;
// the others come after, by their lowest cost. Rounding noise at the minimum decides nothing.
type Score struct {
	Method  string          `json:"method"`
	Cost    protocol.Number `json:"cost"`
	Evals   int             `json:"evals"`
	Reached bool            `json:"reached"`
	// Draft and Path are its path, as a draft's header and payload.
	Draft *protocol.Draft `json:"draft"`
	Path  []byte          `json:"path"`
}

func (a *Activity) mark(ctx context.Context, s Submission, call *handlers.Call) (*Answer, error) {
	var err error
	if s.Nickname, err = cleanNickname(s.Nickname); err != nil {
		return nil, err
	}
	switch {
	case len(s.Member) > longestSecret:
	case a.Kind == predict && s.Guess != nil && max(math.Abs(s.Guess[0]), math.Abs(s.Guess[1])) < math.MaxFloat32:
		return &Answer{Submission: Submission{Member: s.Member, Guess: s.Guess}}, nil
	case a.Kind == challenge:
		e, err := a.admit(s.Link, call)
		if err != nil {
			return nil, err
		}
		score, err := scoreOf(ctx, e, call.Job.Yield)
		return &Answer{Submission: Submission{Member: s.Member, Nickname: s.Nickname, Link: e.Core()}, Score: score}, err
	}
	return nil, msg.T("That is no answer to the lecturer’s question.")
}

// cleanNickname keeps only what prints, so that a name cannot reorder or hide the text around it.
func cleanNickname(typed string) (string, error) {
	printing := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, typed)
	name := strings.Join(strings.Fields(printing), " ")
	if len([]rune(name)) > MaxNickname {
		return "", msg.T("A nickname has at most {n} characters.", "n", MaxNickname)
	}
	return name, nil
}

// admit reads an entry's link, and holds it to the challenge's rules.
func (a *Activity) admit(link string, call *handlers.Call) (*experiment.Experiment, error) {
	e, err := call.Parse(link)
	if err != nil {
		return nil, err
	}
	got, want := e.Runs[0].ProblemOf(&e.Problem), a.rules.Problem
	if e.Key != a.rules.Key || got.Start != want.Start || got.Seed != want.Seed || got.Evals != want.Evals {
		return nil, msg.T("An entry must keep the challenge’s surface, start, seed and budget.")
	}
	if len(e.Runs) != 1 || !slices.Contains(a.Methods, e.Runs[0].Method.ID) {
		return nil, msg.T("An entry is one run, of one of these methods: {methods}.", "methods", strings.Join(a.Methods, ", "))
	}
	if e.Runs[0].Work(&e.Problem) > maxEntryWork {
		return nil, msg.T("This entry would take too long to score. Use smaller settings.")
	}
	return e, nil
}

// target returns a test of whether a point has reached the minimum: it is in the well of the
// domain's lowest point, and at most a millionth of the way back up to the start.
func target(p *engine.Problem, yield func() error) (func(engine.Point) bool, error) {
	survey, err := p.Surface.Survey(yield)
	if err != nil {
		return nil, err
	}
	goal, wells := survey.Least+1e-6*max(p.Surface.Value(p.Start)-survey.Least, 0), survey.Wells()
	return func(point engine.Point) bool { return point.Cost <= goal && wells.LeadsToLeast(point.W) }, nil
}

func scoreOf(ctx context.Context, e *experiment.Experiment, yield func() error) (*Score, error) {
	reached, err := target(&e.Problem, yield)
	if err != nil {
		return nil, err
	}
	grid := protocol.GridOver(e.Surface.Domain)
	sketch := protocol.NewSketch(grid)
	score := &Score{Method: e.Runs[0].Method.ID}
	lowest := math.Inf(1)
	watch := func(b *engine.Batch) error {
		for _, step := range b.Steps {
			// A population's first generation is always made whole, even past the budget.
			if step.Evals <= e.Problem.Evals && step.Cost < lowest && !score.Reached {
				lowest, score.Evals, score.Reached = step.Cost, step.Evals, reached(step.Point)
			}
		}
		return sketch.Add(b)
	}
	if _, err := engine.Run(ctx, &e.Problem, &e.Runs[0].Setup, engine.Observer{Steps: watch, Yield: yield, Terse: true}); err != nil {
		return nil, err
	}
	score.Cost = protocol.Number(lowest)
	score.Draft = &protocol.Draft{Grid: grid, Runs: make([]protocol.DraftRun, 1)}
	score.Path = protocol.Pack([]*protocol.Sketch{sketch}, []protocol.Draft{*score.Draft})
	return score, nil
}
