package protocol

import (
	"encoding/binary"
	"math"

	"zigzag/engine"
	"zigzag/server/lang"
)

// RunRequest is answered by a Scene, and then by Steps and an End for each run.
type RunRequest struct {
	Link string `json:"link"`
	// Fill gives a formula's unknown letters the value 1.
	Fill bool `json:"fill,omitempty"`
}

// Steps is a batch of one run's steps. Its payload is little-endian float64 rows of x, y, cost,
// gx, gy, evals and the readings, with NaN for what is absent. On a curve y is where the step is drawn: its cost.
type Steps struct {
	Run   int `json:"run"`
	First int `json:"first"`
	Count int `json:"count"`
}

// NewSteps encodes a batch as rows of float64s.
func NewSteps(run int, b *engine.Batch) (Steps, []byte) {
	width := len(b.Readings) / len(b.Steps)
	rows := make([]byte, 0, 8*(6+width)*len(b.Steps))
	for i, step := range b.Steps {
		for _, x := range [...]float64{step.W.X, step.W.Y, step.Cost, step.Grad.X, step.Grad.Y, float64(step.Evals)} {
			rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(x))
		}
		for _, x := range b.Readings[i*width : (i+1)*width] {
			rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(x))
		}
	}
	return Steps{run, b.First, len(b.Steps)}, rows
}

// Verdict is how a run ended.
type Verdict struct {
	Status engine.Status `json:"status"`
	// Headline gives the verdict in a few words, and Reason in sentences.
	Headline string `json:"headline"`
	Reason   string `json:"reason"`
	// Steps is the number of the last step, and Evals the evaluations spent by then.
	Steps int  `json:"steps"`
	Evals int  `json:"evals"`
	Best  Best `json:"best"`
}

// Best is the best point of a run.
type Best struct {
	W    [2]Number `json:"w"`
	Cost Number    `json:"cost"`
}

// NewVerdict puts an outcome in the reader's language.
func NewVerdict(o *engine.Outcome, l *lang.Language) Verdict {
	best := Best{[2]Number{Number(o.Best.W.X), Number(o.Best.W.Y)}, Number(o.Best.Cost)}
	return Verdict{o.Status, l.Translate(o.Headline()), l.Translate(o.Reason), o.Steps, o.Last.Evals, best}
}

// End follows a run's last step.
type End struct {
	Run int `json:"run"`
	Verdict
}
