package surfaces

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/leastsquares"
	"zigzag/surfaces/samples"
)

func fitting(t testing.TB, model string, fit samples.Fit) *Surface {
	t.Helper()
	parsed, err := formula.ParseModel(model, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Fitting(parsed, nil, fit)
}

var textbookLosses = map[samples.LossKind]func(m, y float64) float64{
	samples.Squared:  func(m, y float64) float64 { return (y - m) * (y - m) / 2 },
	samples.Absolute: func(m, y float64) float64 { return math.Abs(y - m) },
	samples.Logistic: func(m, y float64) float64 { return math.Log(1+math.Exp(m)) - y*m },
	samples.Huber: func(m, y float64) float64 {
		if r := math.Abs(y - m); r > 0.7 {
			return 0.7*r - 0.7*0.7/2
		}
		return (y - m) * (y - m) / 2
	},
}

var textbookModels = map[string]func(w r2.Vec, x float64) float64{
	"a + b*x + x^2/9": func(w r2.Vec, x float64) float64 { return w.X + w.Y*x + x*x/9 },
	"b*exp(a*x/4)":    func(w r2.Vec, x float64) float64 { return w.Y * math.Exp(w.X*x/4) },
}

func TestFitsMatchTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	points := samples.TwoClasses(samples.Draw{Seed: 1, Rows: 300}, r2.Vec{X: 1}) // more than one block
	var trainX []float64
	for i, p := range points {
		if i%4 != 3 {
			trainX = append(trainX, p.X)
		}
	}
	mean, deviation := stat.PopMeanStdDev(trainX, nil)
	for text, model := range textbookModels {
		for kind, loss := range textbookLosses {
			s := fitting(t, text, samples.Fit{Points: points, Loss: samples.Loss{Kind: kind, Delta: 0.7}, Standardise: true, Holdout: 0.25})
			for range 10 {
				w := r2.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}
				var want [2]float64
				for i, p := range points {
					held := i % 4 / 3
					want[held] += loss(model(w, (p.X-mean)/deviation), p.Y) / [2]float64{225, 75}[held]
				}
				if got := []float64{s.Value(w), s.Samples.Held.Value(w)}; !agree(1e-12, got, want[:]) {
					t.Fatalf("%s, loss %d: costs %v, not %v", text, kind, got, want)
				}
				checkDerivativesAndBounds(t, s, w, random)
			}
		}
	}
}

func checkDerivativesAndBounds(t *testing.T, s *Surface, w r2.Vec, random *rand.Rand) {
	t.Helper()
	slope := func(f func(r2.Vec) float64) []float64 {
		return fd.Gradient(nil, func(v []float64) float64 { return f(r2.Vec{X: v[0], Y: v[1]}) }, []float64{w.X, w.Y}, &fd.Settings{Formula: fd.Central, Step: 1e-7})
	}
	value, grad := s.Gradient(w)
	var rows [3]float64
	for i := range s.Samples.Train {
		c, g := s.Samples.One(i, w)
		n := float64(len(s.Samples.Train))
		rows = [3]float64{rows[0] + c/n, rows[1] + g.X/n, rows[2] + g.Y/n}
	}
	h := s.Hessian(w)
	bend := append(slope(func(v r2.Vec) float64 { _, g := s.Gradient(v); return g.X }), slope(func(v r2.Vec) float64 { _, g := s.Gradient(v); return g.Y })[1])
	if !agree(1e-6, []float64{grad.X, grad.Y}, slope(s.Value)) || !agree(1e-11, rows[:], []float64{value, grad.X, grad.Y}) || !agree(1e-6, []float64{h.XX, h.XY, h.YY}, bend) {
		t.Fatalf("%s at %v: gradient %v, rows' mean %v, Hessian %v against %v", s.TeX, w, grad, rows, h, bend)
	}
	box := plane.Square(w, random.Float64())
	values, dx, dy := s.Enclose(box)
	for _, corner := range append(plane.Grow(box, random.Float64()).Vertices(), w) {
		if value, grad := s.Gradient(corner); !values.Contains(value) || !dx.Contains(grad.X) || !dy.Contains(grad.Y) {
			t.Fatalf("%s: %v and %v at %v are outside %v, %v, %v", s.TeX, value, grad, corner, values, dx, dy)
		}
	}
}

