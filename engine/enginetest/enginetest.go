// Package enginetest runs links for tests.
package enginetest

import (
	"embed"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
)

//go:embed testdata
var reference embed.FS

// Rows reads a file of reference values from this package's testdata.
func Rows[Row any](t testing.TB, name string) []Row {
	t.Helper()
	text, err := reference.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var rows []Row
	if err := json.Unmarshal(text, &rows); err != nil || len(rows) == 0 {
		t.Fatalf("%s: %d rows, error %v", name, len(rows), err)
	}
	return rows
}

// Parse reads a link that must be good. Its surface is new, so the test may change it.
func Parse(t testing.TB, link string) *experiment.Experiment {
	t.Helper()
	return read(t, experiment.Reader{}, link)
}

// Sharing is the reader behind Shared, for links that may be refused.
var Sharing = experiment.Reader{Cache: experiment.NewCache()}

// Shared is Parse with the surface that other tests get, as on a server. To build one takes longer than most runs.
func Shared(t testing.TB, link string) *experiment.Experiment {
	t.Helper()
	return read(t, Sharing, link)
}

func read(t testing.TB, reader experiment.Reader, link string) *experiment.Experiment {
	t.Helper()
	e, err := reader.Parse(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return e
}

// Result is a whole run.
type Result struct {
	Problem *engine.Problem
	Setup   *engine.Setup
	Steps   []engine.Step
	Outcome engine.Outcome
	// Readings holds a row for each step.
	Readings []float64
}

// Reading returns a named reading of step k; NaN if the step or the method has none.
func (r Result) Reading(k int, key string) float64 {
	readings := r.Setup.ReadingsOn(r.Problem.Surface)
	i := slices.IndexFunc(readings, func(reading *engine.Reading) bool { return reading.Key == key })
	if i < 0 {
		return math.NaN()
	}
	return r.Readings[k*len(readings)+i]
}

// Run runs the link's first run, on a Shared surface, and keeps every step.
func Run(t testing.TB, link string) Result {
	t.Helper()
	return RunWatched(t, link, nil)
}

// RunWatched is Run with a watch.
func RunWatched(t testing.TB, link string, watch *engine.Watch) Result {
	t.Helper()
	e := Shared(t, link)
	r := Result{Problem: &e.Problem, Setup: &e.Runs[0].Setup}
	keep := func(b *engine.Batch) error {
		r.Steps = append(r.Steps, b.Steps...)
		r.Readings = append(r.Readings, b.Readings...)
		return nil
	}
	var err error
	if r.Outcome, err = engine.Run(t.Context(), r.Problem, r.Setup, engine.Observer{Steps: keep, Readings: true, Watch: watch}); err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r
}

// AllLayers is the Shows of a watch that sees everything.
func AllLayers(*draw.Layer) bool { return true }

// Detail returns what the link's first run shows at step watch.From, with every layer and panel on.
func Detail(t testing.TB, link string, watch engine.Watch) *engine.Detail {
	t.Helper()
	var detail *engine.Detail
	watch.Shows, watch.Panels = AllLayers, true
	watch.Detail = func(d *engine.Detail) bool { detail = d; return false }
	RunWatched(t, link, &watch)
	if detail == nil {
		t.Fatalf("%s ends before step %d", link, watch.From)
	}
	return detail
}

// Select returns the marks of one shape and role.
func Select(marks []draw.Mark, shape draw.Shape, role draw.Role) []draw.Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m draw.Mark) bool { return m.Shape != shape || m.Role != role })
}
