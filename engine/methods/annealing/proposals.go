package annealing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var (
	proposalLayer = &draw.Layer{ID: "proposals", Label: msg.T("Recent proposals")}
	trialLayers   = []*draw.Layer{draw.Moves, proposalLayer, temperatureLayer, visitLayer, densityLayer}
)

// shownTrials is how many proposals stay on the plot, fading.
const shownTrials = 60

var results = []struct {
	role draw.Role
	name msg.Text
}{
	{draw.Rejected, msg.T("rejected")},
	{draw.Accepted, msg.T("downhill")},
	{draw.Uphill, msg.T("accepted uphill")},
}

func (t *trial) role() draw.Role {
	switch {
	case !t.accepted:
		return draw.Rejected
	case t.delta > 0:
		return draw.Uphill
	}
	return draw.Accepted
}

// show draws and explains the latest trial, given how its temperature, point and ΔC came about.
func (h *history) show(s *engine.Search, cooling, proposal, difference draw.Equation) {
	t := h.back(0)
	s.Draw(proposalLayer, h.marksByResult()...)
	if engine.Finite(t.to.X + t.to.Y) {
		s.Draw(draw.Moves, draw.New(draw.Arrows, t.role(), t.from, t.to).Labelled(msg.Raw("w′")).For("proposal"))
	}
	s.Explain(t.sentence(), cooling, proposal)
	if !t.outside {
		s.Explain(msg.Text{}, difference)
	}
	switch {
	case t.outside:
		s.Explain(msg.Text{}, draw.Eq(`w' \notin D \ \Rightarrow\ w \leftarrow w`, `w = @`, t.from))
	case t.delta > 0:
		comparison := `R = @ \ge p`
		if t.accepted {
			comparison = `R = @ < p`
		}
		s.Explain(msg.Text{},
			draw.Eq(`\term{chance}{p} = e^{-\Delta C/T}`, `p = \exp(-@/@) = @`, t.delta, t.t, t.p),
			draw.Eq(`\term{draw}{R} < p \ \Rightarrow\ w \leftarrow w'`, comparison+`,\quad w = @`, t.r, t.where()))
	default:
		s.Explain(msg.Text{}, draw.Eq(`\Delta C \le 0 \ \Rightarrow\ w \leftarrow w'`, `w = @`, t.to))
	}
	if s.WantsPanels() {
		s.Panel(t.panel())
	}
}

// marksByResult makes a mark for each result of the recent trials in the domain, the older the fainter.
// A result with no trial keeps its mark, so that the key does not change.
func (h *history) marksByResult() []draw.Mark {
	marks := make([]draw.Mark, len(results))
	for i, result := range results {
		marks[i] = draw.New(draw.Points, result.role).Named(result.name)
		for age := min(h.count, shownTrials) - 1; age >= 0; age-- {
			if t := h.back(age); !t.outside && t.role() == result.role {
				marks[i].At = append(marks[i].At, t.to)
				marks[i].Opacity = append(marks[i].Opacity, 1-0.85*float64(age)/shownTrials)
			}
		}
	}
	return marks
}

func (t *trial) sentence() msg.Text {
	switch {
	case t.outside:
		return msg.T("The proposal fell outside the domain, so it was rejected.")
	case math.IsInf(t.after, 1) && t.accepted:
		return msg.T("The cost has no value here or at the proposal, so the chain walks on until it finds one.")
	case math.IsInf(t.after, 1):
		return msg.T("The cost has no value at the proposal, which counts as the worst, so it was rejected.")
	case t.delta == 0:
		return msg.T("The proposal costs the same, so it was accepted.")
	case t.delta < 0:
		return msg.T("The proposal goes downhill by {fall}, so it was accepted.", "fall", -t.delta)
	case t.t == 0:
		return msg.T("The proposal goes uphill by {rise}, and at T = 0 every such move is rejected.", "rise", t.delta)
	case t.accepted:
		return msg.T("The proposal goes uphill by {rise}, but the draw R = {r} is below its chance {p}, so it was accepted.",
			"rise", t.delta, "r", t.r, "p", t.p)
	}
	return msg.T("The proposal goes uphill by {rise}, and the draw R = {r} is not below its chance {p}, so it was rejected.",
		"rise", t.delta, "r", t.r, "p", t.p)
}

// panel plots the trial's (ΔC, R) against the curve of acceptance: a point under the curve is accepted.
func (t *trial) panel() draw.Panel {
	left, right := t.shownChanges()
	curve := []r2.Vec{{X: left, Y: 1}, {Y: 1}}
	const pieces = 48
	for i := range pieces + 1 {
		// The points are densest near 0, where the curve falls steeply at a low temperature.
		delta := right * math.Pow(float64(i)/pieces, 3)
		curve = append(curve, r2.Vec{X: delta, Y: acceptProbability(max(delta, math.SmallestNonzeroFloat64), t.t)})
	}
	panel := draw.Panel{
		ID: "test", Title: msg.T("The acceptance test"), X: msg.T("change of cost ΔC"), Y: msg.T("chance"),
		Box: r2.Box{Min: r2.Vec{X: left}, Max: r2.Vec{X: right, Y: 1.1}},
		Marks: []draw.Mark{
			draw.New(draw.Area, draw.Accepted, append([]r2.Vec{{X: right}, {X: left}}, curve...)...),
			draw.New(draw.Path, draw.Curve, curve...).Named(msg.Raw("min(1, exp(−ΔC/T))")).For("chance"),
		},
		Note: msg.T("A proposal is accepted when its uniform draw R lands under the curve. Cooling pulls the curve to the left."),
	}
	if !engine.Finite(t.delta) {
		panel.Note = t.sentence()
		return panel
	}
	if t.delta > 0 {
		panel.Marks = append(panel.Marks,
			draw.New(draw.Points, draw.Curve, r2.Vec{X: t.delta, Y: t.p}).Labelled(msg.T("p = {p}", "p", t.p)).For("chance"))
	}
	panel.Marks = append(panel.Marks,
		draw.New(draw.Segments, draw.Guide, r2.Vec{X: t.delta}, r2.Vec{X: t.delta, Y: 1}),
		draw.New(draw.Points, t.role(), r2.Vec{X: t.delta, Y: t.r}).Labelled(msg.T("R = {r}", "r", t.r)).For("draw"))
	return panel
}

// shownChanges returns the stretch of ΔC to show. It moves by powers of two, so that the curve visibly
// changes as T falls, and it always holds the trial.
func (t *trial) shownChanges() (left, right float64) {
	extent := 4 * t.t
	if engine.Finite(t.delta) {
		extent = max(extent, 1.25*t.delta, -5*t.delta)
	}
	if extent == 0 {
		extent = 1
	}
	right = math.Exp2(math.Ceil(math.Log2(min(extent, 1e300))))
	return -right / 4, right
}
