package protocol

import (
	"slices"
	"strconv"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/surfaces/base/param"
)

// SceneConstraints describes the constraints, of which there may be none yet.
type SceneConstraints struct {
	// TeX typesets each as it was read, with its name if there are several.
	TeX []string `json:"tex"`
	// Letters is the part of `let` that the key `st` needs.
	Letters string `json:"letters"`
}

// describeRestrictions adds the constraints and the lasso's slider, also if only a run calls for them.
func (out *SceneSurface) describeRestrictions(e *experiment.Experiment, l *lang.Language) {
	anyRun := func(is func(*engine.Method) bool) bool {
		return slices.ContainsFunc(e.Runs, func(run *experiment.Run) bool { return is(run.Method) })
	}
	if e.Settings.Find(experiment.Lasso.Key) == nil && anyRun(func(m *engine.Method) bool { return m.Proximal }) {
		out.Controls = append(out.Controls, NewControls(param.Defaults([]*param.Param{experiment.Lasso}), nil, l)...)
	}
	if e.Surface.Feasible == nil && !anyRun(func(m *engine.Method) bool { return m.Constrained && m.Kind != engine.Global }) {
		return
	}
	out.Constraints = &SceneConstraints{TeX: []string{}, Letters: experiment.FormatLetters(e.Constants())}
	all := e.Surface.FeasibleSet().Constraints
	for i, c := range all {
		tex := c.Statement
		if len(all) > 1 {
			tex = `c_` + strconv.Itoa(i+1) + `\!:\ ` + tex
		}
		out.Constraints.TeX = append(out.Constraints.TeX, tex)
	}
}