// Where every residual is zero, JᵀJ is the Hessian.
func TestTheNormalMatrixIsTheHessianAtAnExactFit(t *testing.T) {
	curve := samples.Fit{Points: []r2.Vec{{X: 1, Y: 6}, {X: 2, Y: 24}, {X: 3, Y: 54}}}
	for s, w := range map[*Surface]r2.Vec{
		sampleSurface(t, "neuron,noise:0"): {X: 1.2, Y: -0.5}, sampleSurface(t, "himmelblau"): {X: 3, Y: 2}, fitting(t, "a*x^b", curve): {X: 6, Y: 2},
	} {
		if n, h := leastsquares.Of(s.Cost)(w).Normal, s.Hessian(w); !agree(1e-12, []float64{n.XX, n.XY, n.YY}, []float64{h.XX, h.XY, h.YY}) {
			t.Errorf("%s: %v, not %v", s.TeX, n, h)
		}
	}
}

// With a line as the model, classes are separable exactly if their ranges of x at most touch.
func TestSeparableClassesAreRecognised(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		points := make([]r2.Vec, 2+random.IntN(5))
		low, high := [2]float64{99, 99}, [2]float64{-99, -99}
		for i := range points {
			x, class := float64(random.IntN(7)-3)/10, random.IntN(2)
			points[i], low[class], high[class] = r2.Vec{X: x, Y: float64(class)}, min(low[class], x), max(high[class], x)
		}
		onePlace := low[0] == high[0] && low == high && low[0] == low[1]
		want := (high[0] <= low[1] || high[1] <= low[0]) && !onePlace
		if got := fitting(t, "a+b*x", samples.Fit{Points: points, Loss: samples.Loss{Kind: samples.Logistic}}).Samples.Fit.Separable(); got != want {
			t.Fatalf("%v: separable is %v", points, got)
		}
	}
}

func TestTheFrameShowsTheBestFitInAnyUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 6 {
		x, y := math.Pow(10, 12*random.Float64()-6), math.Pow(10, 16*random.Float64()-8)
		for model, truth := range map[string]r2.Vec{
			"a*exp(-b*x)": {X: y, Y: 3 / x}, "a*x/(b+x)": {X: -y, Y: x / 5}, "a*x^b": {X: y / x / x, Y: 2}, "a+b*x": {X: y, Y: -3 * y / x},
			"exp(-((x-a)/b)^2)": {X: 0.7 * x, Y: x / 8}, "a*sin(b*x)": {X: y, Y: 11 / x},
		} {
			points := make([]r2.Vec, 80)
			curve := fitting(t, model, samples.Fit{Points: points}).Samples.Fit
			for i := range points {
				points[i].X = x * (0.02 + random.Float64())
				points[i].Y = curve.Predict(truth, points[i].X) * (1 + 1e-3*random.NormFloat64())
			}
			s := fitting(t, model, samples.Fit{Points: points})
			s.Frame()
			share := plane.Over(s.Domain.Size(), truth)
			if !plane.Grow(s.Domain, 0.95).Contains(truth) || !s.Domain.Contains(s.Start) || max(math.Abs(share.X), math.Abs(share.Y)) > 40 {
				t.Errorf("%s with %v is framed by %v, from %v", model, truth, s.Domain, s.Start)
			}
		}
	}
}

func TestARowOfAFitEqualsItsSingleValues(t *testing.T) {
	points, xs := samples.TwoClasses(samples.Draw{Seed: 1, Rows: 150}, r2.Vec{X: 1}), []float64{-2, 0, 0.3, 1.7}
	for _, model := range []string{"a*exp(-b*x)", "b*exp(a*x/4)", "exp(a)*x + sin(b)", "if(x > a, b, a*b) + ln(b + x^2)", "a + b + 0*x"} {
		for kind := range textbookLosses {
			s := fitting(t, model, samples.Fit{Points: points, Loss: samples.Loss{Kind: kind, Delta: 0.7}})
			for _, y := range []float64{-0.5, 1.25} {
				got := []float64{7, 7, 7, 7}
				s.Row(got, xs, y)
				for i, x := range xs {
					if want := s.Value(r2.Vec{X: x, Y: y}); !(math.Abs(got[i]-want) <= 1e-12*math.Abs(want) || math.IsNaN(got[i]) && math.IsNaN(want)) {
						t.Errorf("%s under loss %d at (%v, %v): %v, want %v", model, kind, x, y, got[i], want)
					}
				}
			}
		}
	}
}
