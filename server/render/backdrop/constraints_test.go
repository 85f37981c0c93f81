package backdrop_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/server/render/backdrop"
)

func constrainedMarks(t *testing.T, link string) []draw.Mark {
	t.Helper()
	e := enginetest.Parse(t, link+"&domain=-4,4,-4,4")
	b, err := backdrop.MakeAlone(t.Context(), backdrop.Request{Problem: &e.Problem, Key: e.Key, Box: e.Surface.Domain, Width: 400, Height: 400, Shows: e.View.Shows})
	if err != nil {
		t.Fatal(err)
	}
	return b.Marks
}

func TestTheShadingCoversJustWhatIsInfeasible(t *testing.T) {
	for _, link := range []string{"st=1<=x^2+y^2<=9&st=y>=x-1", "st=log(x)+log(y)>=0", "st=sin(2x)*sin(2y)>=0.3", "st=x>=1&st=x<=0"} {
		set := enginetest.Parse(t, link).Surface.Feasible
		polygon := enginetest.Select(constrainedMarks(t, link), draw.Area, draw.Infeasible)[0].At
		for i := range 400 {
			w, turns := r2.Vec{X: float64(i%20)*0.39 - 3.77, Y: float64(i/20)*0.39 - 3.71}, 0.0
			for k, a := range polygon {
				from, to := r2.Sub(a, w), r2.Sub(polygon[(k+1)%len(polygon)], w)
				turns += math.Atan2(r2.Cross(from, to), r2.Dot(from, to)) / (2 * math.Pi)
			}
			share, _ := set.Distance(w)
			if shaded := math.Abs(turns) > 0.5; shaded && share == 0 && !set.Touches(w, 1e-3) || !shaded && share > 1e-3 {
				t.Errorf("%s: at %v, shaded is %v", link, w, shaded)
			}
		}
	}
}

func TestTheConstrainedMinimumIsCalledGlobalOnlyWithEvidence(t *testing.T) {
	for link, want := range map[string]string{
		"f=x^2+y^2&st=x+y>=1":                           "constrained global minimum",
		"f=x+y&st=x^2+y^2=2":                            "constrained global minimum",
		"f=x+y&st=y>=0":                                 "lowest feasible point in the domain",
		"f=x^2+y^2-x^4/100&st=y>=1":                     "lowest feasible point in the domain",
		"f=x^2+y^2+1e9*(sin(xy)^2+cos(xy)^2-1)&st=y>=1": "lowest feasible point found",
	} {
		if stars := enginetest.Select(constrainedMarks(t, link), draw.Points, draw.Solution); len(stars) != 1 || stars[0].Name.English != want {
			t.Errorf("%s is marked by %v", link, stars)
		}
	}
}

func TestTheActiveNormalsAddUpToTheWayDownhill(t *testing.T) {
	marks := constrainedMarks(t, "f=(x-2)^2+(y-1)^2&st=x^2<=y&st=x>=-3&st=x+y<=2")
	arrows := slices.DeleteFunc(marks, func(m draw.Mark) bool { return m.Shape != draw.Arrows })
	along := func(i int) r2.Vec { return r2.Sub(arrows[i].At[1], arrows[i].At[0]) }
	if len(arrows) != 3 || !enginetest.Near(r2.Add(along(0), along(1)), along(2), 1e-9) || !enginetest.Near(r2.Unit(along(2)), r2.Vec{X: 1}, 1e-9) {
		t.Errorf("the arrows are %v", arrows)
	}
}
