package export

import (
	"slices"
	"strconv"
	"strings"

	"zigzag/engine"
	"zigzag/server/protocol"
)

// writeCSV gives each reading of any run a column. No cell holds a user's text, so none needs quotes.
func writeCSV(j Job) error {
	var keys []string
	for _, run := range j.Runs {
		for _, reading := range run.ReadingsOn(j.Surface) {
			if !slices.Contains(keys, reading.Key) {
				keys = append(keys, reading.Key)
			}
		}
	}
	header := []string{"run", "method", "k", "x", "y", "cost", "grad_x", "grad_y", "evals"}
	for _, key := range keys {
		header = append(header, "values."+key)
	}
	j.print(strings.Join(header, ",") + "\n")

	for i, run := range j.Runs {
		readings := run.ReadingsOn(j.Surface)
		columns := make([]int, len(keys))
		for c, key := range keys {
			columns[c] = slices.IndexFunc(readings, func(r *engine.Reading) bool { return r.Key == key })
		}
		lead := strconv.Itoa(i+1) + "," + run.Method.ID + ","
		_, err := j.eachStep(run, func(text []byte, k int, step *engine.Step, values []float64) []byte {
			text = strconv.AppendInt(append(text, lead...), int64(k), 10)
			text = appendCell(appendCell(appendCell(text, step.W.X), step.W.Y), step.Cost)
			if run.Method.Gradient {
				text = appendCell(appendCell(text, step.Grad.X), step.Grad.Y)
			} else {
				text = append(text, ",,"...)
			}
			text = strconv.AppendInt(append(text, ','), int64(step.Evals), 10)
			for _, c := range columns {
				if c < 0 {
					text = append(text, ',')
				} else {
					text = appendCell(text, values[c])
				}
			}
			return append(text, '\n')
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// appendCell leaves a number that is not finite empty.
func appendCell(text []byte, x float64) []byte {
	if text = append(text, ','); !engine.Finite(x) {
		return text
	}
	return protocol.AppendNumber(text, x, protocol.Exact)
}
