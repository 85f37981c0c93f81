package figure

import (
	"strings"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
)

// surfaceName names the surface for a title, with a formula's letters or those of its settings that are not as usual.
func (f *figure) surfaceName() msg.Text {
	name := f.costName()
	if typed := f.TypedConstraints(); len(typed) > 0 {
		var statements []string
		for _, c := range f.Surface.FeasibleSet().Constraints {
			statements = append(statements, c.Statement)
		}
		plain := strings.NewReplacer("<=", "≤", ">=", "≥").Replace(strings.Join(typed, "; "))
		name = msg.T("{cost}, subject to {constraints}", "cost", name, "constraints", formula(strings.Join(statements, `,\ `), plain))
	}
	var settings []msg.Text
	for _, p := range f.Settings.Params {
		setting := experiment.DescribeSetting(p, f.Settings)
		switch changed := f.Settings.Float(p.Key) != p.Default; {
		case p.Key == experiment.Lasso.Key:
			if f.Surface.Lasso.Lambda > 0 {
				settings = append(settings, msg.T("lasso, {setting}", "setting", setting))
			}
		case changed || f.Entry == nil || strings.HasPrefix(p.Key, experiment.ConstantPrefix):
			settings = append(settings, setting)
		}
	}
	if len(settings) == 0 {
		return name
	}
	return msg.T("{surface} ({settings})", "surface", name, "settings", settings)
}

func (f *figure) costName() msg.Text {
	switch {
	case f.Entry == nil:
		return msg.Raw(formula("C = "+f.Surface.TeX, "C = "+f.Surface.Source))
	case f.Data != nil:
		return msg.T("Fit of {model} to {n} rows", "model", formula(f.Data.ModelTeX, f.Data.Model), "n", len(f.Data.Points))
	}
	return f.Name()
}

// runName returns run i's label or, since a figure has no sliders, its method with the main settings.
func (f *figure) runName(i int) msg.Text {
	const mostSettings = 2
	run := f.Runs[i]
	var settings []msg.Text
	for _, p := range run.Values.Params {
		if p.Main && len(settings) < mostSettings && (p.Symbol != "" || len(p.Choices) > 0) && (!p.NeedsConstraints || f.Surface.Feasible != nil) {
			settings = append(settings, experiment.DescribeSetting(p, run.Values))
		}
	}
	if label := f.Label(i); len(settings) == 0 || run.Label != "" || label.English != run.Method.Name.English {
		return label
	}
	return msg.T("{method} ({settings})", "method", run.Method.Name, "settings", settings)
}

// clock names a time, in steps or in evaluations.
func (f *figure) clock(time int) string {
	if f.View.ByEvals {
		return f.translate(msg.Count(time, "{n} evaluation", "{n} evaluations"))
	}
	return f.translate(msg.T("step {k}", "k", time))
}
