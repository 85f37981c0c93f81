package feasible_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/formula"
)

func setOf(t *testing.T, text string) *feasible.Set {
	t.Helper()
	constraints, err := formula.ParseConstraints(text, formula.Variables{})
	if err != nil {
		t.Fatal(err)
	}
	return feasible.New(constraints, nil, plane.Square(r2.Vec{}, 5))
}

// sets says of each whether it is convex.
var sets = map[string]bool{
	"x+y<=1; x-2y<=2; x>=-3; y<=2": true, "x^2+4y^2<=4": true, "x^2<=y; x+y<=2": true, "abs(x)+2abs(y-1)<=2": true,
	"abs(x)+y^2<=2": true, "x*y>=1; x>=0": true, "exp(x)<=y": true, "x^4+y^4<=9": true, "sqrt(x^2+y^2)<=2-x/2": true,
	"x^2+y^2>=4": false, "1<=x^2+y^2<=9; y>=-1": false, "x*y>=1": false, "y<=sin(2x)": false, "abs(x)+abs(y)>=2": false,
	"(x-1)^2+(y-1)^2>=0.1": false, "min((x-2)^2+y^2,(x+2)^2+y^2)<=1": false,
}

func gridPointsIn(set *feasible.Set) (points []r2.Vec) {
	for i := range 101 * 101 {
		if w := (r2.Vec{X: float64(i%101)/10 - 5, Y: float64(i/101)/10 - 5}); set.Violation(w) == 0 {
			points = append(points, w)
		}
	}
	return points
}

func TestNoPointOfAGridIsNearerThanTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for text := range sets {
		set := setOf(t, text)
		grid := gridPointsIn(set)
		for range 40 {
			w := r2.Vec{X: 9*random.Float64() - 4.5, Y: 9*random.Float64() - 4.5}
			nearest, ok := set.Nearest(w)
			if !ok || !set.Contains(nearest) {
				t.Fatalf("%s: the nearest to %v is %v, %v", text, w, nearest, ok)
			}
			for _, other := range grid {
				if r2.Norm2(r2.Sub(other, w)) < r2.Norm2(r2.Sub(nearest, w))-1e-9 {
					t.Fatalf("%s: %v is nearer to %v than %v is", text, other, w, nearest)
				}
			}
		}
	}
}

func TestConvexSetsAreToldApartAndHaveALowestPoint(t *testing.T) {
	for text, convex := range sets {
		set := setOf(t, text)
		if a, b, hollow := set.Hollow(); hollow == convex || hollow && (!set.Contains(a) || !set.Contains(b) || set.Contains(plane.Midpoint(a, b))) {
			t.Errorf("%s: hollow is %v, between %v and %v", text, hollow, a, b)
		}
		grid := gridPointsIn(set)
		for turn := 0.0; turn < 6.3 && convex; turn += 0.3 {
			g := r2.Vec{X: math.Cos(turn), Y: math.Sin(turn)}
			lowest, _ := set.Lowest(g)
			for _, other := range grid {
				if r2.Dot(g, r2.Sub(other, lowest)) < -1e-9 || !set.InDomain().Contains(lowest) {
					t.Fatalf("%s: along %v, %v is lower than %v", text, g, other, lowest)
				}
			}
		}
	}
}

func TestPiecesMakeUpTheirConstraint(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 5))
	for text, pieces := range map[string]int{
		"abs(x)+abs(y)<=1": 4, "max(abs(x),abs(y))<=1": 4, "y>=2abs(x-1)/3": 2, "min(x,y^2)>=1": 2, "-3abs(x)>=y": 2, "abs(x)>=1": 1,
		"abs(abs(x)-1)<=y": 3, "abs(x)=y": 1, "abs(x)+abs(y)+abs(x-1)+abs(y-1)+abs(x+y)<=9": 1,
	} {
		set := setOf(t, text)
		w, greatest := r2.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}, math.Inf(-1)
		for _, piece := range set.Pieces {
			greatest = max(greatest, piece.Value(w))
		}
		if want := set.Constraints[0].Value(w); len(set.Pieces) != pieces || math.Abs(greatest-want) > 1e-14 {
			t.Errorf("%s has %d pieces, whose greatest is %v and not %v", text, len(set.Pieces), greatest, want)
		}
	}
}

func TestASetIsCalledEmptyOnlyWithAProof(t *testing.T) {
	for text, want := range map[string]struct{ found, empty bool }{
		"x>=1; x<=0": {false, true}, "x+y=1; x+y=2": {false, true}, "x^2+y^2<=1; (x-3)^2+y^2<=1": {false, true}, "sin(x)>=2": {false, true},
		"x>=1000; y^2<=1": {true, false}, "x^2+y^2<=0": {true, false}, "(x-1)^2+(y-2)^2<=1e-10": {true, false}, "x>=1e30": {false, false},
	} {
		if set := setOf(t, text); set.Found() != want.found || set.ProvedEmpty() != want.empty {
			t.Errorf("%s: found is %v, and proved empty %v", text, set.Found(), set.ProvedEmpty())
		}
	}
}

func TestAPoleIsNotTakenForTheBoundary(t *testing.T) {
	for _, text := range []string{"log(x)>=0", "sqrt(x)>=1", "1/x^2<=1"} {
		if set := setOf(t, text); set.Accepts(r2.Vec{}) || set.Accepts(r2.Vec{X: 1e-10}) || !set.Accepts(r2.Vec{X: 1 - 1e-9}) {
			t.Errorf("%s is misjudged", text)
		}
	}
}
