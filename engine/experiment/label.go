package experiment

import (
	"cmp"
	"slices"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Name names the surface.
func (l *Landscape) Name() msg.Text {
	if l.Entry == nil {
		return msg.T("Typed formula")
	}
	return l.Entry.Name
}

// Label names run i: as the link does, or else by its method and by what tells it from other runs of that method.
func (e *Experiment) Label(i int) msg.Text {
	const mostDifferences = 2
	run := e.Runs[i]
	if run.Label != "" {
		return msg.Raw(run.Label)
	}
	differences := e.differences(&run.Setup, func(other *Run) *engine.Setup { return &other.Setup })
	if run.Inner != nil {
		differences = append(differences, e.differences(run.Inner, func(other *Run) *engine.Setup { return other.Inner })...)
	}
	start := run.ProblemOf(&e.Problem).Start
	if slices.ContainsFunc(e.Runs, func(other *Run) bool { return other.Method == run.Method && other.ProblemOf(&e.Problem).Start != start }) {
		// A default step size depends on the start, so the start is the first thing to say.
		differences = slices.Insert(differences, 0, msg.T("from {w}", "w", start))
	}
	if len(differences) == 0 {
		return run.Method.Name
	}
	return msg.T("{method} ({settings})", "method", run.Method.Name, "settings", differences[:min(len(differences), mostDifferences)])
}

// differences describes the settings in which u differs from some run's part with the same method.
func (e *Experiment) differences(u *engine.Setup, partOf func(*Run) *engine.Setup) (described []msg.Text) {
	for _, p := range u.Values.Params {
		differs := func(run *Run) bool {
			other := partOf(run)
			return other != nil && other.Method == u.Method && other.Values.Applies(p) && other.Values.Float(p.Key) != u.Values.Float(p.Key)
		}
		if u.Values.Applies(p) && slices.ContainsFunc(e.Runs, differs) {
			described = append(described, DescribeSetting(p, u.Values))
		}
	}
	return described
}

// DescribeSetting gives a setting in a word or two, such as “η = 0.1”.
func DescribeSetting(p *param.Param, v param.Values) msg.Text {
	if len(p.Choices) > 0 {
		return p.Choices[v.Int(p.Key)].Label
	}
	return msg.Raw(cmp.Or(p.Symbol, p.Key) + " = " + msg.Number(v.Float(p.Key)))
}
