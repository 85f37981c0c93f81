package constrained_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/surfaces/base/plane"
)

func TestReferenceSolutionsAndMultipliers(t *testing.T) {
	type row struct {
		Link        string
		W           [2]float64
		Cost        float64
		Multipliers []float64
		Methods     []string
	}
	for _, c := range enginetest.Rows[row](t, "constrained.json") {
		for _, id := range c.Methods {
			o := enginetest.Run(t, c.Link+"&run="+id).Outcome
			status, within := engine.Converged, 1e-6
			if id == "de" {
				status, within = engine.Budget, 1e-4
			}
			want := r2.Vec{X: c.W[0], Y: c.W[1]}
			good := o.Status == status && len(o.Multipliers) == len(c.Multipliers) && math.Abs(o.Best.Cost-c.Cost) <= within &&
				plane.Taxicab(o.Best.W, want) <= within && plane.Taxicab(o.Last.W, want) <= within
			for i, lambda := range o.Multipliers {
				good = good && math.Abs(lambda-c.Multipliers[i]) <= 1e-6
			}
			if !good {
				t.Errorf("%s on %s: %v with %v. %s: %v", id, c.Link, o.Best, o.Multipliers, o.Status, o.Reason)
			}
		}
	}
}

func TestReferenceTrajectories(t *testing.T) {
	type row struct {
		Link      string
		Tolerance float64
		W         [][2]float64
	}
	for _, c := range enginetest.Rows[row](t, "proximal.json") {
		steps := enginetest.Run(t, c.Link).Steps
		if len(steps) != len(c.W) {
			t.Fatalf("%s has %d steps", c.Link, len(steps))
		}
		for k, w := range c.W {
			if plane.Taxicab(steps[k].W, r2.Vec{X: w[0], Y: w[1]}) > c.Tolerance {
				t.Errorf("%s: step %d is %v, want %v", c.Link, k, steps[k].W, w)
			}
		}
	}
}

// randomBowl writes a convex quadratic in x and y with its minimum, 0, at the centre.
func randomBowl(random *rand.Rand, centre r2.Vec) string {
	x, y := fmt.Sprintf("(x-(%.3f))", centre.X), fmt.Sprintf("(y-(%.3f))", centre.Y)
	a, b := 0.3+2*random.Float64(), 0.3+2*random.Float64()
	return fmt.Sprintf("%.3f*%s^2+%.3f*%s^2+(%.3f)*%s*%s", a, x, b, y, (3*random.Float64()-1.5)*math.Sqrt(a*b), x, y)
}

func randomPoint(random *rand.Rand, reach float64) r2.Vec {
	return r2.Vec{X: reach * (2*random.Float64() - 1), Y: reach * (2*random.Float64() - 1)}
}

// randomConvexProblem has up to eight half-planes and ellipses, which all hold the start.
func randomConvexProblem(random *rand.Rand) string {
	start := randomPoint(random, 2)
	link := "f=" + randomBowl(random, randomPoint(random, 4)) + fmt.Sprintf("+0.1*exp((%.2f)*x)", random.Float64()-0.5)
	for range 1 + random.IntN(8) {
		if normal := randomPoint(random, 3); random.IntN(2) == 0 {
			link += fmt.Sprintf("&st=(%.3f)*x+(%.3f)*y<=%.3f", normal.X, normal.Y, r2.Dot(normal, start)+0.05+2*random.Float64())
		} else {
			link += fmt.Sprintf("&st=%s<=%.3f", randomBowl(random, r2.Add(start, randomPoint(random, 0.4))), 1.4+3*random.Float64())
		}
	}
	return link + fmt.Sprintf("&domain=-12,12,-12,12&start=%.3f,%.3f", start.X, start.Y)
}

func TestTheKKTConditionsHoldOnRandomConvexProblems(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	for range 60 {
		link := randomConvexProblem(random)
		for _, id := range localMethods {
			r := enginetest.Run(t, link+"&run="+id)
			o, s := r.Outcome, r.Problem.Surface
			if o.Status != engine.Converged || len(o.Multipliers) != strings.Count(link, "&st=") {
				t.Errorf("%s&run=%s: %s: %v", link, id, o.Status, o.Reason)
				continue
			}
			_, sum := s.Gradient(o.Last.W)
			for i, lambda := range o.Multipliers {
				if estimate := r.Reading(o.Steps, fmt.Sprint("lambda", i+1)); math.Abs(estimate-lambda) > 1e-3*(1+lambda) {
					t.Errorf("%s&run=%s: the last estimate of multiplier %d is %v, not %v", link, id, i+1, estimate, lambda)
				}
				c, normal := s.Feasible.Constraints[i].Gradient(o.Last.W)
				if sum = plane.Along(sum, lambda, normal); c > 1e-6 || lambda < 0 || math.Abs(lambda*c) > 1e-5 {
					t.Errorf("%s&run=%s: constraint %d is %v, with the multiplier %v", link, id, i+1, c, lambda)
				}
			}
			if r2.Norm(sum) > 1e-5 {
				t.Errorf("%s&run=%s: the Lagrangian's gradient is %v", link, id, sum)
			}
		}
	}
}

func TestTheLassoConditionsHoldOnRandomProblems(t *testing.T) {
	random, zeros := rand.New(rand.NewPCG(17, 2)), 0
	for range 60 {
		lambda := math.Round(500*random.Float64()+1) / 100
		link := fmt.Sprintf("f=%s&lasso=%v&domain=-5,5,-5,5", randomBowl(random, randomPoint(random, 3)), lambda)
		for _, id := range []string{"ista", "fista"} {
			r := enginetest.Run(t, link+"&run="+id)
			w := r.Outcome.Last.W
			_, g := r.Problem.Surface.Lasso.Smooth.Gradient(w)
			for _, pair := range [][2]float64{{w.X, g.X}, {w.Y, g.Y}} {
				miss := math.Abs(pair[1] + math.Copysign(lambda, pair[0]))
				if pair[0] == 0 {
					miss, zeros = math.Abs(pair[1])-lambda, zeros+1
				}
				if miss > 1e-7 || r.Outcome.Status != engine.Converged {
					t.Errorf("%s&run=%s: %v, with the slope %v: %v", link, id, w, g, r.Outcome.Reason)
				}
			}
		}
	}
	if zeros < 40 {
		t.Errorf("only %d weights became 0", zeros)
	}
}
