package class

import (
	"context"
	"slices"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/methods"
	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces"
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
		if methods.Find(id) == nil && id != typedRule || slices.Index(c.Methods, id) < i {
			return nil, msg.T("There is no method “{id}”.", "id", msg.Quote(id))
		}
		if err := admit(id, e.Surface); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// admit says why a method cannot be entered on a surface, or returns nil.
func admit(id string, s *surfaces.Surface) error {
	switch {
	case id != typedRule:
		return methods.Find(id).RunsOn(s)
	case s.Feasible != nil || s.Lasso.Lambda > 0:
		// A rule would have to hold their coordinates, which no moved copy could tell from the minimum's.
		return msg.T("A challenge with constraints or a lasso term takes no typed rules.")
	}
	return nil
}

// offer lists the methods that a challenge on a link's surface may allow.
func offer(_ context.Context, call *handlers.Call, request *OfferRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	ids := []string{typedRule}
	for _, m := range methods.Methods() {
		ids = append(ids, m.ID)
	}
	return call.Finish(Offer{slices.DeleteFunc(ids, func(id string) bool { return admit(id, e.Surface) != nil })}, nil)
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

	scorer, err := newScorer(ctx, &e.Problem, call.Job.Yield)
	if err != nil {
		return err
	}
	grid := protocol.GridOver(e.Surface.Window())
	sketch := protocol.NewSketch(grid)
	own, err := scorer.score(trial{problem: &e.Problem, setup: &entry.Setup}, e.Problem.ForPicture(sketch.Add))
	if err != nil {
		return err
	}
	draft := protocol.Draft{Grid: grid, Runs: make([]protocol.DraftRun, 1)}
	a.Path = &Path{draft, protocol.Pack([]*protocol.Sketch{sketch}, []protocol.Draft{draft})}
	if e.IsRule(entry.Method) {
		// The TeX has no spaces or comments, so the same rule gets the same copies however it is typed.
		text := string(entry.Values.Append([]byte(entry.Method.Rule), ""))
		a.Rule = s.Rule
		a.Score, err = scorer.controlled(own, MovedCopies, scorer.movedCopies(&entry.Setup, text))
	} else {
		a.Score, err = scorer.controlled(own, NoDecay, scorer.withoutDecay(entry.Setup))
	}
	return err
}
