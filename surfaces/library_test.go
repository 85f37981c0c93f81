package surfaces

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
)

func atDefaults(e *Entry) *Surface { return e.Build(param.Defaults(e.Params)) }

func closeTo(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-11*(1+math.Abs(want))
}

func TestClosedFormsAgreeWithSymPy(t *testing.T) {
	data, err := os.ReadFile("testdata/surfaces.json")
	if err != nil {
		t.Fatal(err)
	}
	var rows []struct {
		Surface  string
		At, Grad [2]float64
		Cost     float64
	}
	if err := json.Unmarshal(data, &rows); err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		cost, grad := atDefaults(Find(row.Surface)).Gradient(r2.Vec{X: row.At[0], Y: row.At[1]})
		if !closeTo(cost, row.Cost) || !closeTo(grad.X, row.Grad[0]) || !closeTo(grad.Y, row.Grad[1]) {
			t.Errorf("%s: got %v %v, want %v %v", row.Surface, cost, grad, row.Cost, row.Grad)
		}
	}
}

func TestQuadraticHasTheEigenvaluesAndAxisAskedFor(t *testing.T) {
	s := atDefaults(Find("quadratic"))
	e := s.Hessian(s.Start).Eigen()
	if !s.Quadratic || !closeTo(e.Min, 1) || !closeTo(e.Max, 10) || !closeTo(e.MinAxis.Y/e.MinAxis.X, math.Tan(math.Pi/6)) {
		t.Errorf("got %+v", e)
	}
}

func TestKnownMinimaAreExact(t *testing.T) {
	for _, entry := range closedForms {
		s := atDefaults(entry)
		for _, w := range s.Known {
			_, grad := s.Gradient(w)
			if w.X == s.Domain.Max.X && grad.X < 0 {
				grad.X = 0 // held by the edge
			}
			if r2.Norm(grad) > 1e-10 {
				t.Errorf("%s: gradient %v at %v", entry.ID, grad, w)
			}
			for turn := range 16 {
				probe := r2.Add(w, r2.Rotate(r2.Vec{X: 1e-3}, float64(turn)*math.Pi/8, r2.Vec{}))
				if s.Domain.Contains(probe) && s.Value(probe) <= s.Value(w) {
					t.Errorf("%s: %v is below the minimum %v", entry.ID, probe, w)
				}
			}
		}
	}
}
