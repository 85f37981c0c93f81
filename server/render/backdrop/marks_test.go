package backdrop_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/backdrop"
)

func TestEachEigenAxisCarriesItsOwnEigenvalue(t *testing.T) {
	got := map[string]bool{}
	for _, m := range finest(t, request(t, "surface=quadratic,l1:1,l2:10,angle:0")).Marks {
		if m.Shape == draw.Label {
			got[m.Label.Error()] = math.Abs(m.At[0].X) > math.Abs(m.At[0].Y)
		}
	}
	if alongX, found := got["λmax = 10"]; !got["λmin = 1"] || !found || alongX {
		t.Errorf("the labels that lie along x: %v", got)
	}
}

func TestACachedBackdropDoesNotHideALayer(t *testing.T) {
	cache := backdrop.NewCache()
	for _, layers := range []string{"", "field", ""} {
		r := request(t, "surface=rosenbrock&layers="+layers)
		r.Cache = cache
		if shown := slices.ContainsFunc(finest(t, r).Marks, func(m draw.Mark) bool { return m.Shape == draw.Arrows }); shown != (layers != "") {
			t.Errorf("with the layers %q, the field is shown: %v", layers, shown)
		}
	}
}

func TestASkewedDomainHasContoursAndATrueFieldButNoEigenAxes(t *testing.T) {
	r := request(t, "f=((x-300)/100)^2+((y-0.0005)/0.0002)^2&domain=100,600,0,0.001&layers=field")
	r.Width = r.Height
	b := finest(t, r)
	for _, m := range b.Marks {
		if m.Role == draw.Theory {
			t.Errorf("got the mark %+v", m)
		}
		for i := 0; m.Shape == draw.Arrows && i < len(m.At); i += 2 {
			along := r2.Sub(m.At[i+1], m.At[i])
			_, gradient := r.Problem.Surface.Gradient(r2.Scale(0.5, r2.Add(m.At[i], m.At[i+1])))
			if pixels := 600 * math.Hypot(along.X/500, along.Y/0.001); pixels < 5 || pixels > 40 || r2.Cos(along, gradient) > -1+1e-9 {
				t.Fatalf("the arrow at %v is %v pixels long, along %v", m.At[i], pixels, along)
			}
		}
	}
	if len(b.Levels) < 10 || len(b.Marks) != 2 {
		t.Errorf("got %d levels and %d marks", len(b.Levels), len(b.Marks))
	}
}
