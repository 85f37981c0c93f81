package export

import (
	"slices"
	"strconv"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
)

// writeCSV gives each reading of any run a column. If any run has a label, they come last.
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
	labelled := slices.ContainsFunc(j.Runs, func(run *experiment.Run) bool { return run.Label != "" })
	if labelled {
		header = append(header, "label")
	}
	j.print(strings.Join(header, ",") + "\n")

	for i, run := range j.Runs {
		readings := run.ReadingsOn(j.Surface)
		columns := make([]int, len(keys))
		for c, key := range keys {
			columns[c] = slices.IndexFunc(readings, func(r *engine.Reading) bool { return r.Key == key })
		}
		lead, end := strconv.Itoa(i+1)+","+run.Method.ID+",", "\n"
		if labelled {
			end = "," + textCell(run.Label) + end
		}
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
			return append(text, end...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// textCell quotes a user's words. An apostrophe keeps a spreadsheet from running them as a formula.
func textCell(words string) string {
	if strings.IndexAny(words, "=+-@") == 0 {
		words = "'" + words
	}
	return `"` + strings.ReplaceAll(words, `"`, `""`) + `"`
}

// appendCell leaves a number that is not finite empty.
func appendCell(text []byte, x float64) []byte {
	if text = append(text, ','); !engine.Finite(x) {
		return text
	}
	return protocol.AppendNumber(text, x, protocol.Exact)
}
