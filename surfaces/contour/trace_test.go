package contour_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/contour"
)

type field func(x, y float64) float64

func (f field) Value(w r2.Vec) float64 { return f(w.X, w.Y) }

func (f field) Row(dst, xs []float64, y float64) {
	for i, x := range xs {
		dst[i] = f(x, y)
	}
}

func bowl(x, y float64) float64       { return x*x + y*y }
func rosenbrock(x, y float64) float64 { return (1-x)*(1-x) + 100*(y-x*x)*(y-x*x) }
func rastrigin(x, y float64) float64 {
	return 20 + x*x + y*y - 10*math.Cos(2*math.Pi*x) - 10*math.Cos(2*math.Pi*y)
}

func free(int) error { return nil }

// square is a little off centre, so that no node lies on an axis.
func square(half float64) r2.Box {
	return r2.NewBox(-half*1.013, -half*0.993, half*0.987, half*1.007)
}

func sample(f field, box r2.Box, side int) *contour.Grid {
	g, _ := contour.Sample(f, box, side, side, free)
	return g
}

func trace(t *testing.T, f field, box r2.Box, side int, levels ...float64) (*contour.Grid, contour.Map) {
	t.Helper()
	g := sample(f, box, side)
	m, err := contour.Trace(g, levels, contour.Options{Tolerance: 0.03, Field: f, Evaluations: 1e6, Progress: free})
	if err != nil {
		t.Fatal(err)
	}
	return g, m
}

// strokes yields the ends of the edges that are drawn, as points of the plane.
func strokes(g *contour.Grid, rings []contour.Ring) func(func(a, b r2.Vec) bool) {
	return func(yield func(a, b r2.Vec) bool) {
		for _, ring := range rings {
			for i, v := range ring {
				if !v.Seam && !yield(g.Place(ring[(i+len(ring)-1)%len(ring)].Vec), g.Place(v.Vec)) {
					return
				}
			}
		}
	}
}

func covers(rings []contour.Ring, p r2.Vec) (inside bool) {
	for _, ring := range rings {
		for i, b := range ring {
			a := ring[(i+len(ring)-1)%len(ring)]
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
	}
	return inside
}

func TestABowlHasRoundRings(t *testing.T) {
	g, m := trace(t, bowl, square(2), 100, 0.25, 1, 2.25)
	for i, radius := range []float64{0.5, 1, 1.5} {
		length := 0.0
		for a, b := range strokes(g, m.Above[i]) {
			length += r2.Norm(r2.Sub(a, b))
			if off := math.Abs(r2.Norm(r2.Add(a, b))/2 - radius); off > 0.06*0.04 {
				t.Errorf("an edge of the circle of radius %v is off by %v", radius, off)
			}
		}
		if math.Abs(length/(2*math.Pi*radius)-1) > 2e-3 {
			t.Errorf("the circle of radius %v is %v long", radius, length)
		}
	}
	if m.Holes != nil {
		t.Error("a bowl has holes")
	}
}

func TestAValleyNarrowerThanACellIsOneRing(t *testing.T) {
	for _, side := range []int{90, 128, 200, 301} {
		_, m := trace(t, rosenbrock, r2.NewBox(-5, -3, 5, 10), side, 0.3, 1, 3)
		for i, rings := range m.Above {
			if len(rings) != 2 {
				t.Errorf("%d nodes a side: level %d has %d rings, want the box and the valley", side, i, len(rings))
			}
		}
	}
}

func TestCornersAreSharp(t *testing.T) {
	kink := func(x, y float64) float64 { return math.Abs(x+y) + 3*math.Abs(x-y) }
	levels := []float64{0.7, 1.3, 2.1, 2.9}
	g, m := trace(t, kink, square(2), 100, levels...)
	for i, level := range levels {
		for _, tip := range []r2.Vec{{X: level / 2, Y: level / 2}, {X: -level / 2, Y: -level / 2}, {X: level / 6, Y: -level / 6}} {
			nearest := math.Inf(1)
			for _, b := range strokes(g, m.Above[i]) {
				nearest = min(nearest, r2.Norm(r2.Sub(b, tip)))
			}
			if nearest > 0.04/4 {
				t.Errorf("the corner %v is cut by %.2f cells", tip, nearest/0.04)
			}
		}
	}
}

func TestEveryStrokeIsOnItsLevel(t *testing.T) {
	for name, f := range map[string]field{
		"pole":     func(x, _ float64) float64 { return 1 / x },
		"tangent":  func(x, y float64) float64 { return math.Tan(x + y/3) },
		"spike":    func(x, y float64) float64 { return 1 / bowl(x, y) },
		"hole":     func(x, y float64) float64 { return math.Log(x) + y*y },
		"dome":     func(x, y float64) float64 { return math.Sqrt(9 - bowl(x, y)) },
		"jumps":    func(x, y float64) float64 { return math.Floor(x) + y/3 },
		"overflow": func(x, y float64) float64 { return math.Exp(math.Exp(bowl(x, y)) - 1) },
	} {
		levels := []float64{-2.5, -0.4, 0.6, 1.5, 2.5}
		g, m := trace(t, f, square(4), 200, levels...)
		count := 0
		for i, level := range levels {
			for a, b := range strokes(g, m.Above[i]) {
				count++
				if math.Abs(f.Value(a)-level) > 0.02 || math.Abs(f.Value(b)-level) > 0.02 {
					t.Fatalf("%s: level %v is drawn from %v to %v", name, level, f.Value(a), f.Value(b))
				}
			}
		}
		if count == 0 {
			t.Errorf("%s has no contours", name)
		}
	}
}

func TestHolesHaveACleanEdge(t *testing.T) {
	g, m := trace(t, func(x, y float64) float64 { return math.Sqrt(1 - bowl(x, y)) }, square(2), 100, 0.5)
	if len(m.Holes) != 2 || !covers(m.Holes, r2.Vec{X: 5, Y: 5}) || covers(m.Holes, r2.Vec{X: 50, Y: 50}) {
		t.Fatalf("the hole is not the box less the disc: %d rings", len(m.Holes))
	}
	for _, v := range m.Holes[0] {
		if radius := r2.Norm(g.Place(v.Vec)); math.Abs(radius-1) > 1e-4 {
			t.Errorf("the edge of the unit disc passes at radius %v", radius)
		}
	}
}

func TestRingsCoverExactlyTheNodesAboveTheirLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []float64{math.NaN(), math.Inf(1), math.Inf(-1)}
	levels := []float64{-1, 0, 0.5}
	for range 200 {
		g := &contour.Grid{Box: square(1), Columns: 3 + random.IntN(9), Rows: 3 + random.IntN(9)}
		g.Values = make([]float64, g.Columns*g.Rows)
		for i := range g.Values {
			g.Values[i] = random.NormFloat64()
		}
		m, _ := contour.Trace(g, levels, contour.Options{})
		for i, v := range g.Values {
			x, y := i%g.Columns, i/g.Columns
			for l, level := range levels {
				inner := x > 0 && y > 0 && x < g.Columns-1 && y < g.Rows-1
				if inner && covers(m.Above[l], r2.Vec{X: float64(x), Y: float64(y)}) != (v >= level) {
					t.Fatalf("node (%d, %d) of %v is on the wrong side of level %v", x, y, g, level)
				}
			}
		}

		noise := field(func(float64, float64) float64 {
			if random.IntN(4) == 0 {
				return odd[random.IntN(3)]
			}
			return random.NormFloat64()
		})
		_, m = trace(t, noise, square(1), 9, levels...)
		for _, rings := range append(m.Above, m.Holes) {
			for _, ring := range rings {
				for _, v := range ring {
					if !(r2.Norm(v.Vec) < 20) {
						t.Fatalf("noise with holes and infinities gave the vertex %v", v)
					}
				}
			}
		}
	}
}

