package protocol

import (
	"cmp"
	"slices"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/render/backdrop"
	"zigzag/surfaces/base/msg"
)

// Scene describes an experiment: all that the page needs besides the steps.
type Scene struct {
	Type     string             `json:"type"`
	Link     string             `json:"link"`
	Warnings []string           `json:"warnings"`
	Surface  sceneSurface       `json:"surface"`
	Start    [2]float64         `json:"start"`
	Steps    int                `json:"steps"`
	Evals    int                `json:"evals"`
	Seed     uint64             `json:"seed"`
	Stop     map[string]float64 `json:"stop"`
	Runs     []sceneRun         `json:"runs"`
	Layers   []layer            `json:"layers"`
}

type sceneSurface struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	About    string    `json:"about"`
	TeX      string    `json:"tex"`
	Source   string    `json:"source"`
	Letters  string    `json:"letters"`
	Controls []Control `json:"controls"`
	Domain   Box       `json:"domain"`
	Axes     [2]string `json:"axes"`
	Sampled  bool      `json:"sampled"`
	Drifts   bool      `json:"drifts"`
	Stretch  []Number  `json:"stretch,omitempty"`
	Theory   string    `json:"theory,omitempty"`
}

type sceneRun struct {
	Method   string       `json:"method"`
	Name     string       `json:"name"`
	Label    string       `json:"label"`
	About    string       `json:"about"`
	Rule     string       `json:"rule"`
	Kind     engine.Kind  `json:"kind"`
	Trail    engine.Trail `json:"trail"`
	Starts   bool         `json:"starts"`
	Gradient bool         `json:"gradient"`
	Random   bool         `json:"random"`
	Steps    int          `json:"steps"`
	Controls []Control    `json:"controls"`
	Readings []Reading    `json:"readings"`
	Phases   []string     `json:"phases"`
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

type layer struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Off   bool   `json:"off,omitempty"`
}

// NewScene describes an experiment in the reader's language.
func NewScene(e *experiment.Experiment, l *lang.Language) Scene {
	p := &e.Problem
	scene := Scene{
		Type: "scene", Link: e.Link(), Warnings: l.TranslateAll(e.Warnings), Surface: describeSurface(e, l),
		Start: [2]float64{p.Start.X, p.Start.Y}, Steps: e.Steps, Evals: p.Evals, Seed: p.Seed,
		Stop: map[string]float64{"grad": p.Stop.Grad, "cost": p.Stop.Cost, "move": p.Stop.Move},
	}
	layers := slices.Clip(backdrop.Layers(e.Surface))
	for i, run := range e.Runs {
		m := run.Method
		scene.Runs = append(scene.Runs, sceneRun{
			Method: m.ID, Name: l.Translate(m.Name), Label: l.Translate(e.Label(i)), About: l.Translate(m.About), Rule: m.Rule,
			Kind: m.Kind, Trail: m.Trail, Starts: !m.IgnoresStart, Gradient: m.Gradient,
			Random: m.Random != nil && m.Random(run.Values), Steps: run.Steps,
			Controls: runControls(run, p, l), Readings: NewReadings(run.ReadingsOn(e.Surface), l), Phases: l.TranslateAll(m.Phases),
		})
		layers = append(layers, m.Layers...)
	}
	for _, next := range layers {
		if !slices.ContainsFunc(scene.Layers, func(listed layer) bool { return listed.ID == next.ID }) {
			scene.Layers = append(scene.Layers, layer{next.ID, l.Translate(next.Label), next.Off})
		}
	}
	return scene
}

func describeSurface(e *experiment.Experiment, l *lang.Language) sceneSurface {
	s := e.Surface
	var about msg.Text
	if e.Entry != nil {
		about = e.Entry.About
	}
	out := sceneSurface{
		ID: s.ID, Name: l.Translate(e.Name()), About: l.Translate(about), TeX: s.TeX, Source: s.Source,
		Letters: experiment.FormatLetters(s.Letters), Controls: NewControls(e.Settings, nil, l),
		Domain: NewBox(s.Domain), Sampled: s.Samples != nil, Drifts: s.Drift != nil, Theory: l.Translate(e.Problem.TheoryNote()),
	}
	out.Axes[0], out.Axes[1] = s.Axes()
	if m, ok := e.Problem.Stretch(); ok {
		out.Stretch = []Number{Number(m.XX), Number(m.XY), Number(m.YY)}
	}
	return out
}
