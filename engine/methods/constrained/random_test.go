package constrained_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

// randomRoughProblem has a cost with several wells, in a set that need not be convex or have any point.
func randomRoughProblem(random *rand.Rand) string {
	link := "surface=" + []string{"himmelblau", "styblinski", "camel", "rastrigin", "saddle", "kink"}[random.IntN(6)] + "&st=x^2+y^2<=20"
	for range 1 + random.IntN(3) {
		a, relation := randomPoint(random, 2), []string{"<=", ">=", "<=", ">=", "="}[random.IntN(5)]
		link += "&st=" + []string{
			randomBowl(random, a) + relation + "3", fmt.Sprintf("y%s(%.2f)*sin(x)+(%.2f)", relation, a.X, a.Y),
			fmt.Sprintf("x*y%s%.2f", relation, a.X), fmt.Sprintf("abs(x-(%.2f))+abs(y)%s2", a.X, relation),
		}[random.IntN(4)]
	}
	start := randomPoint(random, 3)
	return link + fmt.Sprintf("&domain=-5,5,-5,5&start=%.2f,%.2f", start.X, start.Y)
}

func TestClaimsHoldOnRandomProblemsThatAreNotConvex(t *testing.T) {
	random, runs, converged := rand.New(rand.NewPCG(17, 3)), 0, 0
	for range 60 {
		link := randomRoughProblem(random)
		s := enginetest.Parse(t, link).Surface
		survey, _ := s.Survey(nil)
		for range 200 {
			w, ok := s.Feasible.Repair(randomPoint(random, 4.5))
			if ok && (s.Feasible.ProvedEmpty() || survey.Proved && s.Value(w) < survey.Least-1e-5) {
				t.Fatalf("%s: %v is feasible, and costs %v; the least is said to be %v", link, w, s.Value(w), survey.Least)
			}
		}
		for _, id := range []string{"sqp", "auglag", "penalty", "projected"} {
			r := enginetest.Run(t, link+"&run="+id)
			o := r.Outcome
			if s.Feasible.Found() && s.ID != "kink" {
				if runs++; o.Status == engine.Converged {
					converged++
				}
			}
			if near, found := lowerNeighbour(r.Problem, o.Last.W, 1e-4); o.Status == engine.Converged && (found || !s.Feasible.Accepts(o.Last.W)) {
				t.Errorf("%s&run=%s: %v is lower by %v: %v", link, id, near, o.Last.Cost-s.Value(near), o.Reason)
			}
		}
	}
	if float64(converged) < 0.95*float64(runs) {
		t.Errorf("only %d of %d runs converged", converged, runs)
	}
}
