// Package export streams runs and maps as JSON, CSV or a table, and describes the catalogue, for
// the API and the command line.
package export

import (
	"bufio"
	"context"
	"io"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
)

// Format is a way of writing runs.
type Format func(j Job) error

// Formats holds the formats by name.
var Formats = map[string]Format{"json": writeJSON, "csv": writeCSV, "table": writeTable}

// Options adapt a format to its reader.
type Options struct {
	Language *lang.Language
	// Yield is called about every millisecond of work; it may be nil.
	Yield func() error
}

// Job is one experiment that is being written.
type Job struct {
	*experiment.Experiment
	Options
	ctx context.Context
	// out keeps its first error and reports it on every later write.
	out *bufio.Writer
}

// Write runs the experiment into w, holding no more than a batch of steps at a time.
func (f Format) Write(ctx context.Context, w io.Writer, e *experiment.Experiment, o Options) error {
	out := bufio.NewWriterSize(w, 32<<10)
	if err := f(Job{e, o, ctx, out}); err != nil {
		return err
	}
	return out.Flush()
}

// eachStep runs run, and writes the text that line appends for each of its steps.
func (j Job) eachStep(run *experiment.Run, line func(text []byte, k int, step *engine.Step, readings []float64) []byte) (engine.Outcome, error) {
	write := func(b *engine.Batch) error {
		width := len(b.Readings) / len(b.Steps)
		for i := range b.Steps {
			if _, err := j.out.Write(line(j.out.AvailableBuffer(), b.First+i, &b.Steps[i], b.Readings[i*width:(i+1)*width])); err != nil {
				return err
			}
		}
		if j.Yield != nil && len(b.Steps) > 1024 { // printing that many numbers is a millisecond's work
			return j.Yield()
		}
		return nil
	}
	return engine.Run(j.ctx, &j.Problem, &run.Setup, engine.Observer{Steps: write, Readings: true, Yield: j.Yield})
}

func (j Job) print(text string) { _, _ = j.out.WriteString(text) }
