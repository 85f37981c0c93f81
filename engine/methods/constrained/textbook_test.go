package constrained_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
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

func TestTextbookProblemsAreSolvedWithNothingSet(t *testing.T) {
	// These have several local minima, and a method may find any.
	multimodal := []string{"HS2", "HS15", "HS16", "HS20", "HS23", "G8", "G24", "outside a disc", "concave cost", "a circle and a line"}
	// One step size cannot suit these, and a gradient's direction is a poor guide in their long valleys.
	slow := map[string][]string{"projected": {"HS1", "HS3", "axes in other units", "a flat minimum on an edge"}, "frank-wolfe": {"HS1", "HS2"}}
	eachTextbookProblem(t, func(t *testing.T, p textbookProblem) {
		for _, id := range localMethods {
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
			case o.Status == engine.Budget && slices.Contains(slow[id], p.Name):
			case o.Status != engine.Converged:
				t.Errorf("%s: %s: %s", id, o.Status, reason)
			case !slices.Contains(multimodal, p.Name) && !p.isLeast(r.Problem, o.Best.Cost, 1e-6):
				t.Errorf("%s: cost %v, want %v: %s", id, o.Best.Cost, p.Least, reason)
			default:
				if near, found := lowerNeighbour(r.Problem, o.Last.W, 2e-3); found {
					t.Errorf("%s: %v is lower: %s", id, near, reason)
				}
			}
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
