package question

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// reference names something about one run, as in "cost", "2.cost" or "2.cost@5".
type reference struct {
	run  int
	name string
	// step is lastStep unless the reference names one.
	step int
}

const lastStep = -1

var referencePattern = regexp.MustCompile(`^(?:([1-9])\.)?(\pL[\pL\d_-]*)(?:\s*@\s*(\d{1,7}))?$`)

func parseReference(text string, e *experiment.Experiment) (reference, error) {
	found := referencePattern.FindStringSubmatch(param.Fold(text))
	if found == nil {
		return reference{}, msg.T("“{text}” is neither a number nor a name such as “steps” or “2.cost@5”.", "text", msg.Quote(text))
	}
	r := reference{name: found[2], step: lastStep}
	if found[1] != "" {
		r.run = int(found[1][0] - '1')
	}
	if found[3] != "" {
		r.step, _ = strconv.Atoi(found[3]) // it has only digits
	}
	if r.run >= len(e.Runs) {
		return r, msg.T("The experiment has no run {n}.", "n", r.run+1)
	}
	return r, nil
}

// moment is a run as it stands at one step.
type moment struct {
	engine.Step
	number   int
	lowest   float64
	readings []float64
	// outcome is that of the whole run.
	outcome engine.Outcome
}

// Runner makes the runs that a question refers to.
type Runner struct {
	Context context.Context
	// Yield is engine.Observer's, and may be nil.
	Yield func() error
}

// runs makes an experiment's runs as they are needed. The first error ends all work, and is kept.
type runs struct {
	Runner
	e       *experiment.Experiment
	moments map[[2]int]*moment
	err     error
}

func (r Runner) on(e *experiment.Experiment) *runs {
	return &runs{Runner: r, e: e, moments: map[[2]int]*moment{}}
}

// at gives the step that a reference names or, if the run ends before it, the last.
func (r *runs) at(ref reference) *moment {
	key := [2]int{ref.run, ref.step}
	if m := r.moments[key]; m != nil {
		return m
	}
	m := &moment{lowest: math.Inf(1)}
	r.moments[key] = m
	watch := func(b *engine.Batch) error {
		width := len(b.Readings) / len(b.Steps)
		for i, step := range b.Steps {
			if ref.step != lastStep && b.First+i > ref.step {
				break
			}
			m.Step, m.number, m.readings = step, b.First+i, append(m.readings[:0], b.Readings[i*width:(i+1)*width]...)
			if step.Cost < m.lowest {
				m.lowest = step.Cost
			}
		}
		return nil
	}
	if r.err == nil {
		run := r.e.Runs[ref.run]
		m.outcome, r.err = engine.Run(r.Context, &r.e.Problem, &run.Setup, engine.Observer{Steps: watch, Readings: true, Yield: r.Yield, Terse: true})
	}
	return m
}

// measure is a number that is read from a run.
type measure struct {
	name  string
	label msg.Text
	// counts says that it is a whole number.
	counts bool
	read   func(*moment) float64
}

var commonMeasures = []measure{
	{"steps", msg.T("steps"), true, func(m *moment) float64 { return float64(m.number) }},
	{"evals", msg.T("evaluations"), true, func(m *moment) float64 { return float64(m.Evals) }},
	{"cost", msg.T("cost"), false, func(m *moment) float64 { return m.Cost }},
	{"lowest", msg.T("lowest cost"), false, func(m *moment) float64 { return m.lowest }},
}

// measuresOf lists what can be read from a run. Where a reading and a setting share a name, the reading is found first.
func measuresOf(e *experiment.Experiment, run *experiment.Run) []measure {
	x, y := e.Surface.Axes()
	all := append(slices.Clone(commonMeasures),
		measure{"x", msg.Raw(x), false, func(m *moment) float64 { return m.W.X }},
		measure{"y", msg.Raw(y), false, func(m *moment) float64 { return m.W.Y }})
	for i, reading := range run.ReadingsOn(e.Surface) {
		all = append(all, measure{name: param.Fold(reading.Key), label: reading.Label, read: func(m *moment) float64 {
			if i >= len(m.readings) {
				return math.NaN()
			}
			return m.readings[i]
		}})
	}
	for _, values := range []param.Values{run.Values, e.Settings} {
		for _, p := range values.Params {
			all = append(all, measure{name: param.Fold(p.Key), label: p.Label, read: func(*moment) float64 { return values.Float(p.Key) }})
		}
	}
	return all
}

// term is a number: one that is written out, or a measure of a run.
type term struct {
	constant float64
	ref      reference
	// measure is nil for a constant.
	measure *measure
}

func parseTerm(text string, e *experiment.Experiment) (term, error) {
	if x, ok := param.ParseNumber(text); ok {
		return term{constant: x}, nil
	}
	ref, err := parseReference(text, e)
	if err != nil {
		return term{}, err
	}
	var names []string
	for _, m := range measuresOf(e, e.Runs[ref.run]) {
		if m.name == ref.name {
			return term{ref: ref, measure: &m}, nil
		}
		names = append(names, m.name)
	}
	return term{}, unknownName(ref.name, names)
}

func unknownName(name string, known []string) error {
	return msg.Sentences(msg.T("This run has no “{name}”.", "name", msg.Quote(name)), msg.Suggest(name, known))
}

func (t term) value(r *runs) float64 {
	if t.measure == nil {
		return t.constant
	}
	return t.measure.read(r.at(t.ref))
}
