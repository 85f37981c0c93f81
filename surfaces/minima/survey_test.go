package minima_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/minima"
)

// surface types a formula over the domain "xmin,xmax,ymin,ymax".
func surface(t testing.TB, text, domain string) *surfaces.Surface {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	s := surfaces.Typed(f, nil)
	if _, err := fmt.Sscanf(domain, "%g,%g,%g,%g", &s.Domain.Min.X, &s.Domain.Max.X, &s.Domain.Min.Y, &s.Domain.Max.Y); err != nil {
		t.Fatal(err)
	}
	return s
}

func survey(t testing.TB, s *surfaces.Surface) *minima.Survey {
	t.Helper()
	found, err := s.Survey(nil)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func lowest(found *minima.Survey) []minima.Minimum {
	return slices.DeleteFunc(slices.Clone(found.Minima), func(m minima.Minimum) bool { return !m.Lowest })
}

// checkSurvey holds a survey to what every survey with a least cost promises.
func checkSurvey(t *testing.T, name string, s *surfaces.Surface, found *minima.Survey) {
	t.Helper()
	if len(lowest(found)) == 0 {
		t.Errorf("%s: no point is listed with the least cost %v: %v", name, found.Least, found.Minima)
	}
	for _, m := range found.Minima {
		if m.Cost != s.Value(m.W) || !s.Domain.Contains(m.W) || found.Undercuts(m.Cost) || m.Global != (m.Lowest && found.Proved) {
			t.Errorf("%s: %+v is listed beside the least cost %v", name, m, found.Least)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		w := r2.Add(s.Domain.Min, plane.Times(s.Domain.Size(), r2.Vec{X: random.Float64(), Y: random.Float64()}))
		if found.Undercuts(s.Value(w)) {
			t.Errorf("%s: %v costs %v, below the least cost %v", name, w, s.Value(w), found.Least)
			return
		}
	}
}

func TestReferenceRowsAreProved(t *testing.T) {
	var rows []struct {
		Link string
		Cost float64
	}
	data, err := os.ReadFile("testdata/global-minima.json") // the functions' published values
	if err := errors.Join(err, json.Unmarshal(data, &rows)); err != nil || len(rows) == 0 {
		t.Fatal(err)
	}
	for _, row := range rows {
		keys, err := url.ParseQuery(row.Link)
		if err != nil {
			t.Fatal(err)
		}
		s := surface(t, keys.Get("f"), keys.Get("domain"))
		found := survey(t, s)
		if !found.Proved || math.Abs(found.Least-row.Cost) > 1e-12 || len(lowest(found)) != 1 {
			t.Errorf("%s: %+v", row.Link, found)
		}
		checkSurvey(t, row.Link, s, found)
	}
}

func TestEveryLibrarySurfaceIsProved(t *testing.T) {
	for _, entry := range surfaces.Library {
		s := entry.Build(param.Defaults(entry.Params))
		found := survey(t, s)
		if !found.Proved || len(found.Minima) != len(s.Minima()) {
			t.Errorf("%s: %+v", entry.ID, found)
		}
		checkSurvey(t, entry.ID, s, found)
	}
}

func TestEqualMinimaAreAllListedOnce(t *testing.T) {
	want := map[string]int{"Shubert": 18, "Hansen": 9, "Himmelblau": 4, "Branin": 3, "Holder table": 4, "Deb 1": 64, "Parsopoulos": 12, "Chung-Reynolds": 1, "Qing": 4}
	for _, b := range benchmarks(t) {
		if n, ok := want[b.name]; ok {
			// Of Deb's hundred, the quick list may add some to the most that a survey lists.
			if got := lowest(survey(t, surface(t, b.formula, b.domain))); len(got) != n && (n < 64 || len(got) < n) {
				t.Errorf("%s has %d lowest points, not %d: %v", b.name, n, len(got), got)
			}
		}
	}
}

func TestBoundsThatNeverCloseProveNothing(t *testing.T) {
	// The bracket is 0, but intervals cannot see that.
	found := survey(t, surface(t, "1+x^2+y^2+1e6(sin(x+y)-sin(x)*cos(y)-cos(x)*sin(y))", "-5,5,-5,5"))
	if found.Proved || math.Abs(found.Least-1) > 1e-6 || len(lowest(found)) == 0 || lowest(found)[0].Global {
		t.Errorf("got %+v", found)
	}
}

func TestACostWithNoLeastValueIsGivenNone(t *testing.T) {
	for _, text := range []string{"-1/(x^2+y^2)", "ln(x^2+y^2)", "ln((x-1.234)^2+(y-0.567)^2)+x^2", "ln(x)+y^2", "1/x+y^2", "tan(x)+y^2", "sqrt(-1-x^2)"} {
		if found := survey(t, surface(t, text, "-5,5,-5,5")); found.Known() || found.Proved || len(lowest(found)) > 0 {
			t.Errorf("%s: %+v", text, found)
		}
	}
}

func TestAwkwardCostsGetTheirLeastValues(t *testing.T) {
	for text, least := range map[string]float64{
		"x^3-3x+y^2": -110, "x^2-y^2": -25, "x+y": -10, "x": -5, "sqrt(x)+y^2": 0, "max(x^2+y^2,1)": 1, "abs(x-0.3y)": 0,
		"-sin(sqrt(x^2+y^2))/sqrt(x^2+y^2)": -1, "x*ln(x)+y^2": -1 / math.E, "1e9+x^2+y^4": 1e9, "1e-30(x^4+y^2)": 0, "-sqrt(1-x^2-y^2)": -1,
		"floor(x)+floor(y)": -10, "exp(x^2+y^2)": 1, "1/(x^2+y^2)": 0.02, "(x*y-1)^2": 0,
	} {
		s := surface(t, text, "-5,5,-5,5")
		found := survey(t, s)
		if !(math.Abs(found.Least-least) <= 1e-9) {
			t.Errorf("%s: %+v", text, found)
		}
		checkSurvey(t, text, s, found)
	}
	if found := survey(t, surface(t, "5", "-5,5,-5,5")); found.Least != 5 || !found.Proved || len(found.Minima) > 0 {
		t.Errorf("a constant: %+v", found)
	}
}

// eachRandomBox gives boxes of many sizes and places, half of them with sides that differ up to
// 10⁸-fold, and the coordinates u and v that run from 0 to 1 across them.
func eachRandomBox(seed uint64, use func(random *rand.Rand, domain, u, v string)) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range 30 {
		width := math.Pow(10, 8*random.Float64()-4)
		height := []float64{width, math.Pow(10, 8*random.Float64()-4)}[i%2]
		x, y := 3*width*random.NormFloat64(), 3*height*random.NormFloat64()
		use(random, fmt.Sprintf("%g,%g,%g,%g", x, x+width, y, y+height), fmt.Sprintf("((x-(%g))/%g)", x, width), fmt.Sprintf("((y-(%g))/%g)", y, height))
	}
}

// across returns how far across its domain a point of a surface lies.
func across(s *surfaces.Surface, w r2.Vec) r2.Vec {
	return plane.Over(r2.Sub(w, s.Domain.Min), s.Domain.Size())
}

func TestANarrowWellAmongRipplesIsFoundInAnyBox(t *testing.T) {
	eachRandomBox(1, func(random *rand.Rand, domain, u, v string) {
		a, b, scale := random.Float64(), random.Float64(), math.Pow(10, 12*random.Float64()-6)
		text := fmt.Sprintf("%g*(2-cos(40(%s-%g))*cos(50(%s-%g))-exp(-1e5((%[2]s-%[3]g)^2+(%[4]s-%[5]g)^2)))", scale, u, a, v, b)
		s := surface(t, text, domain)
		found := survey(t, s)
		if got := lowest(found); len(got) != 1 || !got[0].Global || r2.Norm(r2.Sub(across(s, got[0].W), r2.Vec{X: a, Y: b})) > 1e-7 {
			t.Errorf("%s on %s: %v", text, domain, got)
		}
	})
}

func TestABowlsLowestPointIsTheNearestOfTheBox(t *testing.T) {
	eachRandomBox(2, func(random *rand.Rand, domain, u, v string) {
		centre := r2.Vec{X: 3*random.Float64() - 1, Y: 3*random.Float64() - 1}
		text := fmt.Sprintf("cosh(%s-(%g))+%g(%s-(%g))^2", u, centre.X, 0.1+5*random.Float64(), v, centre.Y)
		s, want := surface(t, text, domain), plane.Clamp(centre, r2.NewBox(0, 0, 1, 1))
		if got := survey(t, s).Minima; len(got) != 1 || !got[0].Global || got[0].Valley || r2.Norm(r2.Sub(across(s, got[0].W), want)) > 1e-7 {
			t.Errorf("%s on %s: %v", text, domain, got)
		}
		if inside := want == centre; inside != (len(s.Minima()) == 1) {
			t.Errorf("%s on %s: the quick list is %v", text, domain, s.Minima())
		}
	})
}

func TestARingOfMinimaIsListedAllTheWayRound(t *testing.T) {
	eachRandomBox(3, func(random *rand.Rand, domain, u, v string) {
		radius := 0.1 + 0.3*random.Float64()
		text := fmt.Sprintf("((%s-0.5)^2+(%s-0.5)^2-%g)^2+%d", u, v, radius*radius, random.IntN(3))
		s := surface(t, text, domain)
		found, sectors := survey(t, s), map[int]bool{}
		for _, m := range found.Minima {
			out := r2.Sub(across(s, m.W), r2.Vec{X: 0.5, Y: 0.5})
			if sectors[int(4+4*math.Atan2(out.Y, out.X)/math.Pi)%8] = true; !m.Global || !m.Valley || math.Abs(r2.Norm(out)-radius) > 1e-5 {
				t.Errorf("%s on %s: %+v", text, domain, m)
			}
		}
		if len(sectors) < 8 {
			t.Errorf("%s on %s: only the sectors %v are listed", text, domain, sectors)
		}
	})
}

func TestAPointIsInTheWellThatItsSlopeLeadsTo(t *testing.T) {
	// Rastrigin's wells are a unit wide, and their rims lie within 0.01 of the halves near the origin.
	for _, domain := range []string{"-20,20,-20,20", "-300,300,-300,300", "-2000,2000,-150,150"} {
		s := surface(t, "20+x^2+y^2-10cos(2pi*x)-10cos(2pi*y)", domain)
		wells, units, random := survey(t, s).Wells(), plane.Units(s.Domain), rand.New(rand.NewPCG(4, 0))
		for range 2000 {
			w := r2.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}
			out := max(math.Abs(w.X), math.Abs(w.Y))
			near := math.Abs(w.X) < minima.NearShare*units.X && math.Abs(w.Y) < minima.NearShare*units.Y
			if math.Abs(out-0.5) > 0.01 && (wells.ReachesLeast(w, s.Value(w)) != (out < 0.5 && near) || wells.LeadsToLeast(w) != (out < 0.5)) {
				t.Fatalf("on %s, %v is taken for the wrong well", domain, w)
			}
		}
	}
}

