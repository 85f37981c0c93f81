package protocol

import (
	"cmp"
	"slices"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/render/backdrop"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// Scene describes an experiment: all that the page needs besides the steps.
type Scene struct {
	// Link is canonical, with the keys for what is on screen as they were sent.
	Link     string       `json:"link"`
	Warnings []string     `json:"warnings"`
	Surface  SceneSurface `json:"surface"`
	Start    Vec          `json:"start"`
	Steps    int          `json:"steps"`
	Evals    int          `json:"evals"`
	Seed     uint64       `json:"seed"`
	Stop     StopRules    `json:"stop"`
	Runs     []SceneRun   `json:"runs"`
	Layers   []Layer      `json:"layers"`
}

// StopRules are the tolerances at which a run stops.
type StopRules struct {
	Grad float64 `json:"grad"`
	Cost float64 `json:"cost"`
	Move float64 `json:"move"`
}

// Sym is a symmetric matrix: xx, xy, yy.
type Sym [3]float64

// SceneSurface describes the cost.
type SceneSurface struct {
	// ID is "" for a typed formula.
	ID    string `json:"id"`
	Name  string `json:"name"`
	About string `json:"about"`
	TeX   string `json:"tex"`
	// Source is the cost as it can be typed, with Letters as its `let`. It is "" for a cost made from samples.
	Source   string    `json:"source"`
	Letters  string    `json:"letters"`
	Controls []Control `json:"controls"`
	Domain   Box       `json:"domain"`
	Axes     [2]string `json:"axes"`
	Sampled  bool      `json:"sampled"`
	// Constraints is absent unless there are some, or a run calls for them.
	Constraints *SceneConstraints `json:"constraints,omitempty"`
	// Skewed says that the domain's sides differ so much that x and y each get a scale of their own.
	Skewed bool `json:"skewed,omitempty"`
	// Curve says that the cost has one variable. The picture's y is then the cost, and Domain ends in the range of costs to show.
	Curve bool `json:"curve,omitempty"`
	// Drifts says that the backdrop depends on the step.
	Drifts bool `json:"drifts"`
	// Stretch is H^½, scaled to determinant 1, where H is positive definite.
	Stretch *Sym `json:"stretch,omitempty"`
	// Theory says which point's Hessian the eigen-axes and the stretch use.
	Theory string `json:"theory,omitempty"`
}

// SceneRun describes one run.
type SceneRun struct {
	Method string `json:"method"`
	Name   string `json:"name"`
	// Label is the name, with what tells the run from another of the same method.
	Label string       `json:"label"`
	About string       `json:"about"`
	Rule  string       `json:"rule"`
	Kind  engine.Kind  `json:"kind"`
	Trail engine.Trail `json:"trail"`
	// Starts says that it sets out from the start point.
	Starts   bool `json:"starts"`
	Gradient bool `json:"gradient"`
	Random   bool `json:"random"`
	// IgnoresStart says that its method makes no use of any start.
	IgnoresStart bool `json:"ignoresStart,omitempty"`
	// Replays says that its steps were made elsewhere, and stand in the link's `path`.
	Replays bool `json:"replays,omitempty"`
	// Typed says that its method is a rule in the link's `def`.
	Typed bool `json:"typed,omitempty"`
	// AsRule is a built-in method's text as a rule, if it has one. AsRuleSettings are what that needs
	// besides the run's settings, and AsRuleNote names what it does otherwise.
	AsRule         string    `json:"asRule,omitempty"`
	AsRuleSettings string    `json:"asRuleSettings,omitempty"`
	AsRuleNote     string    `json:"asRuleNote,omitempty"`
	Steps          int       `json:"steps"`
	Controls       []Control `json:"controls"`
	Readings       []Reading `json:"readings"`
	Phases         []string  `json:"phases"`
}

// Reading names a column of a run's steps.
type Reading struct {
	Key    string `json:"key"`
	Symbol string `json:"symbol"`
	Label  string `json:"label"`
}

// NewReadings names readings in the reader's language.
func NewReadings(readings []*engine.Reading, l *lang.Language) []Reading {
	named := make([]Reading, len(readings))
	for i, r := range readings {
		named[i] = Reading{r.Key, cmp.Or(r.Symbol, r.Key), l.Translate(r.Label)}
	}
	return named
}

// Layer is a group of marks that the user can switch.
type Layer struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Off hides it unless the link's `layers` names it. Others are shown unless that has "no-" + id.
	Off bool `json:"off,omitempty"`
}

// NewScene describes an experiment in the reader's language.
func NewScene(e *experiment.Experiment, l *lang.Language) Scene {
	p := &e.Problem
	scene := Scene{
		Link: e.Link(), Warnings: l.TranslateAll(e.Warnings), Surface: describeSurface(e, l),
		Start: Vec{p.Start.X, p.Start.Y}, Steps: e.Steps, Evals: p.Evals, Seed: p.Seed,
		Stop: StopRules{p.Stop.Grad, p.Stop.Cost, p.Stop.Move},
	}
	layers := slices.Clip(backdrop.Layers(e.Surface))
	for i, run := range e.Runs {
		m := run.Method
		asRule := e.AsRule(i)
		scene.Runs = append(scene.Runs, SceneRun{
			Method: m.ID, Name: l.Translate(m.Name), Label: l.Translate(e.Label(i)), About: l.Translate(m.About), Rule: m.Rule,
			Kind: m.Kind, Trail: m.TrailOn(e.Surface), Starts: !m.IgnoresStart && (run.OwnStart.X == nil || run.OwnStart.Y == nil && !p.OnCurve()), Gradient: m.Gradient, Replays: m.Replays,
			IgnoresStart: m.IgnoresStart, Typed: e.IsRule(m), AsRule: asRule.Source, AsRuleSettings: asRule.Settings, AsRuleNote: l.Translate(asRule.Note),
			Random: m.Random != nil && m.Random(run.Values), Steps: run.Steps,
			Controls: runControls(run, p, l), Readings: NewReadings(run.ReadingsOn(e.Surface), l), Phases: l.TranslateAll(m.Phases),
		})
		layers = append(layers, m.Layers...)
	}
	for _, next := range layers {
		if next.NeedsPlane && p.OnCurve() {
			continue
		}
		if !slices.ContainsFunc(scene.Layers, func(listed Layer) bool { return listed.ID == next.ID }) {
			scene.Layers = append(scene.Layers, Layer{next.ID, l.Translate(next.Label), next.Off})
		}
	}
	return scene
}

func describeSurface(e *experiment.Experiment, l *lang.Language) SceneSurface {
	s := e.Surface
	var about msg.Text
	if e.Entry != nil {
		about = e.Entry.About
	}
	out := SceneSurface{
		ID: s.ID, Name: l.Translate(e.Name()), About: l.Translate(about), TeX: s.TeX, Source: s.Source,
		Letters: experiment.FormatLetters(s.Letters), Controls: NewControls(e.Settings, nil, l),
		Domain: NewBox(s.Window()), Curve: s.IsCurve(), Skewed: plane.Skewed(s.Domain), Sampled: s.Samples != nil, Drifts: s.Drift != nil, Theory: l.Translate(e.Problem.TheoryNote()),
	}
	out.Axes[0], out.Axes[1] = s.Axes()
	out.describeRestrictions(e, l)
	if m, ok := e.Problem.Stretch(); ok && engine.Finite(m.XX+m.XY+m.YY) {
		out.Stretch = &Sym{m.XX, m.XY, m.YY}
	}
	return out
}
