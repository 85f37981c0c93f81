package verdict_test

import (
	_ "embed"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var effort = flag.Int("effort", 1, "multiplies the number of random runs")

//go:embed testdata/benchmarks.tsv
var benchmarks string

// Every claim made on the published functions is checked by other means, which use the cost's
// values alone: no derivative, no interval and nothing of the verdict's own search.
func TestClaimsOnPublishedFunctionsHold(t *testing.T) {
	random, counts := rand.New(rand.NewPCG(3, 4)), map[engine.Status]int{}
	for row := range strings.Lines(benchmarks) {
		if row[0] == '#' {
			continue
		}
		fields := strings.Split(strings.TrimSpace(row), "\t")
		surface := "f=" + fields[2] + "&domain=" + fields[1]
		problem := &enginetest.Parse(t, surface).Problem
		for range 8 * *effort {
			start := problem.Across(random.Float64(), random.Float64())
			link := fmt.Sprintf("%s&start=%s,%s&run=%s", surface,
				param.Format(param.Round(start.X, 3)), param.Format(param.Round(start.Y, 3)), pick(random, localMethods()...))
			r := enginetest.Run(t, link)
			counts[r.Outcome.Status]++
			if !claimHolds(t, r) {
				t.Errorf("%s: %s\n%s at %v: %s", fields[0], link, r.Outcome.Status, r.Outcome.Last.W, r.Outcome.Reason)
			}
		}
	}
	if t.Log(counts); counts[engine.Converged] < 250**effort {
		t.Errorf("too few runs converged to show anything: %v", counts)
	}
}

func claimHolds(t *testing.T, r enginetest.Result) bool {
	// The checks work in shares of the domain, from the last point.
	units, o := plane.Units(r.Problem.Surface.Domain), r.Outcome
	cost := func(p r2.Vec) float64 {
		return engine.Worst(r.Problem.Surface.Value(r2.Add(o.Last.W, plane.Times(p, units))))
	}
	switch o.Status {
	case engine.Converged:
		return enclosesMinimum(cost)
	case engine.Saddle:
		return isSaddle(cost, plane.Over(r2.Sub(o.Found.At, o.Last.W), units))
	case engine.Diverged:
		longer := *r.Setup
		longer.Steps = engine.MaxSteps
		later, err := engine.Run(t.Context(), r.Problem, &longer, engine.Observer{Terse: true})
		if err != nil {
			t.Fatal(err)
		}
		far := func(w r2.Vec) float64 { return r2.Norm(plane.Over(r2.Sub(w, r.Problem.Start), units)) }
		return later.Cause == o.Cause && later.Steps == o.Steps && later.Last.Cost <= later.Best.Cost && fallsToward(r) ||
			!(far(later.Last.W) < min(10, 20*far(o.Last.W))) || !(math.Abs(later.Last.Cost) < 1e100)
	}
	return true
}

// fallsToward reports whether the cost gets very low along the line on which a line search gave up.
func fallsToward(r enginetest.Result) bool {
	last := r.Outcome.Last
	for turn := range 720 {
		sin, cos := math.Sincos(float64(turn) * math.Pi / 360)
		if r.Problem.Surface.Value(plane.Along(last.W, 1e12, r2.Vec{X: cos, Y: sin})) < last.Cost-1e6 {
			return true
		}
	}
	return false
}

// enclosesMinimum reports whether some small square round the origin has a point inside that is
// as low as its whole border.
func enclosesMinimum(cost func(r2.Vec) float64) bool {
	for _, reach := range []float64{1e-6, 1e-5, 1e-4, 1e-3, 1e-7, 3e-6, 3e-5, 3e-4, 3e-3, 1e-2} {
		border, highest := lowestOnBorder(cost, r2.Vec{}, reach)
		inside := cost(r2.Vec{})
		rounding := 1e-9*(highest-inside) + 1e-15*math.Abs(inside)
		if inside > border+rounding {
			inner := func(p []float64) float64 {
				return min(cost(r2.Vec{X: reach / 2 * math.Sin(p[0]), Y: reach / 2 * math.Sin(p[1])}), math.MaxFloat64)
			}
			settings := &optimize.Settings{FuncEvaluations: 600, Converger: optimize.NeverTerminate{}}
			if best, err := optimize.Minimize(optimize.Problem{Func: inner}, []float64{0, 0}, settings, &optimize.NelderMead{}); err == nil {
				inside = best.F
			}
		}
		// A square so small that rounding hides its whole rise shows nothing.
		if inside <= border+rounding && (highest-inside > 1e-12*math.Abs(inside) || reach == 1e-2) {
			return true
		}
	}
	return false
}

// isSaddle reports whether there is a lower point near w, though the cost changes faster than linearly from w.
func isSaddle(cost func(r2.Vec) float64, w r2.Vec) bool {
	for _, reach := range []float64{1e-6, 1e-5, 1e-4, 1e-3, 1e-2} {
		inner, _ := lowestOnBorder(cost, w, reach/4)
		if outer, _ := lowestOnBorder(cost, w, reach); outer < cost(w) && cost(w)-outer > 8*(cost(w)-inner) {
			return true
		}
	}
	return false
}

// lowestOnBorder scans the border of a square, and narrows down each dip by ternary search.
func lowestOnBorder(cost func(r2.Vec) float64, centre r2.Vec, reach float64) (lowest, highest float64) {
	const n = 96
	at := func(t float64) float64 {
		sin, cos := math.Sincos(2 * math.Pi * t / n)
		return cost(plane.Along(centre, reach/max(math.Abs(sin), math.Abs(cos)), r2.Vec{X: cos, Y: sin}))
	}
	lowest, highest = math.Inf(1), math.Inf(-1)
	before, here := at(-1), at(0)
	for i := 0.0; i < n; i++ {
		after := at(i + 1)
		if here < before && here <= after {
			a, b := i-1, i+1
			for range 70 {
				if left, right := (2*a+b)/3, (a+2*b)/3; at(left) < at(right) {
					b = right
				} else {
					a = left
				}
			}
			lowest = min(lowest, at(a), at(b))
		}
		if lowest = min(lowest, here); engine.Finite(here) {
			highest = max(highest, here)
		}
		before, here = here, after
	}
	return lowest, highest
}
