package surfaces

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/distuv"

	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

// sampleSurface builds a surface from its value in a link.
func sampleSurface(t testing.TB, spec string) *Surface {
	t.Helper()
	parts := strings.Split(spec, ",")
	entry := Find(parts[0])
	v := param.Defaults(entry.Params)
	for _, part := range parts[1:] {
		key, value, _ := strings.Cut(part, ":")
		if err := v.Parse(entry.ID, key, value); err != nil {
			t.Fatal(err)
		}
	}
	return entry.Build(v)
}

var sampleSpecs = []string{
	"regression", "regression,n:5,ridge:0.4,spread:100,scale:3,data:9", "regression,drift:0.1,ridge:0.2",
	"neuron", "neuron,n:7,noise:1,ridge:0.3", "mixture", "mixture,n:400,separation:9", "mixture,separation:200",
	"median", "median,n:2",
}

// atRandomPoints checks each of sampleSpecs, some steps into its drift, at points of its domain.
func atRandomPoints(t *testing.T, check func(t *testing.T, s *Surface, w r2.Vec)) {
	for _, spec := range sampleSpecs {
		t.Run(spec, func(t *testing.T) {
			s, random := sampleSurface(t, spec).At(17), rand.New(rand.NewPCG(1, 2))
			for range 40 {
				check(t, s, r2.Scale(s.Domain.Max.X, r2.Vec{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1}))
			}
		})
	}
}

func agree(tolerance float64, got, want []float64) bool {
	return floats.EqualFunc(got, want, func(a, b float64) bool { return scalar.EqualWithinAbsOrRel(a, b, tolerance, tolerance) })
}

// textbookCost is the mean loss over rows, written as plainly as it can be.
func textbookCost(data *samples.Set, rows [][]float64, w r2.Vec) (mean float64) {
	for _, row := range rows {
		switch data.Model {
		case samples.LinearModel:
			mean += math.Pow(data.Target(row)-w.X*row[0]-w.Y*row[1], 2) / 2
		case samples.NeuronModel:
			mean += math.Pow(row[1]-math.Tanh(w.X*row[0]+w.Y), 2) / 2
		case samples.MixtureModel:
			mean += math.Ln2 - floats.LogSumExp([]float64{distuv.UnitNormal.LogProb(row[0] - w.X), distuv.UnitNormal.LogProb(row[0] - w.Y)})
		case samples.MedianModel:
			mean += math.Hypot(w.X-row[0], w.Y-row[1])
		}
	}
	return mean / float64(len(rows))
}

func TestSampleCostsMatchTheirDefinitions(t *testing.T) {
	atRandomPoints(t, func(t *testing.T, s *Surface, w r2.Vec) {
		data := s.Samples
		got, want := []float64{s.Value(w)}, []float64{textbookCost(data, data.Train, w) + data.Ridge*r2.Norm2(w)/2}
		if data.Held != nil {
			got, want = append(got, data.Held.Value(w)), append(want, textbookCost(data, data.Validation, w))
		}
		if !agree(1e-12, got, want) {
			t.Fatalf("at %v: costs %v, want %v", w, got, want)
		}
	})
}

func TestRowsAverageToTheSurface(t *testing.T) {
	atRandomPoints(t, func(t *testing.T, s *Surface, w r2.Vec) {
		mean := make([]float64, 3)
		for i := range s.Samples.Train {
			cost, grad := s.Samples.One(i, w)
			floats.AddScaled(mean, 1/float64(len(s.Samples.Train)), []float64{cost, grad.X, grad.Y})
		}
		if cost, grad := s.Gradient(w); !agree(1e-12, mean, []float64{cost, grad.X, grad.Y}) {
			t.Fatalf("at %v: the rows give %v, the surface %v %v", w, mean, cost, grad)
		}
	})
}

