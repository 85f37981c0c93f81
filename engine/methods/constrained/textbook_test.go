package constrained_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces/base/plane"
)

var localMethods = []string{"sqp", "auglag", "penalty", "projected", "barrier", "frank-wolfe"}

//go:embed testdata/textbook.json
var textbookJSON []byte

// textbookProblem is a row of testdata/textbook.json, which testdata/textbook.py writes.
type textbookProblem struct {
	Name, F string
	St      []string
	Start   [2]float64
	Domain  [4]float64
	Convex  bool
	Least   float64
}

func (p textbookProblem) link(run string) string {
	link := "f=" + linktext.Escape(p.F)
	for _, constraint := range p.St {
		link += "&st=" + linktext.Escape(constraint)
	}
	d := p.Domain
	return link + fmt.Sprintf("&domain=%v,%v,%v,%v&start=%v,%v&run=%s", d[0], d[1], d[2], d[3], p.Start[0], p.Start[1], run)
}

func eachTextbookProblem(t *testing.T, check func(t *testing.T, p textbookProblem)) {
	var problems []textbookProblem
	if err := json.Unmarshal(textbookJSON, &problems); err != nil {
		t.Fatal(err)
	}
	for _, p := range problems {
		t.Run(p.Name, func(t *testing.T) { check(t, p) })
	}
}

// isLeast compares a cost with SciPy's, to a share of how much it varies near the start.
func (p textbookProblem) isLeast(problem *engine.Problem, cost, share float64) bool {
	first, g := problem.Surface.Gradient(problem.Start)
	rise := math.Abs(first-p.Least) + r2.Norm(plane.Times(g, plane.Units(problem.Surface.Domain)))/100
	return math.Abs(cost-p.Least) <= share*rise+1e-10*math.Abs(p.Least)
}

// lowerNeighbour looks round w, at a share of the domain, for a feasible point that is plainly lower.
func lowerNeighbour(p *engine.Problem, w r2.Vec, share float64) (r2.Vec, bool) {
	s, units := p.Surface, plane.Units(p.Surface.Domain)
	cost, g := s.Gradient(w)
	for turn := range 90 {
		sin, cos := math.Sincos(float64(turn) * math.Pi / 45)
		near, ok := s.Feasible.Nearest(r2.Add(w, plane.Times(units, r2.Vec{X: share * cos, Y: share * sin})))
		if ok && s.Value(near) < cost-1e-7*r2.Norm(plane.Times(g, units))-1e-12*math.Abs(cost) {
			return near, true
		}
	}
	return w, false
}

func (p textbookProblem) checkSolvedBy(t *testing.T, ids ...string) {
	// These have several local minima, and a method may find any.
	multimodal := []string{"HS2", "HS15", "HS16", "HS20", "HS23", "G8", "G24", "outside a disc", "concave cost", "a circle and a line"}
	for _, id := range ids {
		r := enginetest.Run(t, p.link(id))
		o, set := r.Outcome, r.Problem.Surface.Feasible
		reason := o.Reason.Error()
		_, _, hollow := set.Hollow()
		switch {
		case id == "barrier" && !set.HasInside(r.Problem.Start):
			if !strings.Contains(reason, "strictly inside") || o.Steps != 0 {
				t.Errorf("barrier from outside: %s", reason)
			}
		case id == "frank-wolfe" && hollow:
			if !strings.Contains(reason, "convex") || p.Convex {
				t.Errorf("frank-wolfe: %s", reason)
			}
		case id == "projected" && o.Status == engine.Budget && set.HasEquality() && hollow && p.Domain[3] > 500*p.Domain[1]:
			// The curve is a needle, so the point nearest to any but a tiny step is on its far side.
			if !strings.Contains(reason, "very different scales") {
				t.Errorf("%s: %s", p.link(id), reason)
			}
		case o.Status != engine.Converged:
			t.Errorf("%s: %s: %s", p.link(id), o.Status, reason)
		case !slices.Contains(multimodal, p.Name) && !p.isLeast(r.Problem, o.Best.Cost, 1e-6):
			t.Errorf("%s: cost %v, want %v: %s", id, o.Best.Cost, p.Least, reason)
		default:
			if near, found := lowerNeighbour(r.Problem, o.Last.W, 2e-3); found {
				t.Errorf("%s: %v is lower: %s", id, near, reason)
			}
		}
	}
}

func TestTextbookProblemsAreSolvedWithNothingSet(t *testing.T) {
	eachTextbookProblem(t, func(t *testing.T, p textbookProblem) { p.checkSolvedBy(t, localMethods...) })
}

