package experiment

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment/linktext"
	"zigzag/engine/iterates"
	"zigzag/surfaces/base/msg"
)

func (e *Experiment) readPaths(q *query) error {
	for _, value := range q.lists["path"] {
		typed, points, found := strings.Cut(value, ":")
		if !found {
			return msg.T("“path” must be a name and its iterates, such as mine:0,1;0.5,0.8.")
		}
		name, err := e.newName(typed)
		if err != nil {
			return err
		}
		path, err := e.reader.Cache.path(points)
		if err != nil {
			return msg.T("{owner}: {problem}", "owner", name, "problem", msg.Of(err))
		}
		if e.curve && slices.ContainsFunc(path.W, func(w r2.Vec) bool { return w.Y != 0 }) {
			return msg.T("The iterates “{name}” have two variables, and a curve has one. Remove that run, or give 0 as each second number.", "name", name)
		}
		e.own = append(e.own, ownMethod{Method: path.Method(name, e.References), path: path})
	}
	return nil
}

// writePaths leaves out a path that no run draws, since it would fill the link unseen.
func (e *Experiment) writePaths(link []byte) []byte {
	for _, own := range e.own {
		if own.path != nil && e.runs(own.Method) {
			link = own.path.Append(appendAll(link, "&path=", linktext.Escape(own.ID), ":"))
		}
	}
	return link
}

// References lists the runs that iterates made elsewhere can be compared with.
func (e *Experiment) References() (references []iterates.Reference) {
	for i, run := range e.Runs {
		if !run.Method.Replays {
			references = append(references, e.Reference(i))
		}
	}
	return references
}

// Reference returns run i as something to compare iterates with.
func (e *Experiment) Reference(i int) iterates.Reference {
	return iterates.Reference{Name: e.Label(i), Problem: &e.Problem, Setup: &e.Runs[i].Setup}
}

// comparisonWork estimates what comparing the link's paths with its other runs costs.
func (e *Experiment) comparisonWork() (work float64) {
	for _, own := range e.own {
		if own.path != nil && e.runs(own.Method) {
			work += own.path.Work(e.References()...)
		}
	}
	return work
}
