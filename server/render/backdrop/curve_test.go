package backdrop_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

func TestACurveIsDrawnToAPixelAndBreaksOnlyAtPolesJumpsAndHoles(t *testing.T) {
	for link, want := range map[string]struct{ breaks, holes int }{
		"f=x^4-3x^2+x": {}, "f=sqrt(abs(x))": {}, "f=tanh(1000x)": {}, "f=1e9+sin(x)": {}, "f=1e-30x^2": {},
		"f=tan(x)&domain=-4,4": {breaks: 2}, "f=floor(x)&domain=-1.5,1.5": {breaks: 3},
		"f=sqrt(x^2-1)&domain=-3,3": {breaks: 1, holes: 1}, "f=ln(x)&domain=-1,3": {holes: 1},
	} {
		r := request(t, link)
		r.Width = 600
		b := finest(t, r)
		path, pixel := enginetest.Select(b.Marks, draw.Path, draw.Curve)[0].At, r2.Scale(1.0/600, r.Box.Size())
		breaks := 0
		for i, p := range path[1:] {
			middle := r2.Scale(0.5, r2.Add(path[i], p))
			if math.IsNaN(p.Y) {
				breaks++
			} else if r.Box.Contains(middle) && p.X-path[i].X > 2*pixel.X && math.Abs(r.Problem.Surface.Drawn(middle).Y-middle.Y) > pixel.Y {
				t.Errorf("%s: the line strays from the curve at %v", link, middle)
			}
		}
		if cost, _ := b.Rings(); breaks != want.breaks || len(cost.Holes) != want.holes || len(path) > 400 {
			t.Errorf("%s: %d points, %d breaks and %d holes", link, len(path), breaks, len(cost.Holes))
		}
	}
}

func TestTheHeightOfAJumpIsNotTakenForRounding(t *testing.T) {
	for _, link := range []string{"f=floor(x)+x^2/4", "f=floor(x)+x^2/4+y^2"} {
		s := request(t, link).Problem.Surface
		survey, err := s.Survey(nil)
		if err != nil || math.Abs(survey.Least+2) > 1e-6 || survey.IsLeast(-1.75) {
			t.Errorf("%s: %+v, %v", link, survey, err)
		}
	}
}

func TestACurvesMinimaAreMarkedOnIt(t *testing.T) {
	var points []r2.Vec
	for _, m := range enginetest.Select(finest(t, request(t, "f=x^4-2x^2+3")).Marks, draw.Points, draw.Minimum) {
		points = append(points, m.At...)
	}
	if len(points) != 2 || !slices.Contains(points, r2.Vec{X: -1, Y: 2}) || !slices.Contains(points, r2.Vec{X: 1, Y: 2}) {
		t.Errorf("the marks are at %v", points)
	}
}
