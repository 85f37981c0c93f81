package experiment

import (
	"cmp"

	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

// Name names the surface.
func (g *Ground) Name() msg.Text {
	if g.Entry == nil {
		return msg.T("Typed formula")
	}
	return g.Entry.Name
}

// Label names run i by its method, and by the settings that tell it from other runs of that method.
func (e *Experiment) Label(i int) msg.Text {
	const mostDifferences = 2
	run := e.Runs[i]
	var differences []msg.Text
	for _, p := range run.Values.Params {
		if len(differences) < mostDifferences && e.differs(run, p.Key) {
			differences = append(differences, DescribeSetting(p, run.Values))
		}
	}
	if len(differences) == 0 {
		return run.Method.Name
	}
	return msg.T("{method} ({settings})", "method", run.Method.Name, "settings", differences)
}

func (e *Experiment) differs(run *Run, key string) bool {
	for _, other := range e.Runs {
		if other.Method == run.Method && other.Values.Float(key) != run.Values.Float(key) {
			return true
		}
	}
	return false
}

// DescribeSetting gives a setting in a word or two, such as “η = 0.1”.
func DescribeSetting(p *param.Param, v param.Values) msg.Text {
	if len(p.Choices) > 0 {
		return p.Choices[v.Int(p.Key)].Label
	}
	return msg.Raw(cmp.Or(p.Symbol, p.Key) + " = " + msg.Number(v.Float(p.Key)))
}
