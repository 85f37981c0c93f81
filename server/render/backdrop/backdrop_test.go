package backdrop_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/server/render/backdrop"
	"zigzag/surfaces"
)

func request(t testing.TB, link string) backdrop.Request {
	t.Helper()
	e, err := experiment.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	size := e.View.Box.Size()
	return backdrop.Request{
		Problem: &e.Problem, Key: e.Key, Box: e.View.Box, Shows: e.View.Shows, Width: int(600 * size.X / size.Y), Height: 600,
	}
}

func all(t testing.TB, r backdrop.Request) (made []*backdrop.Backdrop) {
	t.Helper()
	if err := backdrop.Make(t.Context(), r, func(b *backdrop.Backdrop) error { made = append(made, b); return nil }); err != nil {
		t.Fatal(err)
	}
	return made
}

func finest(t testing.TB, r backdrop.Request) *backdrop.Backdrop {
	made := all(t, r)
	return made[len(made)-1]
}

func TestLinesLieOnTheirLevels(t *testing.T) {
	links := []string{
		"f=1/(x^2+y^2)", "f=log(x)+y^2", "f=exp(x^2+y^2)", "f=1/x&start=1,1", "f=tan(x)&start=1,1", "f=sqrt(4-x^2-y^2)", "f=x+y", "f=x^2-y^2",
		"f=1e-200*(x^2+y^2)", "f=1e9+x^2+y^2", "surface=rosenbrock&view=0.999999,1.000001,0.999999,1.000001",
	}
	for _, entry := range surfaces.Library {
		links = append(links, "surface="+entry.ID)
	}
	for _, link := range links {
		r := request(t, link)
		b := finest(t, r)
		if len(b.Levels) < 5 || !slices.IsSorted(b.Levels) || !slices.IsSorted(b.Shades) || len(b.Shades) != len(b.Levels)+1 {
			t.Errorf("%s: levels %v, shades %v", link, b.Levels, b.Shades)
		}
		if b.Box.Union(r.Box) != b.Box || len(b.Payload) > 60e3 {
			t.Errorf("%s: %d bytes cover %v", link, len(b.Payload), b.Box)
		}
		cost, _ := b.Rings()
		reach := r.Box.Size().Y / 600 / 2
		for i, rings := range cost.Above {
			for _, v := range slices.Concat(rings...) {
				// Within half a pixel, the cost must take the level's value.
				box := r2.Box{Min: r2.Sub(v.Vec, r2.Vec{X: reach, Y: reach}), Max: r2.Add(v.Vec, r2.Vec{X: reach, Y: reach})}
				if bounds, _, _ := r.Problem.Surface.Enclose(box); !v.Seam && (bounds.Lo > b.Levels[i] || bounds.Hi < b.Levels[i]) {
					t.Fatalf("%s: level %v passes %v, where the cost is within %v", link, b.Levels[i], v.Vec, bounds)
				}
			}
		}
	}
}

func TestFlatAndEmptySurfacesHaveNoLines(t *testing.T) {
	for link, holed := range map[string]bool{"f=5": false, "f=0": false, "f=sin(x)^2+cos(x)^2": false, "f=sqrt(-1-x^2)": true} {
		b := finest(t, request(t, link))
		if cost, _ := b.Rings(); len(b.Levels) > 0 || (len(cost.Holes) > 0) != holed {
			t.Errorf("%s: levels %v, %d rings of holes", link, b.Levels, len(cost.Holes))
		}
	}
}

func TestABowlsRingsAreEvenlySpacedAtAnyZoom(t *testing.T) {
	for _, view := range []string{"-5,5,-5,5", "-1e-7,1e-7,-1e-7,1e-7", "-3e3,3e3,-3e3,3e3"} {
		levels := finest(t, request(t, "surface=quadratic&view="+view)).Levels
		for i, level := range levels {
			if radius := math.Sqrt(level / levels[0]); len(levels) < 10 || math.Abs(radius/float64(i+1)-1) > 0.01 {
				t.Fatalf("view %s: ring %d of %d has %v times the first one's radius", view, i+1, len(levels), radius)
			}
		}
	}
}

func TestALoneHillGetsItsLevelsOnItsSlopes(t *testing.T) {
	for _, link := range []string{"f=exp(-x^2-y^2)", "f=exp(-3x^2-3y^2)", "f=1-exp(-x^2-y^2)"} {
		levels := finest(t, request(t, link)).Levels
		if middle := levels[len(levels)/2]; levels[0] < 1e-6 || middle < 0.1 || middle > 0.9 {
			t.Errorf("%s: %v", link, levels)
		}
	}
}

func TestLevelsHoldStill(t *testing.T) {
	for _, id := range []string{"quadratic", "rosenbrock", "himmelblau", "rastrigin", "neuron"} {
		home := request(t, "surface="+id)
		levels := finest(t, home).Levels
		panned, draft, closer := home, home, home
		panned.Box = home.Box.Add(r2.Scale(0.13, home.Box.Size()))
		draft.Draft = true
		closer.Box = home.Box.Scale(r2.Vec{X: 0.5, Y: 0.5})
		for name, r := range map[string]backdrop.Request{"pan": panned, "draft": draft, "zoom": closer} {
			now := finest(t, r).Levels
			for _, level := range levels {
				if level > now[0] && level < now[len(now)-1] && !slices.Contains(now, level) {
					t.Errorf("%s: a %s drops the level %v", id, name, level)
				}
			}
		}
	}
}

