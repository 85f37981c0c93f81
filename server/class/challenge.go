package class

import (
	"context"
	"math"
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/methods"
	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// maxEntryWork bounds the estimated nanoseconds of one entry, so that a full class can be scored again.
const maxEntryWork = 2e8

var errEntryWork = msg.T("This entry would take too long to score. Use smaller settings.")

// typedRule stands among a challenge's methods for any rule that a student types, and is that rule's name.
const typedRule = "mine"

// Challenge asks for the run that reaches the minimum in the fewest evaluations.
type Challenge struct {
	// Link fixes the surface, start, seed and budget, and Methods what may be entered.
	Link    string   `json:"link"`
	Methods []string `json:"methods"`
}

// read checks the challenge, and makes its link canonical.
func (c *Challenge) read(call *handlers.Call) (*experiment.Experiment, error) {
	e, err := call.Parse(c.Link)
	if err != nil {
		return nil, err
	}
	c.Link = e.Core()
	if e.Problem.Evals == 0 || len(c.Methods) == 0 {
		return nil, msg.T("A challenge needs a budget of evaluations and at least one method.")
	}
	if float64(e.Problem.Evals)*e.Surface.Work > maxEntryWork/4 {
		return nil, msg.T("On this surface a challenge’s budget can be at most {n} evaluations.", "n", int(maxEntryWork/4/e.Surface.Work))
	}
	for i, id := range c.Methods {
		switch m := methods.Find(id); {
		case m == nil && id != typedRule, slices.Index(c.Methods, id) < i:
			err = msg.T("There is no method “{id}”.", "id", msg.Quote(id))
		case id == typedRule:
			_, err = call.Parse(c.linkOf(Submission{Run: id, Rule: "w -= eta*g"}))
		default:
			err = m.RunsOn(e.Surface)
		}
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// linkOf gives the link of an entry. An entry is only a run, so it cannot change anything else.
// The link's own rules and paths are left out, since their names win over the allowed methods'.
func (c *Challenge) linkOf(entry Submission) string {
	link := c.Link
	for _, key := range []string{"def", "path", "run"} {
		_, link = experiment.Take(link, key)
	}
	if entry.Rule != "" {
		link += "&def=" + typedRule + ":" + linktext.Escape(entry.Rule)
	}
	return link + "&run=" + entry.Run
}

// Score is how an entry did.
type Score struct {
	Method  string          `json:"method"`
	Cost    protocol.Number `json:"cost"`
	Evals   int             `json:"evals"`
	Reached bool            `json:"reached"`
}

// Path is an entry's path, as a draft's header and payload.
type Path struct {
	Draft   protocol.Draft `json:"draft"`
	Payload []byte         `json:"payload"`
}

// scoreEntry runs an entry, and puts its canonical run, score and path in the answer.
func (r *rules) scoreEntry(ctx context.Context, call *handlers.Call, s Submission, a *Answer) error {
	allowed := r.Challenge.Methods
	errNotAllowed := msg.T("An entry is one run, of one of these methods: {methods}.", "methods", strings.Join(allowed, ", "))
	if s.Run == "" || strings.ContainsAny(s.Run, "&?#=") {
		return errNotAllowed
	}
	e, err := call.Parse(r.Challenge.linkOf(s))
	if err != nil {
		return err
	}
	entry := e.Runs[0]
	switch {
	case len(e.Runs) != 1 || !slices.Contains(allowed, entry.Method.ID):
		return errNotAllowed
	case entry.ProblemOf(&e.Problem).Start != r.experiment.Problem.Start:
		return msg.T("An entry must keep the challenge’s start.")
	case entry.Work(&e.Problem) > maxEntryWork:
		return errEntryWork
	}
	a.Run = string(entry.Append(nil))
	if e.IsRule(entry.Method) {
		a.Rule = s.Rule
	}

	reached, err := target(&e.Problem, call.Job.Yield)
	if err != nil {
		return err
	}
	grid := protocol.GridOver(e.Surface.Window())
	sketch := protocol.NewSketch(grid)
	draw := e.Problem.ForPicture(sketch.Add)
	score := &Score{Method: entry.Method.ID, Cost: protocol.Number(math.Inf(1))}
	watch := func(b *engine.Batch) error {
		for _, step := range b.Steps {
			// A population's first generation is always made whole, even past the budget.
			counts := step.Evals <= e.Problem.Evals && !score.Reached && step.Cost < float64(score.Cost)
			if counts && (e.Surface.Feasible == nil || e.Surface.Feasible.Contains(step.W)) {
				score.Cost, score.Evals, score.Reached = protocol.Number(step.Cost), step.Evals, reached(step.Point)
			}
		}
		return draw(b)
	}
	if _, err := engine.Run(ctx, &e.Problem, &entry.Setup, engine.Observer{Steps: watch, Yield: call.Job.Yield, Terse: true}); err != nil {
		return err
	}
	draft := protocol.Draft{Grid: grid, Runs: make([]protocol.DraftRun, 1)}
	a.Score, a.Path = score, &Path{draft, protocol.Pack([]*protocol.Sketch{sketch}, []protocol.Draft{draft})}
	return nil
}

// target returns a test of whether a point has reached the minimum: it is in the well of the
// domain's lowest point, and at most a millionth of the way back up to the start.
func target(p *engine.Problem, yield func() error) (func(engine.Point) bool, error) {
	survey, err := p.Surface.Survey(yield)
	if err != nil {
		return nil, err
	}
	goal, wells := survey.Least+1e-6*math.Abs(p.Surface.Value(p.Start)-survey.Least), survey.Wells()
	return func(point engine.Point) bool { return point.Cost <= goal && wells.LeadsToLeast(point.W) }, nil
}