// inUnits is the same problem with x, y and the cost multiplied by factors.
func (p textbookProblem) inUnits(x, y, cost float64) textbookProblem {
	rescale := func(text string) string {
		return regexp.MustCompile(`\b[xy]\b`).ReplaceAllStringFunc(text, func(name string) string {
			return fmt.Sprintf("(%s/%v)", name, map[string]float64{"x": x, "y": y}[name])
		})
	}
	p.F, p.Least, p.St = fmt.Sprintf("%v*(%s)", cost, rescale(p.F)), cost*p.Least, slices.Clone(p.St)
	for i := range p.St {
		p.St[i] = rescale(p.St[i])
	}
	p.Start, p.Domain = [2]float64{x * p.Start[0], y * p.Start[1]}, [4]float64{x * p.Domain[0], x * p.Domain[1], y * p.Domain[2], y * p.Domain[3]}
	return p
}

func TestFirstOrderMethodsSolveTextbookProblemsInOtherUnits(t *testing.T) {
	eachTextbookProblem(t, func(t *testing.T, original textbookProblem) {
		for _, p := range []textbookProblem{original.inUnits(1000, 1000, 0.001), original.inUnits(0.001, 0.001, 1000), original.inUnits(30, 1, 1), original.inUnits(0.1, 100, 50)} {
			p.checkSolvedBy(t, "projected", "frank-wolfe")
		}
	})
}

func TestTheSurveyProvesTheLeastCostOfTextbookProblems(t *testing.T) {
	eachTextbookProblem(t, func(t *testing.T, p textbookProblem) {
		e := enginetest.Parse(t, p.link("sqp"))
		survey, _ := e.Surface.Survey(nil)
		if !survey.Proved || !p.isLeast(&e.Problem, survey.Least, 1e-7) || len(survey.Minima) == 0 || !survey.Minima[0].Global {
			t.Errorf("least %v, want %v; proved %v; minima %v", survey.Least, p.Least, survey.Proved, survey.Minima)
		}
	})
}

func TestGlobalMethodsEndFeasibleAndLow(t *testing.T) {
	eachTextbookProblem(t, func(t *testing.T, p textbookProblem) {
		if p.Name == "a line from two inequalities" { // it has no area, and is not known to be an equality
			return
		}
		for _, id := range []string{"de", "bnb", "multistart,local:sqp"} {
			r := enginetest.Run(t, p.link(id))
			best := r.Outcome.Best
			low := math.Abs(best.Cost-p.Least) <= 1e-3 || p.isLeast(r.Problem, best.Cost, 1e-3)
			trapped := id == "de" && p.Name == "HS15" // the lowest point is in a thin strip of the set
			if r.Outcome.Status == engine.Infeasible || !r.Problem.Surface.Feasible.Contains(best.W) || !low && !trapped {
				t.Errorf("%s: %v, want %v: %v", id, best, p.Least, r.Outcome.Reason)
			}
		}
	})
}

func TestProjectedKeepsAnEtaThatIsGivenOrTooLarge(t *testing.T) {
	const valley = "surface=rosenbrock&st=y>=-1.5&start=-1.2,1&steps=1500&"
	plain := enginetest.Run(t, valley+"run=gd,eta:0.001").Outcome
	if o := enginetest.Run(t, valley+"run=projected,eta:0.001").Outcome; o.Last.W != plain.Last.W {
		t.Errorf("it ends at %v, and gradient descent at %v", o.Last.W, plain.Last.W)
	}
	if o := enginetest.Run(t, valley+"run=projected,eta:0.001,adapt:50").Outcome; o.Status != engine.Converged || !strings.Contains(o.Reason.Error(), "creeping at step 50") {
		t.Errorf("%s: %v", o.Status, o.Reason)
	}
	if o := enginetest.Run(t, "f=x^2%2By^2&st=x^2%2By^2<=4&start=1,0&run=projected,eta:1.2,adapt:5").Outcome; !strings.Contains(o.Reason.Error(), "bounces") {
		t.Errorf("%s: %v", o.Status, o.Reason)
	}
}

func TestASteepSlopeAgainstTheBoundaryDoesNotShortenTheDefaultStep(t *testing.T) {
	if o := enginetest.Run(t, "f=x^2%2By^2&st=x>=100&run=projected").Outcome; o.Status != engine.Converged || o.Steps > 50 {
		t.Errorf("%s: %v", o.Status, o.Reason)
	}
}
