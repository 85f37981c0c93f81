package export

import (
	"encoding/json"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
)

type jsonSurface struct {
	Domain     protocol.Box `json:"domain"`
	Train      [][]float64  `json:"train,omitempty"`
	Validation [][]float64  `json:"validation,omitempty"`
}

func writeJSON(j Job) error {
	surface := jsonSurface{Domain: protocol.NewBox(j.Surface.Domain)}
	if samples := j.Surface.Samples; samples != nil {
		surface.Train, surface.Validation = samples.AsGiven(samples.Train), samples.AsGiven(samples.Validation)
	}
	j.print("{")
	err := j.fields(field{"link", j.Link()}, field{"warnings", j.Language.TranslateAll(j.Warnings)}, field{"surface", surface})
	if err != nil {
		return err
	}
	j.print(`,"runs":[`)
	for i, run := range j.Runs {
		if i > 0 {
			j.print(",")
		}
		if err := j.jsonRun(run); err != nil {
			return err
		}
	}
	j.print("]}\n")
	return nil
}

// jsonRun puts the verdict after the steps, since it is not known before them.
func (j Job) jsonRun(run *experiment.Run) error {
	readings := run.ReadingsOn(j.Surface)
	j.print(`{"method":"` + run.Method.ID + `",`)
	if run.Label != "" {
		if err := j.fields(field{"label", run.Label}); err != nil {
			return err
		}
		j.print(",")
	}
	j.print(`"steps":[`)
	outcome, err := j.eachStep(run, func(text []byte, k int, step *engine.Step, values []float64) []byte {
		if k > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(append(text, "\n"+`{"k":`...), int64(k), 10)
		text = appendPair(append(text, `,"w":`...), step.W)
		text = protocol.AppendNumber(append(text, `,"cost":`...), step.Cost, protocol.Exact)
		if run.Method.Gradient {
			text = appendPair(append(text, `,"grad":`...), step.Grad)
		}
		text = strconv.AppendInt(append(text, `,"evals":`...), int64(step.Evals), 10)
		return append(appendValues(append(text, `,"values":{`...), readings, values), "}}"...)
	})
	if err != nil {
		return err
	}
	verdict := protocol.NewVerdict(&outcome, j.Language)
	j.print("\n],")
	err = j.fields(field{"status", verdict.Status}, field{"reason", verdict.Reason}, field{"best", verdict.Best})
	if set := j.Surface.Feasible; set != nil && err == nil {
		j.print(",")
		err = j.fields(field{"violation", protocol.Number(set.Violation(outcome.Last.W))}, field{"multipliers", outcome.Multipliers})
	}
	j.print("}")
	return err
}

func appendPair(text []byte, v r2.Vec) []byte {
	text = protocol.AppendNumber(append(text, '['), v.X, protocol.Exact)
	return append(protocol.AppendNumber(append(text, ','), v.Y, protocol.Exact), ']')
}

func appendValues(text []byte, readings []*engine.Reading, values []float64) []byte {
	separator := `"`
	for i, value := range values {
		// Every step has a validation cost, even if only null.
		if !math.IsNaN(value) || readings[i] == engine.Validation {
			text = append(append(append(text, separator...), readings[i].Key...), `":`...)
			text, separator = protocol.AppendNumber(text, value, protocol.Exact), `,"`
		}
	}
	return text
}

type field struct {
	name  string
	value any
}

func (j Job) fields(fields ...field) error {
	encoder := json.NewEncoder(j.out)
	encoder.SetEscapeHTML(false) // a link's & must stay fit to copy
	for i, f := range fields {
		if i > 0 {
			j.print(",")
		}
		j.print(`"` + f.name + `":`)
		if err := encoder.Encode(f.value); err != nil {
			return err
		}
	}
	return nil
}
