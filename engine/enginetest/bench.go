package enginetest

import (
	"testing"

	"zigzag/engine"
)

// Benchmark times the link's first run, with every step kept and its verdict, and reports the time
// of a step too.
func Benchmark(b *testing.B, link string) {
	e := Parse(b, link)
	observer := engine.Observer{Steps: func(*engine.Batch) error { return nil }, Terse: true}
	var outcome engine.Outcome
	b.ReportAllocs()
	for b.Loop() {
		var err error
		if outcome, err = engine.Run(b.Context(), &e.Problem, &e.Runs[0].Setup, observer); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*outcome.Steps), "ns/step")
	b.ReportMetric(float64(outcome.Last.Evals), "evals")
}
