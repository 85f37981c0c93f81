package experiment

import (
	"strconv"

	"zigzag/engine"
	"zigzag/surfaces/base/param"
)

var (
	stepsParam = &param.Param{Key: "steps", Default: 300, Allowed: param.Between(0, engine.MaxSteps), Integer: true}
	evalsParam = &param.Param{Key: "evals", Allowed: param.Between(0, 1e12), Integer: true}
	seedParam  = &param.Param{Key: "seed", Default: 1, Allowed: param.Between(0, 1<<53-1), Integer: true}

	stopParams = []*param.Param{
		{Key: "grad", Default: engine.DefaultStop.Grad, Allowed: param.NonNegative},
		{Key: "cost", Default: engine.DefaultStop.Cost, Allowed: param.NonNegative},
		{Key: "move", Default: engine.DefaultStop.Move, Allowed: param.NonNegative},
	}
)

func (e *Experiment) readStart(q *query) error {
	e.Problem.Start = e.Surface.Start
	typed, given := q.values["start"]
	if !given {
		return nil
	}
	start, err := e.parseStart(typed)
	e.Problem.Start = start
	return err
}

func (e *Experiment) writeStart(link []byte) []byte {
	return appendAll(link, "&start=", e.formatStart(e.Problem.Start))
}

// number reads a key that holds one number.
func (q *query) number(p *param.Param) (float64, error) {
	if typed, given := q.values[p.Key]; given {
		return p.Parse(typed)
	}
	return p.Default, nil
}

func (e *Experiment) readSteps(q *query) error {
	steps, err := q.number(stepsParam)
	e.Steps = int(steps)
	return err
}

func (e *Experiment) writeSteps(link []byte) []byte {
	return strconv.AppendInt(append(link, "&steps="...), int64(e.Steps), 10)
}

func (e *Experiment) readEvals(q *query) error {
	evals, err := q.number(evalsParam)
	e.Problem.Evals = int(evals)
	if evals > 0 && !q.has("steps") { // in a race by evaluations, steps must not end it first
		e.Steps = min(e.Problem.Evals, engine.MaxSteps)
	}
	return err
}

func (e *Experiment) writeEvals(link []byte) []byte {
	return appendAll(link, "&evals=", param.Format(float64(e.Problem.Evals)))
}

func (e *Experiment) readSeed(q *query) error {
	seed, err := q.number(seedParam)
	e.Problem.Seed = uint64(seed)
	return err
}

func (e *Experiment) writeSeed(link []byte) []byte {
	return strconv.AppendUint(append(link, "&seed="...), e.Problem.Seed, 10)
}

func (e *Experiment) readStop(q *query) error {
	stop := param.Defaults(stopParams)
	settings, err := splitSettings(q.values["stop"])
	if err == nil {
		err = SetAll(stop, "stop", settings)
	}
	e.Problem.Stop = engine.Stop{Grad: stop.Float("grad"), Cost: stop.Float("cost"), Move: stop.Float("move")}
	return err
}

func (e *Experiment) writeStop(link []byte) []byte {
	stop := e.Problem.Stop
	return appendAll(link, "&stop=grad:", param.Format(stop.Grad), ",cost:", param.Format(stop.Cost), ",move:", param.Format(stop.Move))
}

func appendAll(link []byte, parts ...string) []byte {
	for _, part := range parts {
		link = append(link, part...)
	}
	return link
}