func TestKinksValleysAndEdgesHaveWellsToo(t *testing.T) {
	for _, row := range []struct {
		text    string
		in, out r2.Vec
	}{
		{"abs(x+y)+3abs(x-y)", r2.Vec{X: 0.1, Y: 0.07}, r2.Vec{X: 1, Y: 1}},
		{"(1-x)^2+100(y-x^2)^2", r2.Vec{X: 0.92, Y: 0.85}, r2.Vec{X: 0.5, Y: 0.25}},
		{"(x^2+y^2-4)^2", r2.Vec{X: 1.3, Y: 1.6}, r2.Vec{X: 1, Y: 1}},
		{"x^4+y^4", r2.Vec{X: 0.1, Y: -0.15}, r2.Vec{X: 0.3}},
		{"x+y^2", r2.Vec{X: -4.9, Y: 0.1}, r2.Vec{X: -5.1}},
	} {
		s := surface(t, row.text, "-5,5,-5,5")
		wells := survey(t, s).Wells()
		if !wells.ReachesLeast(row.in, s.Value(row.in)) || wells.ReachesLeast(row.out, s.Value(row.out)) {
			t.Errorf("%s: %v reaches the least cost, and %v does not", row.text, row.in, row.out)
		}
	}
}

func TestThoseWhoAskAtOnceShareOneSearchAndAnyMayLeave(t *testing.T) {
	const text, domain = "0.5+(sin(x^2-y^2)^2-0.5)/(1+0.001(x^2+y^2))^2+sin(x*y)/9", "-30,30,-30,30"
	alone, slices := surface(t, text, domain), 0
	want, _ := alone.Survey(func() error { slices++; return nil })
	shared, gaveUp := surface(t, text, domain), errors.New("gave up")
	patience := 2
	if _, err := shared.Survey(func() error {
		if patience--; patience < 0 {
			return gaveUp
		}
		return nil
	}); !errors.Is(err, gaveUp) || shared.ReadySurvey() != nil {
		t.Fatalf("after %d slices in all, giving up gave %v", slices, err)
	}
	var askers sync.WaitGroup
	var turns [8]int
	for i := range turns {
		askers.Go(func() {
			if got, err := shared.Survey(func() error { turns[i]++; return nil }); err != nil || !reflect.DeepEqual(got.Minima, want.Minima) {
				t.Errorf("got %+v, error %v", got, err)
			}
		})
	}
	askers.Wait()
	total := 0
	for _, n := range turns {
		total += n
	}
	if total > slices+len(turns) {
		t.Errorf("%d slices were worked, and one search has %d", total, slices)
	}
}