func TestLevelsGlideUnderASlider(t *testing.T) {
	for link, span := range map[string][2]float64{
		"surface=quadratic,l2:%g": {0.1, 100}, "surface=quadratic,angle:%g": {5, 180}, "surface=rosenbrock,b:%g": {1, 200},
		"f=a*x^2+y^4&let=a:%g": {0.1, 5}, "f=sin(a*x)+y^2/5&let=a:%g": {0.5, 4},
	} {
		before := 0
		for value := span[0]; value < span[1]; value *= 1.1 {
			r := request(t, fmt.Sprintf(link, value))
			r.Draft = true
			count := len(finest(t, r).Levels)
			if before > 0 && max(count-before, before-count) > 3 {
				t.Errorf("%s: at %v the number of levels leaps from %d to %d", link, value, before, count)
			}
			before = count
		}
	}
}

func TestContoursFollowADriftingMinimum(t *testing.T) {
	r := request(t, "surface=regression,drift:0.01")
	for _, r.Step = range []int{0, 100} {
		cost, _ := finest(t, r).Rings()
		innermost := cost.Above[0][len(cost.Above[0])-1]
		low, high := innermost[0].Vec, innermost[0].Vec
		for _, v := range innermost {
			low, high = r2.Vec{X: min(low.X, v.X), Y: min(low.Y, v.Y)}, r2.Vec{X: max(high.X, v.X), Y: max(high.Y, v.Y)}
		}
		centre, want := r2.Scale(0.5, r2.Add(low, high)), r.Problem.Surface.At(r.Step).Minima()[0].W
		if r2.Norm(r2.Sub(centre, want)) > r.Box.Size().Y/600 {
			t.Errorf("step %d: the innermost ring is round %v, the minimum at %v", r.Step, centre, want)
		}
	}
}

func TestACostlySurfaceComesCoarseFirstAndOnlyOnce(t *testing.T) {
	r := request(t, "surface=neuron,n:10000&layers=no-minima")
	r.Cache = backdrop.NewCache()
	enough := errors.New("enough")
	r.Yield = func() error { return enough }
	if err := backdrop.Make(t.Context(), r, nil); !errors.Is(err, enough) {
		t.Errorf("Yield did not stop the work: %v", err)
	}
	r.Yield = nil
	if made := all(t, r); len(made) != 2 || !made[0].Coarse || made[1].Coarse {
		t.Errorf("got %d backdrops", len(made))
	}
	r.Yield = func() error { return enough }
	if made := all(t, r); len(made) != 1 || made[0].Coarse {
		t.Errorf("the second request got %d backdrops", len(made))
	}
}

func TestLayers(t *testing.T) {
	r := request(t, "surface=quadratic,l1:1,l2:10,angle:30&layers=field")
	counts := map[draw.Shape]int{}
	for _, m := range finest(t, r).Marks {
		counts[m.Shape]++
		for i := 0; len(m.At) > 1 && i < len(m.At); i += 2 {
			along := r2.Unit(r2.Sub(m.At[i+1], m.At[i]))
			_, gradient := r.Problem.Surface.Gradient(r2.Scale(0.5, r2.Add(m.At[i], m.At[i+1])))
			if m.Shape == draw.Arrows && r2.Cos(along, gradient) > -1+1e-9 {
				t.Fatalf("the arrow at %v does not point downhill", m.At[i])
			}
			if m.Shape == draw.Lines && math.Abs(r2.Cross(along, gradient)) > 1e-9 {
				t.Errorf("%v is no eigen-axis", m.At)
			}
		}
	}
	if counts[draw.Arrows] != 1 || counts[draw.Lines] != 2 || counts[draw.Points] != 1 {
		t.Errorf("marks: %v", counts)
	}
	if marks := finest(t, request(t, "surface=rosenbrock&layers=no-minima")).Marks; len(marks) > 0 {
		t.Errorf("with every layer off: %v", marks)
	}
	if finest(t, request(t, "surface=regression&layers=validation")).Validation < 3 || finest(t, request(t, "surface=regression")).Validation > 0 {
		t.Error("the validation contours do not follow their layer")
	}
}

func TestTheMeshAgreesWithItsTableOfHeights(t *testing.T) {
	for _, link := range []string{"surface=quadratic", "surface=rosenbrock", "surface=eggholder", "f=log(x)+y^2", "f=5"} {
		r := request(t, link)
		m, err := backdrop.MakeMesh(t.Context(), r)
		if err != nil || !slices.IsSorted(m.Costs) || !slices.IsSorted(m.Heights) || !slices.IsSorted(m.Contours) {
			t.Fatal(link, err, m.Costs, m.Heights)
		}
		size := r2.Scale(1/float64(m.Size-1), m.Box.Size())
		for i := 0; i < len(m.Grid); i += 37 {
			cost := r.Problem.Surface.Value(r2.Add(m.Box.Min, r2.Vec{X: float64(i%m.Size) * size.X, Y: float64(i/m.Size) * size.Y}))
			above, _ := slices.BinarySearch(m.Costs, cost)
			low, high, height := m.Heights[max(above-1, 0)], m.Heights[min(above, len(m.Costs)-1)], float64(m.Grid[i])
			if math.IsNaN(cost) != math.IsNaN(height) || height < low-1e-6 || height > high+1e-6 {
				t.Fatalf("%s: the cost %v has the height %v, not between %v and %v", link, cost, height, low, high)
			}
		}
	}
}

func BenchmarkMake(b *testing.B) {
	for _, id := range []string{"quadratic", "rosenbrock", "rastrigin", "eggholder", "regression", "neuron", "mixture"} {
		for _, quality := range []string{"fine", "draft"} {
			b.Run(id+"/"+quality, func(b *testing.B) {
				r := request(b, "surface="+id)
				r.Draft = quality == "draft"
				for b.Loop() {
					b.ReportMetric(float64(len(finest(b, r).Payload)), "bytes")
				}
			})
		}
	}
}
