package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
)

const doubleWell = "f=x^4-3x^2+x"

func TestALinkIsACurveUnlessItGivesTwoVariables(t *testing.T) {
	for link, want := range map[string]string{
		doubleWell:                      "&domain=-2,2&start=",
		"f=x^2&domain=-1,3&start=2":     "&domain=-1,3&start=2&",
		"f=x^2&start=40":                "&start=40&",
		"f=f(t)=t^2&start=1":            "&domain=-5,5&start=1&",
		"f=3&domain=0,1&start=0.5":      "&domain=0,1&start=0.5&",
		"f=x^2&start=1,2":               "&domain=-5,5,-5,5&start=1,2&",
		"f=x^2&domain=-1,1,-2,2":        "&domain=-1,1,-2,2&",
		"f=y^2":                         "&domain=-5,5,-5,5&",
		"f=3":                           "&domain=-5,5,-5,5&",
		"f=x^2&domain=3,1":              "a must be below b",
		"f=x^2&domain=0,1&start=1,2":    "xmin,xmax,ymin,ymax",
		"f=x^2+y^2&start=1":             "x,y",
		"f=x^2&run=gd,start.y:1":        "one variable",
		"f=x^2&run=nelder-mead":         "needs two variables",
		"f=x^2&pin=surface%3Dquadratic": "cannot be pinned",
		"f=x&st=x^2+y^2<=1":             "&domain=-5,5,-5,5&",
		"f=x^2&st=x>=1":                 "&domain=-5,5&",
		"f=x^2&lasso=1":                 "&domain=-5,5&",
		"f=x^2&path=p:1,0;0.5,0.3":      "have two variables",
		"run=golden":                    "needs a curve",
	} {
		// One cache serves all, as in the server.
		e, err := cachedReader.Parse(link)
		got := fmt.Sprint(err)
		if err == nil {
			if got = e.Link(); enginetest.Parse(t, got).Link() != got || !e.Problem.Contains(e.Problem.Start) {
				t.Errorf("%s does not repeat, or leaves its start out", got)
			}
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", link, got, want)
		}
	}
}

var cachedReader = experiment.Reader{Cache: experiment.NewCache()}

func TestEveryMethodStaysOnTheLineAndSpeaksOfOneVariable(t *testing.T) {
	runs := []string{"gd,noise:1,decay:0.1", "ga,coding:real", "ga,coding:gray,hybrid:lamarck", "mine&def=mine:w+=0.01*(randn()-g)+0.001"}
	for _, m := range methods.Methods() {
		if m.RunsOn(enginetest.Parse(t, doubleWell).Surface) == nil {
			runs = append(runs, m.ID, m.ID+"&st=x^2<=3")
		}
	}
	for _, run := range runs {
		link := doubleWell + "&run=" + run
		r := enginetest.Run(t, link)
		if slices.ContainsFunc(r.Steps, func(s engine.Step) bool { return s.W.Y != 0 || s.Grad.Y != 0 }) {
			t.Errorf("%s leaves the line", link)
		}
		if !(r.Outcome.Best.Cost < -1.06) || strings.Contains(r.Outcome.Reason.Error(), ", 0)") {
			t.Errorf("%s: best %v: %v", link, r.Outcome.Best, r.Outcome.Reason)
		}
		d := enginetest.Detail(t, link, engine.Watch{From: 1, Shows: enginetest.AllLayers, Panels: true})
		words := d.Sentence.Error()
		for _, equation := range d.Equations {
			words += "\n" + equation.Filled()
		}
		if strings.Contains(words, "pmatrix") || strings.Contains(words, ", 0)") {
			t.Errorf("%s explains in two variables: %s", link, words)
		}
	}
}

func TestAProductOfNumbersKeepsItsBrackets(t *testing.T) {
	d := enginetest.Detail(t, "f=x^2&start=-1&run=gd,eta:0.25", engine.Watch{From: 1, Shows: enginetest.AllLayers})
	if got, want := d.Equations[0].Filled(), `&{-1} \term{gradient}{{}- {0.25} {(-2)}}\\ &= {-0.5}`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheTangentAndTheParabolasTouchTheCurveWhereTheStepBegan(t *testing.T) {
	const x, cost, slope = 2.0, 6.0, 21.0
	for run, curvature := range map[string]float64{"gd": 0, "newton": 42, "trust-region": 42, "mm": 64} {
		d := enginetest.Detail(t, doubleWell+"&domain=-3,3&start=2&run="+run, engine.Watch{From: 1, Shows: enginetest.AllLayers})
		model := slices.Concat(enginetest.Select(d.Marks, draw.Path, draw.Model), enginetest.Select(d.Marks, draw.Segments, draw.Model))
		if len(model) != 1 {
			t.Fatalf("%s draws %d models", run, len(model))
		}
		for _, p := range model[0].At {
			if want := cost + slope*(p.X-x) + curvature*(p.X-x)*(p.X-x)/2; math.Abs(p.Y-want) > 1e-9 {
				t.Fatalf("%s draws %v, want the height %v", run, p, want)
			}
		}
		if arrow := d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Shape == draw.Arrows })]; arrow.At[0] != (r2.Vec{X: x, Y: cost}) {
			t.Errorf("%s steps from %v", run, arrow.At[0])
		}
	}
}

