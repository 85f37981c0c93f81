package experiment

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/param"
)

var (
	stepsParam = &param.Param{Key: "steps", Default: 300, Allowed: param.Between(0, engine.MaxSteps), Integer: true}
	evalsParam = &param.Param{Key: "evals", Allowed: param.Between(0, 1e12), Integer: true}
	seedParam  = &param.Param{Key: "seed", Default: 1, Allowed: param.Between(0, 1<<53-1), Integer: true}

	countParams = []*param.Param{stepsParam, evalsParam, seedParam}
	stopParams  = []*param.Param{
		{Key: "grad", Default: engine.DefaultStop.Grad, Allowed: param.NonNegative},
		{Key: "cost", Default: engine.DefaultStop.Cost, Allowed: param.NonNegative},
		{Key: "move", Default: engine.DefaultStop.Move, Allowed: param.NonNegative},
	}
)

func (e *Experiment) readProblem(q *query) error {
	p := &e.Problem
	p.Surface, p.Start = e.Surface, e.Surface.Start
	if typed, given := q.values["start"]; given {
		n, err := splitNumbers("start", "x,y", typed)
		if err != nil {
			return Refuse("start", err)
		}
		p.Start = r2.Vec{X: n[0], Y: n[1]}
	}

	counts := param.Defaults(countParams)
	for _, count := range countParams {
		if typed, given := q.values[count.Key]; given {
			x, err := count.Parse(typed)
			if err != nil {
				return Refuse(count.Key, err)
			}
			counts.Set(count.Key, x)
		}
	}
	e.Steps, p.Evals, p.Seed = counts.Int("steps"), counts.Int("evals"), uint64(counts.Float("seed"))
	if p.Evals > 0 && !counts.Given("steps") { // in a race by evaluations, steps must not end it first
		e.Steps = min(p.Evals, engine.MaxSteps)
	}

	stop := param.Defaults(stopParams)
	settings, err := splitSettings(q.values["stop"])
	if err == nil {
		err = SetAll(stop, "stop", settings)
	}
	p.Stop = engine.Stop{Grad: stop.Float("grad"), Cost: stop.Float("cost"), Move: stop.Float("move")}
	return Refuse("stop", err)
}

// spell writes the canonical link, less the language and what is on screen.
func (e *Experiment) spell() string {
	p := &e.Problem
	link := make([]byte, 0, 256+len(e.Key))
	for _, part := range [...]string{
		"v=", strconv.Itoa(Version), "&", e.Key, "&start=", param.Format(p.Start.X), ",", param.Format(p.Start.Y),
		"&steps=", strconv.Itoa(e.Steps), "&evals=", param.Format(float64(p.Evals)), "&seed=", strconv.FormatUint(p.Seed, 10),
		"&stop=grad:", param.Format(p.Stop.Grad), ",cost:", param.Format(p.Stop.Cost), ",move:", param.Format(p.Stop.Move),
	} {
		link = append(link, part...)
	}
	for _, run := range e.Runs {
		link = run.Append(append(link, "&run="...))
	}
	return string(link)
}

// Core returns the canonical link of what is computed, with no language and nothing of the screen.
func (e *Experiment) Core() string { return e.core }

// Link returns the canonical link: every value is spelled out, and parsing it gives itself.
func (e *Experiment) Link() string { return e.core + e.View.spelled }