func TestSampleDerivativesMatchDifferences(t *testing.T) {
	atRandomPoints(t, func(t *testing.T, s *Surface, w r2.Vec) {
		slopes := mat.NewDense(3, 2, nil)
		fd.Jacobian(slopes, func(y, x []float64) {
			cost, grad := s.Gradient(r2.Vec{X: x[0], Y: x[1]})
			y[0], y[1], y[2] = cost, grad.X, grad.Y
		}, []float64{w.X, w.Y}, &fd.JacobianSettings{Formula: fd.Central})
		_, g := s.Gradient(w)
		h := s.Hessian(w)
		if got := []float64{g.X, g.Y, h.XX, h.XY, h.XY, h.YY}; !agree(1e-5, got, slopes.RawMatrix().Data) {
			t.Fatalf("at %v: %v, want %v", w, got, slopes.RawMatrix().Data)
		}
	})
}

func TestSampleGridRowsMatchSingleValues(t *testing.T) {
	lines := [][]float64{{0.5}, {-3, 0.1, 0.2, 4}}
	for _, reach := range []float64{1e-9, 5, 18, 60, 1e4} {
		lines = append(lines, floats.Span(make([]float64, 65), -reach, reach))
	}
	atRandomPoints(t, func(t *testing.T, s *Surface, w r2.Vec) {
		for _, xs := range lines {
			got, want := slices.Repeat([]float64{7}, len(xs)), make([]float64, len(xs))
			s.Row(got, xs, w.Y)
			for i, x := range xs {
				want[i] = s.Value(r2.Vec{X: x, Y: w.Y})
			}
			if !agree(1e-12, got, want) {
				t.Fatalf("from %v at y = %v: %v, want %v", xs[0], w.Y, got, want)
			}
		}
	})
}

func TestSampleEnclosuresHoldTheirValuesAndShrink(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	atRandomPoints(t, func(t *testing.T, s *Surface, w r2.Vec) {
		cost, grad := s.Gradient(w)
		for _, size := range []float64{1e-7, 0.1, 5} {
			box := r2.NewBox(w.X-size*random.Float64(), w.Y-size*random.Float64(), w.X+size*random.Float64(), w.Y+size*random.Float64())
			value, dx, dy := s.Enclose(box)
			if !value.Contains(cost) || !dx.Contains(grad.X) || !dy.Contains(grad.Y) || value.Hi-value.Lo > 1000*size {
				t.Fatalf("%v holds %v %v, but is bounded by %v %v %v", box, cost, grad, value, dx, dy)
			}
		}
	})
}

func TestSettingsDoNotReshuffleTheDraws(t *testing.T) {
	few, many := sampleSurface(t, "neuron,n:20").Samples, sampleSurface(t, "neuron,n:10000").Samples
	if len(many.Train) != 8000 || len(many.Validation) != 2000 {
		t.Errorf("%d rows train and %d validate", len(many.Train), len(many.Validation))
	}
	if !slices.EqualFunc(few.Train, many.Train[:16], slices.Equal) || !slices.EqualFunc(few.Validation, many.Validation[:4], slices.Equal) {
		t.Error("more rows changed the first ones")
	}
	plain, changed := sampleSurface(t, "regression,noise:1").Samples, sampleSurface(t, "regression,noise:2,scale:7,spread:30,n:300").Samples
	for i, row := range plain.Train {
		other := changed.Train[i]
		if a, b := row[2]-plain.Predict(row, samples.TrueWeights), other[2]-changed.Predict(other, samples.TrueWeights); math.Abs(2*a-b) > 1e-12 {
			t.Fatalf("row %d: noise %v became %v, not its double", i, a, b)
		}
	}
}

func TestEveryFifthRowValidates(t *testing.T) {
	few, more := sampleSurface(t, "neuron,n:9").Samples, sampleSurface(t, "neuron,n:10").Samples
	if len(few.Train) != 8 || len(few.Validation) != 1 || len(more.Validation) != 2 {
		t.Errorf("of 9 rows %d validate, and of 10 rows %d", len(few.Validation), len(more.Validation))
	}
}

func TestSpreadAndScaleSetTheEigenvalues(t *testing.T) {
	s := sampleSurface(t, "regression,n:15,spread:100,scale:3,ridge:0.5")
	r, h := s.Samples.Autocorrelation.Eigen(), s.Hessian(r2.Vec{}).Eigen()
	if got := []float64{r.Min, r.Max, h.Min, h.Max}; !agree(1e-12, got, []float64{0.09, 9, 0.59, 9.5}) {
		t.Errorf("eigenvalues of R and H: %v", got)
	}
}

