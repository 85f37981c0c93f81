package surfaces

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

func framed(t testing.TB, text string) *Surface {
	t.Helper()
	s := typedSurface(t, text)
	s.Frame()
	return s
}

func TestTheUsualDomainStaysIfItShowsTheMinimaOrThereAreNone(t *testing.T) {
	texts := []string{
		"x^2+y^2", "x^2+1e6y^2", "x+y", "x^2-y^2", "5", "sin(x)+cos(y)", "x*sin(x)+y^2", "(x-y)^2", "(x*y-1)^2", "(x^2+y^2-4)^2", "exp(x)+y^2",
		"ln(x^2+y^2)", "1/(x^2+y^2)", "sqrt(-1-x^2)", "x^3-3x+y^2", "exp(-x^2-y^2)", "1+(x^2+y^2)/4000-cos(x)*cos(y/sqrt(2))", "max(x,0)+y^2",
		"tanh(x)+tanh(y)", "ln(1+exp(-x-y))", "abs(x)+abs(y)", "x^4+y^4", "sin(x*y)", "x*exp(-x^2-y^2)", "floor(x)^2+y^2", "tan(x)+y^2", "x^2",
		"cos(tanh(exp(x)*(y+2.5)))", "9-tanh(exp(y))+0x", "x*cos(2x+y-7)", "(x-0.4)*sin(x-y-0.1)", "exp(4x)+(x+y)^4", "cos(x+y)+abs(0.3/x)",
	}
	for _, entry := range closedForms {
		if s := atDefaults(entry); len(s.Letters) == 0 && entry.ID != "eggholder" {
			texts = append(texts, s.Source)
		}
	}
	for _, text := range texts {
		if s := framed(t, text); s.Domain != square(5) || s.Start != typedSurface(t, text).Start {
			t.Errorf("%s is framed by %v", text, s.Domain)
		}
	}
}

func TestMinimaElsewhereAreFramed(t *testing.T) {
	for text, want := range map[string][]r2.Vec{
		"(x-100)^2+(y-200)^2":                         {{X: 100, Y: 200}},
		"(x-2024.5)^2+(y-12345.6)^4":                  {{X: 2024.5, Y: 12345.6}},
		"x^3-300x+y^2":                                {{X: 10}},
		"(x-5e4)^2+(y^2-1)^2":                         {{X: 5e4, Y: 1}},
		"(x-1e9)^2+y^2":                               {{X: 1e9}},
		"abs(x-40)+abs(y+7)":                          {{X: 40, Y: -7}},
		"(x^2-100)^2+50x+y^2":                         {{X: -10}, {X: 10}},
		"x^2*(x-20)^2+y^2":                            {{}, {X: 20}},
		"(x^2+y^2-400)^2":                             {{X: 20}, {X: -20}, {Y: 20}, {Y: -20}},
		"(x-y-30)^2":                                  {{X: 15, Y: -15}},
		"x/100-ln(x-10)+(y/50)^2":                     {{X: 110}},
		"-exp(-(x-100)^2-(y-200)^2)":                  {{X: 100, Y: 200}},
		"(10-x)^2+100(y-x^2)^2":                       {{X: 10, Y: 100}},
		"((x-0.03)/0.1)^2+((y-700)/2e3)^2":            {{X: 0.03, Y: 700}},
		"(x-80)^2+(y+60)^2-10cos(2pi*x)-10cos(2pi*y)": {{X: 80, Y: -60}},
	} {
		s := framed(t, text)
		for _, w := range want {
			size := plane.Over(s.Domain.Size(), r2.Vec{X: 5 + math.Abs(w.X), Y: 5 + math.Abs(w.Y)})
			if !plane.Grow(s.Domain, 0.9).Contains(w) || !s.Domain.Contains(s.Start) || max(size.X, size.Y) > 25 {
				t.Errorf("%s: %v is framed by %v, with the start %v", text, w, s.Domain, s.Start)
			}
		}
	}
}

func TestABowlInAnyUnitsFillsItsFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		unit := r2.Vec{X: math.Pow(10, 1+4*random.Float64()), Y: math.Pow(10, 9*random.Float64()-4)}
		centre, tilt := plane.Times(unit, r2.Vec{X: 1 + random.Float64(), Y: -1 - random.Float64()}), 2*random.Float64()-1
		u, v := fmt.Sprintf("((x-%g)/%g)", centre.X, unit.X), fmt.Sprintf("((y+%g)/%g)", -centre.Y, unit.Y)
		text := fmt.Sprintf("%s^2+%s^2+(%g)*%[1]s*%[2]s", u, v, tilt)
		s := framed(t, text)
		sides := plane.Over(s.Domain.Size(), unit)
		if !plane.Grow(s.Domain, 0.5).Contains(centre) || max(sides.X/sides.Y, sides.Y/sides.X) > 50 || len(s.Minima()) != 1 {
			t.Errorf("%s is framed by %v, with the minima %v", text, s.Domain, s.Minima())
		}
		far := plane.Times(unit, r2.Vec{X: 9 * random.NormFloat64(), Y: 9 * random.NormFloat64()})
		if box := Including(s.Domain, far); !box.Contains(far) || !box.Contains(centre) || Including(box, far) != box {
			t.Errorf("%v and %v are framed by %v", centre, far, box)
		}
	}
}

func TestADomainIsOutgrownOnlyWhenItShowsTheMinimaBadly(t *testing.T) {
	for _, row := range []struct {
		text   string
		domain r2.Box
		want   bool
	}{
		{"(1-x)^2+50(y-x^2)^2", r2.NewBox(-2, -1, 2, 3), false},
		{"(x-101)^2+(y-200)^2", r2.NewBox(95, 195, 105, 205), false},
		{"(x-110)^2+(y-200)^2", r2.NewBox(95, 195, 105, 205), true},
		{"x^2-y^2", r2.NewBox(95, 195, 105, 205), true},
		{"x^2-y^2", square(2), false},
		{"x^2+y^2", square(130), true},
	} {
		if typedSurface(t, row.text).Outgrows(row.domain) != row.want {
			t.Errorf("%s outgrows %v: %v", row.text, row.domain, !row.want)
		}
	}
	if !IsStockDomain(square(5)) || !IsStockDomain(r2.NewBox(-2, -1, 2, 3)) || IsStockDomain(square(6)) {
		t.Error("the stock domains are those of formulas and of the library")
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, text := range []string{"(x-100)^2+(y-200)^2", "x+y", "x^2+y^2-10cos(6x)-10cos(6y)"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				framed(b, text)
			}
		})
	}
}
