package formula

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func near(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-12*(1+math.Abs(want)) || math.IsNaN(got) && math.IsNaN(want)
}

func compile(t testing.TB, typed string) *Program {
	t.Helper()
	f, err := Parse(typed)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	return f.Compile(letterValues)
}

var letterValues = map[string]float64{"a": 2, "b": 3, "α": 0.25, "x0": 2, "y0": 3, "a1": 2, "a2": 3, "μ_x": 2, "μ_y": 3}

func TestReferenceFormulasAgreeWithSymPy(t *testing.T) {
	agreeWithSymPy(t, "testdata/formulas.json")
	agreeWithSymPy(t, "testdata/pasted.json")
}

func agreeWithSymPy(t *testing.T, file string) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var rows []struct {
		Typed, Want string
		At, Grad    [2]float64
		Cost        float64
	}
	if err := json.Unmarshal(data, &rows); err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		t.Run(row.Typed, func(t *testing.T) {
			if row.Want == "refusal" {
				// A link that gives no value for a letter is refused too.
				if f, err := Parse(row.Typed); err == nil && len(f.Letters()) == 0 {
					t.Errorf("read as %s", f.TeX())
				}
				return
			}
			if _, err := Parse(row.Typed); err != nil && row.Want == "value-or-refusal" {
				return
			}
			cost, grad := compile(t, row.Typed).Gradient(r2.Vec{X: row.At[0], Y: row.At[1]})
			if !near(cost, row.Cost) || !near(grad.X, row.Grad[0]) || !near(grad.Y, row.Grad[1]) {
				t.Errorf("got %v %v, want %v %v", cost, grad, row.Cost, row.Grad)
			}
		})
	}
}