func TestClosedFormSolvesTheNormalEquations(t *testing.T) {
	for _, spec := range sampleSpecs[:3] {
		s := sampleSurface(t, spec).At(17)
		n := float64(len(s.Samples.Train))
		r, p := mat.NewSymDense(2, []float64{s.Samples.Ridge, 0, 0, s.Samples.Ridge}), mat.NewVecDense(2, nil)
		for _, row := range s.Samples.Train {
			x := mat.NewVecDense(2, row[:2])
			r.SymRankOne(r, 1/n, x)
			p.AddScaledVec(p, s.Samples.Target(row)/n, x)
		}
		var want mat.VecDense
		if err := want.SolveVec(r, p); err != nil {
			t.Fatal(err)
		}
		if got := s.Known[0]; !agree(1e-12, []float64{got.X, got.Y}, want.RawVector().Data) {
			t.Errorf("%s: %v, want %v", spec, got, want.RawVector().Data)
		}
	}
}

func TestRegressionKeepsItsDigitsNearTheMinimum(t *testing.T) {
	s := sampleSurface(t, "regression,noise:0,spread:1")
	if got := s.Value(r2.Add(samples.TrueWeights, r2.Vec{X: 1e-10})); !scalar.EqualWithinRel(got, 0.5e-20, 1e-4) {
		t.Errorf("cost %v, want 0.5e-20", got)
	}
}

func TestDriftMovesTheMinimumAtItsSpeed(t *testing.T) {
	s := sampleSurface(t, "regression,drift:0.001")
	s.Domain = r2.NewBox(0, 0, 9, 9)
	if got := r2.Norm(r2.Sub(s.At(501).Known[0], s.At(500).Known[0])); !scalar.EqualWithinRel(got, 0.001, 1e-6) {
		t.Errorf("the minimum moved by %v", got)
	}
	if s.At(0).Known[0] != s.Known[0] || s.At(9).Domain != s.Domain {
		t.Error("drift changed step 0 or the domain")
	}
}

func TestMedianOnTopOfARow(t *testing.T) {
	s := sampleSurface(t, "median")
	for _, row := range s.Samples.Train {
		w := samples.Input(row)
		cost, grad := s.Gradient(w)
		if grad == (r2.Vec{}) {
			grad = r2.Vec{X: 1}
			if s.Value(r2.Add(w, r2.Scale(1e-7, grad))) < cost {
				t.Errorf("no gradient at %v, which is not the median", w)
			}
		} else if fall := (cost - s.Value(r2.Sub(w, r2.Scale(1e-7, r2.Unit(grad))))) / 1e-7; math.Abs(fall-r2.Norm(grad)) > 1e-5 {
			t.Errorf("at %v the cost falls at %v, not %v", w, fall, r2.Norm(grad))
		}
	}
}

func TestSampleSurfacesStayFiniteAtTheirLimits(t *testing.T) {
	for _, entry := range sampled {
		for corner := range 1 << len(entry.Params) {
			v := param.Defaults(entry.Params)
			for i, p := range entry.Params {
				v.Set(p.Key, []float64{p.Allowed.Min, p.Allowed.Max}[corner>>i&1])
			}
			s := entry.Build(v).At(100_000)
			cost, grad := s.Gradient(s.Domain.Max)
			if sum := cost + r2.Norm(grad) + s.Hessian(s.Start).Det(); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%s%s: cost %v, gradient %v", entry.ID, v.Append(nil, ""), cost, grad)
			}
		}
	}
}

func BenchmarkSampleSurfaces(b *testing.B) {
	xs, dst := floats.Span(make([]float64, 512), -4, 4), make([]float64, 512)
	for _, entry := range sampled {
		s := sampleSurface(b, entry.ID)
		b.Run(entry.ID+"/grid", func(b *testing.B) {
			for b.Loop() {
				for _, y := range xs {
					s.Row(dst, xs, y)
				}
			}
		})
		b.Run(entry.ID+"/gradient", func(b *testing.B) {
			for b.Loop() {
				s.Gradient(s.Start)
			}
		})
	}
	drifting := sampleSurface(b, "regression,drift:0.01")
	b.Run("drift", func(b *testing.B) {
		for b.Loop() {
			drifting.At(99)
		}
	})
}
