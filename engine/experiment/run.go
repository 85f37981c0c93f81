package experiment

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/methods"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// InnerPrefix goes before the keys of an inner method's settings.
const InnerPrefix = "local."

// Run is one method of the race.
type Run struct {
	engine.Setup
	// OwnSteps says that Steps is the run's own, not the experiment's.
	OwnSteps bool
	// Label, unless empty, is the name that the link gives the run.
	Label string
}

// Append writes the run as the key "run" holds it.
func (r *Run) Append(link []byte) []byte {
	link = r.Values.Append(append(link, linktext.Escape(r.Method.ID)...), "")
	if r.Inner != nil {
		link = r.Inner.Values.Append(link, InnerPrefix)
	}
	if r.OwnSteps {
		link = strconv.AppendInt(append(link, ",steps:"...), int64(r.Steps), 10)
	}
	return r.appendCommonSettings(link)
}

func (e *Experiment) readRuns(q *query) error {
	specs := q.lists["run"]
	if len(specs) > MaxRuns {
		return msg.T("The link has {n} runs. The limit is {limit}.", "n", len(specs), "limit", MaxRuns)
	}
	if len(specs) == 0 {
		for _, own := range e.own {
			specs = append(specs, own.ID)
		}
	}
	if len(specs) == 0 {
		specs = []string{"gd", "cg"}
		switch {
		case e.Surface.Feasible != nil:
			specs = []string{"projected", "sqp"}
		case e.Surface.Lasso.Lambda > 0:
			specs = []string{"ista", "fista"}
		case e.Data != nil && methods.Find("lm").RunsOn(e.Surface) == nil:
			specs = []string{"lm", "gd"}
		case e.curve:
			specs[1] = "newton"
		case q.values["surface"] == "" && e.Entry != nil && e.Data == nil:
			specs[0] = "gd,eta:0.18" // the opening picture: just stable, so that it zig-zags
		}
	}
	for _, spec := range specs {
		run, err := e.parseRun(spec, !q.has("steps") && e.Problem.Evals == 0)
		if err != nil {
			return err
		}
		e.Runs = append(e.Runs, run)
	}
	return nil
}

func (e *Experiment) writeRuns(link []byte) []byte {
	for _, run := range e.Runs {
		link = run.Append(append(link, "&run="...))
	}
	return link
}

// parseRun reads id,key:value,…. With autoSteps, a method that has a default number of steps takes it.
func (e *Experiment) parseRun(spec string, autoSteps bool) (*Run, error) {
	label, spec, err := takeLabel(spec)
	if err != nil {
		return nil, err
	}
	id, settings, err := SplitSpec(spec)
	if err != nil {
		return nil, err
	}
	method, err := e.findMethod(id)
	if err != nil {
		return nil, err
	}
	run := &Run{Setup: engine.Setup{Steps: e.Steps}, Label: label}
	var own, inner []Setting
	askedAuto := false
	for _, s := range settings {
		key, isInner := strings.CutPrefix(s.Key, InnerPrefix)
		switch {
		case isInner && method.Inner != nil:
			inner = append(inner, Setting{key, s.Value})
		case s.Key == startYKey && e.curve:
			return nil, msg.T("A curve has one variable, so a run on it takes no “{key}”.", "key", s.Key)
		case s.Key == startXKey || s.Key == startYKey:
			if err := run.setStart(s); err != nil {
				return nil, err
			}
		case s.Key != stepsParam.Key:
			own = append(own, s)
		case param.Fold(s.Value) == "auto":
			autoSteps, askedAuto = e.Problem.Evals == 0, true
		default:
			steps, err := stepsParam.Parse(s.Value)
			if err != nil {
				return nil, err
			}
			run.Steps, run.OwnSteps = int(steps), true
		}
	}
	if err := e.setUp(&run.Setup, method, method.ParamsOn(e.Surface), own); err != nil {
		return nil, err
	}
	if method.Inner != nil {
		run.Inner = &engine.Setup{}
		local := method.Inner(run.Values.Choice("local"))
		if err := e.setUp(run.Inner, local, local.OwnParamsOn(e.Surface), inner); err != nil {
			return nil, err
		}
		run.Inner.SetSteps(int(stepsParam.Default))
	}
	if key := method.StepsUnlessGiven; key != "" && run.Values.Given(key) && !askedAuto {
		autoSteps = false
	}
	if method.Replays && !run.OwnSteps { // no default may cut iterates short
		run.Steps, run.OwnSteps = run.DefaultSteps(&e.Problem), true
	} else if autoSteps && !run.OwnSteps {
		e.takeDefaultSteps(run, len(own) == 0)
	}
	run.SetSteps(run.Steps)
	return run, nil
}

func (e *Experiment) takeDefaultSteps(run *Run, nothingSet bool) {
	steps := run.DefaultSteps(run.ProblemOf(&e.Problem))
	if steps == 0 {
		return
	}
	run.Steps, run.OwnSteps = steps, true
	// A method with nothing set must run on any surface, however expensive, and leave work for a second run.
	for nothingSet && run.Steps > 1 && run.Work(&e.Problem) > MaxWork/2 {
		run.Steps /= 2
	}
}

func (e *Experiment) setUp(u *engine.Setup, m *engine.Method, params []*param.Param, settings []Setting) error {
	if err := m.RunsOn(e.Surface); err != nil {
		return refusePairing(m, err)
	}
	u.Method, u.Values = m, param.Defaults(params)
	if e.Data != nil { // an edit may leave it no validation rows, and early stopping that is off needs none
		settings = slices.DeleteFunc(settings, func(s Setting) bool { return s == Setting{engine.Patience.Key, "0"} })
	}
	for _, s := range settings {
		if u.Values.Find(s.Key) == nil {
			if err := e.misplaced(s.Key, m, params); err != nil {
				return err
			}
		}
	}
	if err := SetAll(u.Values, m.ID, settings); err != nil {
		return err
	}
	if m.AutoDefaults != nil && u.Values.NeedAutoDefaults() {
		if e.Expensive() && e.reader.Wait != nil {
			if err := e.reader.Wait(e.bytes()); err != nil {
				return err
			}
		}
		m.AutoDefaults(u.ProblemOf(&e.Problem), u.Values)
	}
	if m.Check != nil {
		return m.Check(u.Values)
	}
	return nil
}

func (e *Experiment) findMethod(id string) (*engine.Method, error) {
	if m := cmp.Or(e.findOwn(id), methods.Find(id)); m != nil {
		return m, nil
	}
	var ids []string
	for _, own := range e.own {
		ids = append(ids, own.ID)
	}
	for _, m := range methods.Methods() {
		ids = append(ids, m.ID)
	}
	return nil, msg.Sentences(msg.T("There is no method “{id}”.", "id", msg.Quote(id)), msg.Suggest(id, ids))
}

func refusePairing(m *engine.Method, why error) error {
	if m.Variables == 1 {
		return &InputError{Key: "run", cause: why, Offer: &Offer{msg.T("Run it on a curve"), methods.Home(m) + "&run=" + m.ID}}
	}
	ids := methods.SurfacesFor(m)
	if m.Needs != nil {
		why = msg.Sentences(msg.Of(why), msg.T("{method} runs on: {surfaces}.", "method", m.ID, "surfaces", strings.Join(ids, ", ")))
	}
	home := surfaces.Find(ids[0])
	return &InputError{
		Key:   "run",
		cause: why,
		Offer: &Offer{msg.T("Run it on {surface}", "surface", home.Name), "surface=" + home.ID + "&run=" + m.ID},
	}
}
