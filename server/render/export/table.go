package export

import (
	"fmt"
	"math"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
)

// writeTable has fixed columns, so that a long run is printed as it goes.
func writeTable(j Job) error {
	const column = " %13s"
	j.print(j.Link() + "\n")
	for i, run := range j.Runs {
		headings := []string{"x", "y", "cost"}
		if run.Method.Gradient {
			headings = append(headings, "|g|")
		}
		for _, reading := range run.ReadingsOn(j.Surface) {
			headings = append(headings, reading.Key)
		}
		j.print(fmt.Sprintf("\n%s\n%6s %8s", j.Language.Translate(j.Label(i)), "k", "evals"))
		for _, heading := range headings {
			j.print(fmt.Sprintf(column, heading))
		}
		j.print("\n")

		var numbers []float64
		outcome, err := j.eachStep(run, func(text []byte, k int, step *engine.Step, values []float64) []byte {
			numbers = append(numbers[:0], step.W.X, step.W.Y, step.Cost)
			if run.Method.Gradient {
				numbers = append(numbers, math.Hypot(step.Grad.X, step.Grad.Y))
			}
			numbers = append(numbers, values...)
			text = fmt.Appendf(text, "%6d %8d", k, step.Evals)
			for _, x := range numbers {
				if math.IsNaN(x) {
					text = fmt.Appendf(text, column, "-")
				} else {
					text = fmt.Appendf(text, " %13.6g", x)
				}
			}
			return append(text, '\n')
		})
		if err != nil {
			return err
		}
		best := msg.T("Best: cost {cost} at {w}.", "cost", outcome.Best.Cost, "w", outcome.Best.W)
		j.print(fmt.Sprintf("%s: %s\n%s\n", outcome.Status, j.Language.Translate(outcome.Reason), j.Language.Translate(j.Surface.Phrase(best))))
	}
	return nil
}
