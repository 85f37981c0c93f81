package backdrop_test

import (
	"errors"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/backdrop"
)

func minimaNames(b *backdrop.Backdrop) (names []string) {
	for _, m := range b.Marks {
		if m.Role == draw.Minimum {
			names = append(names, m.Name.Error())
		}
	}
	return names
}

const keane = "f=-sin(x-y)^2*sin(x+y)^2/sqrt(x^2+y^2)&domain=0,10,0,10"

func TestMinimaAreNamedForWhatIsKnownOfThem(t *testing.T) {
	for link, want := range map[string][]string{
		"surface=quadratic":               {"minimum"},
		"surface=wells":                   {"global minimum", "local minimum"},
		"surface=himmelblau":              {"global minimum"},
		"surface=eggholder":               {"lowest in the domain", "local minimum"},
		"f=x^3-3x+y^2":                    {"lowest in the domain", "local minimum"},
		"f=x^3-3x+y^2&domain=-1.5,3,-2,2": {"global minimum"},
		"f=x^3-3x+y^2&domain=-1.5,3,-2,2&view=-4,4,-4,4":            {"lowest in the domain"},
		"f=ln(x^2+y^2)+9exp(-(x-3)^2-y^2)*cos(3x)&domain=-5,5,-5,5": {"local minimum"},
		keane + "&view=-1,2,-1,2":                                   {"lowest found"},
	} {
		if got := minimaNames(finest(t, request(t, link))); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", link, got, want)
		}
	}
}

func TestTheContoursComeBeforeTheProofAndADraftNeverStartsIt(t *testing.T) {
	r := request(t, "f=-cos(x)*cos(y)*exp(-(x-pi)^2-(y-pi)^2)&domain=-100,100,-100,100")
	r.Draft = true
	if made := all(t, r); len(made) != 1 || r.Problem.Surface.ReadySurvey() != nil || slices.Contains(minimaNames(made[0]), "global minimum") {
		t.Errorf("a draft gave %d backdrops, and the names %q", len(made), minimaNames(made[0]))
	}
	r.Draft = false
	left := errors.New("left")
	if err := backdrop.Make(t.Context(), r, func(*backdrop.Backdrop) error { return left }); !errors.Is(err, left) || r.Problem.Surface.ReadySurvey() != nil {
		t.Errorf("the proof was made before the first backdrop; error %v", err)
	}
	if made := all(t, r); len(made) != 2 || !made[0].Coarse || made[1].Coarse || minimaNames(made[1])[0] != "global minimum" {
		t.Errorf("got %d backdrops", len(made))
	}
	if made := all(t, r); len(made) != 1 || minimaNames(made[0])[0] != "global minimum" {
		t.Errorf("once it was proved, got %d backdrops", len(made))
	}
}

func TestARunThatGoesLowerMovesTheLowestFound(t *testing.T) {
	r := request(t, "f=sin(x)/x*sin(y)/y*(1e9x^2-1e9x*x+1)-3exp(-1e8((x-3.3)^2+(y-1.7)^2))&domain=-5,5,-5,5")
	r.Reached = []r2.Vec{{X: 3.30001, Y: 1.7}}
	b := finest(t, r)
	lowest := b.Marks[slices.IndexFunc(b.Marks, func(m draw.Mark) bool { return m.Role == draw.Minimum })]
	if lowest.Name.Error() != "lowest found" || len(lowest.At) != 1 || r2.Norm(r2.Sub(lowest.At[0], r2.Vec{X: 3.3, Y: 1.7})) > 1e-6 || !(b.Unproved > -1) {
		t.Errorf("got %+v, and the unproved least cost %v", lowest, b.Unproved)
	}
}