func TestVerdictsInOneVariable(t *testing.T) {
	for link, want := range map[string]string{
		doubleWell + "&start=2&run=newton":         "converged: local minimum, x = 1.131,",
		doubleWell + "&start=0&run=newton":         "saddle: x = 0.1699 is a maximum",
		"f=x^3&start=1&run=newton":                 "saddle: x = 0 is an inflection",
		"f=x^3&start=0&run=gd":                     "saddle: x = 0 is an inflection",
		"f=-x^4&start=1&run=newton":                "saddle: is a maximum",
		"f=x^4&start=1&run=newton":                 "converged: very flat local minimum",
		"f=abs(x-1)&run=golden":                    "converged: on a kink, x = 1,",
		"f=abs(x)+2x&start=0&steps=0&run=gd":       "budget: not a minimum",
		"f=-abs(x)&domain=-1,1&run=bisection":      "stalled: on a kink, not at a minimum",
		"f=sqrt(x)&run=golden":                     "converged: on the edge of where the formula has a value, x = 0,",
		"f=x*ln(x)&domain=-5,5&run=bisection":      "converged: x = 0.3679",
		"f=ln(abs(x-1))&run=golden":                "diverged: pole at x = 1",
		"f=1/x&start=-1&run=bfgs":                  "diverged: pole at x = 0",
		"f=x&run=golden":                           "stalled: on an end of the domain",
		"f=(x^2-2)^2&start=3&run=lm":               "converged: x = 1.414",
		"f=(x^2-2)^2&start=3&run=gauss-newton":     "converged: x = 1.414",
		"f=x&run=gd":                               "diverged: falls without bound",
		"f=x&run=newton":                           "stalled: curvature here is zero",
		"f=exp(x)&start=0&run=newton":              "stalled: plateau",
		"f=floor(x)&run=golden":                    "stalled: jump",
		"f=max(x,0)^2&start=-1&run=gd":             "converged: one of many",
		"f=ln(x)&start=-1&run=gd":                  "undefined: no value at the start, x = −1",
		"f=sqrt(1+x^2)&start=1&steps=9&run=newton": "budget: bounces",
	} {
		o := enginetest.Run(t, link).Outcome
		if status, words, _ := strings.Cut(want, ": "); string(o.Status) != status || !strings.Contains(o.Reason.Error(), words) {
			t.Errorf("%s: %s: %v; want %s", link, o.Status, o.Reason, want)
		}
	}
}

// The slope is k(x − a)(x − b)(x − c), so a and c are the minima and b is the maximum.
func TestMinimaAndVerdictsOfRandomQuartics(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		a := 10*random.Float64() - 8
		b := a + 0.3 + 2*random.Float64()
		c := b + 0.3 + 2*random.Float64()
		k := math.Pow(10, 12*random.Float64()-6)
		f := fmt.Sprintf("f=%.15f(x^4/4-(%.15f)x^3/3+(%.15f)x^2/2-(%.15f)x)", k, a+b+c, a*b+b*c+a*c, a*b*c)
		s := enginetest.Parse(t, f).Surface
		survey, err := s.Survey(nil)
		if err != nil || !survey.Proved || len(survey.Minima) != 2 {
			t.Fatalf("%s: %+v, %v", f, survey, err)
		}
		for _, m := range survey.Minima {
			if min(math.Abs(m.W.X-a), math.Abs(m.W.X-c)) > 1e-6 || m.W.Y != 0 || !s.Window().Contains(s.Drawn(m.W)) {
				t.Errorf("%s: a minimum at %v, in %v", f, m.W, s.Window())
			}
		}
		link := fmt.Sprintf("%s&start=%v&run=newton", f, a-1+(c-a+2)*random.Float64())
		o, want := enginetest.Run(t, link).Outcome, engine.Converged
		if math.Abs(o.Last.W.X-b) < 1e-3 {
			want = engine.Saddle
		}
		if o.Status != want {
			t.Errorf("%s: %s at %v: %v", link, o.Status, o.Last.W, o.Reason)
		}
	}
}

// Under the cost x², the Boltzmann density is the normal one with the variance T/2.
func TestAnnealingOnACurveDrawsTheBoltzmannDensity(t *testing.T) {
	const link = "f=x^2&domain=-5,5&start=0&run=anneal"
	temperature := enginetest.Run(t, link).Reading(1, "T")
	line := enginetest.Select(enginetest.Detail(t, link, engine.Watch{From: 1, Shows: enginetest.AllLayers}).Marks, draw.Path, draw.Density)[0].At
	// The line has its own offset and scale, which two of its points give.
	foot, top := line[0], slices.MaxFunc(line, func(a, b r2.Vec) int { return int(math.Copysign(1, a.Y-b.Y)) })
	density := func(x float64) float64 { return math.Exp(-x * x / temperature) }
	for _, p := range line {
		got, want := (p.Y-foot.Y)/(top.Y-foot.Y), (density(p.X)-density(foot.X))/(density(top.X)-density(foot.X))
		if math.Abs(got-want) > 1e-3 {
			t.Fatalf("at %v the density is %v of its peak, want %v", p.X, got, want)
		}
	}
}

func TestARulesRandomDirectionLiesAlongTheCurve(t *testing.T) {
	steps := enginetest.Run(t, doubleWell+"&steps=5&def=walk:z=randn();w+=0.1*z/norm(z)").Steps
	for k := 1; k <= 5; k++ {
		if length := math.Abs(steps[k].W.X - steps[k-1].W.X); math.Abs(length-0.1) > 1e-12 {
			t.Errorf("step %d is %v long", k, length)
		}
	}
}