func TestProgressStopsTheWork(t *testing.T) {
	enough, calls := errors.New("enough"), 0
	f := field(rosenbrock)
	_, err := contour.Trace(sample(f, square(2), 50), []float64{1, 10}, contour.Options{
		Field: f, Evaluations: 1e6, Progress: func(int) error { calls++; return enough },
	})
	if !errors.Is(err, enough) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestInterpolationIsExactOnAQuadratic(t *testing.T) {
	f := field(func(x, y float64) float64 { return 3*x*x - x*y + y*y/2 + x - 7 })
	g := sample(f, square(3), 6)
	for _, w := range []r2.Vec{{X: 0.3, Y: -1.1}, {X: -1.7, Y: 1.7}, {}} {
		if got := g.Value(w); math.Abs(got-f.Value(w)) > 1e-12 {
			t.Errorf("at %v: %v, want %v", w, got, f.Value(w))
		}
	}
}

// The lengths are those of contourpy 1.4's lines on the same grid.
func TestAgreementWithContourpy(t *testing.T) {
	g := sample(rastrigin, r2.NewBox(-5.12, -5.12, 5.12, 5.12), 512)
	m, _ := contour.Trace(g, []float64{3.2, 16, 28.8, 41.6, 54.4, 67.2}, contour.Options{})
	for i, want := range []float64{5.45325, 63.70354, 152.48134, 161.82322, 81.19256, 18.25896} {
		length := 0.0
		for a, b := range strokes(g, m.Above[i]) {
			length += r2.Norm(r2.Sub(a, b))
		}
		if math.Abs(length-want) > 1e-5 {
			t.Errorf("level %d is %v long, want %v", i, length, want)
		}
	}
}

func BenchmarkTrace(b *testing.B) {
	for name, g := range map[string]*contour.Grid{
		"rosenbrock": sample(rosenbrock, r2.NewBox(-2, -1, 2, 3), 512),
		"rastrigin":  sample(rastrigin, r2.NewBox(-5.12, -5.12, 5.12, 5.12), 512),
	} {
		levels := make([]float64, 24)
		for i := range levels {
			levels[i] = 80 * float64(i+1) / 25
			if name == "rosenbrock" {
				levels[i] = 0.1 * math.Pow(20000, float64(i)/23)
			}
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = contour.Trace(g, levels, contour.Options{Tolerance: 0.1})
			}
		})
	}
}
