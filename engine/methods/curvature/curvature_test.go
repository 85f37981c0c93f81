package curvature_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/surfaces"
)

func TestBowlsAreSolvedInSoManySteps(t *testing.T) {
	for run, steps := range map[string]int{
		"cg,rule:fr": 2, "cg,rule:pr": 2, "cg,rule:hs": 2, "cg,rule:hessian": 2, "dfp": 2, "bfgs": 2,
		"newton": 1, "newton,search:exact": 1, "newton,search:wolfe": 1, "newton,search:backtrack": 1, "trust-region,radius:10": 1,
	} {
		for _, bowl := range enginetest.Bowls(100) {
			o := enginetest.Run(t, bowl.Link+"&run="+run).Outcome
			if o.Steps != steps || o.Status != engine.Converged || !enginetest.Near(o.Last.W, r2.Vec{}, 1e-8) {
				t.Errorf("%s, %s: %s at %v after %d steps", bowl.Link, run, o.Status, o.Last.W, o.Steps)
			}
		}
	}
}

func TestSteepestDescentTurnsAtRightAngles(t *testing.T) {
	for _, rule := range []string{"exact", "golden", "bisection"} {
		link := "surface=rosenbrock&steps=12&run=steepest,search:" + rule
		r := enginetest.Run(t, link)
		for k := 2; k <= 12; k++ {
			if turn := r.Reading(k, "turn"); !(math.Abs(turn-90) < 1e-3) {
				t.Errorf("%s: step %d turns by %v°", rule, k, turn)
			}
		}
		if corners := marks(t, link, 12, draw.Corners, draw.Guide); len(corners) != 3*11 {
			t.Errorf("%s: %d right-angle signs, want 11", rule, len(corners)/3)
		}
	}
	if corners := marks(t, "surface=rosenbrock&run=steepest,search:backtrack", 5, draw.Corners, draw.Guide); len(corners) > 0 {
		t.Errorf("an inexact search shows right angles at %v", corners)
	}
}

func marks(t *testing.T, link string, k int, shape draw.Shape, role draw.Role) (at []r2.Vec) {
	for _, mark := range enginetest.Select(enginetest.Detail(t, link, engine.Watch{From: k}).Marks, shape, role) {
		at = append(at, mark.At...)
	}
	return at
}

func TestTheTouchedContourIsLevel(t *testing.T) {
	const link = "surface=himmelblau&run=steepest"
	r, contour := enginetest.Run(t, link), marks(t, link, 1, draw.Path, draw.Theory)
	if len(contour) < 20 {
		t.Fatalf("the contour has %d points", len(contour))
	}
	for _, w := range contour {
		if cost := r.Problem.Surface.Value(w); math.Abs(cost/r.Steps[1].Cost-1) > 1e-6 {
			t.Errorf("the cost at %v is %v, want %v", w, cost, r.Steps[1].Cost)
		}
	}
}

func TestConjugateDirectionsByHand(t *testing.T) {
	for _, rule := range []string{"fr", "pr", "hs", "hessian"} {
		r := enginetest.Run(t, "surface=rosenbrock&start=-1.2,1&steps=15&run=cg,search:backtrack,restart:5,rule:"+rule)
		var d r2.Vec
		for k := 1; k <= 15; k++ {
			from, beta := r.Steps[k-1], 0.0
			if (k-1)%5 != 0 {
				g, y, h := r.Steps[k-2].Grad, r2.Sub(from.Grad, r.Steps[k-2].Grad), r.Problem.Surface.Hessian(from.W)
				beta = map[string]float64{
					"fr": r2.Norm2(from.Grad) / r2.Norm2(g), "pr": r2.Dot(from.Grad, y) / r2.Norm2(g),
					"hs": r2.Dot(from.Grad, y) / r2.Dot(d, y), "hessian": h.Form(from.Grad, d) / h.Form(d, d),
				}[rule]
			}
			if r2.Dot(from.Grad, r2.Sub(r2.Scale(beta, d), from.Grad)) > -1e-10*r2.Norm2(from.Grad) {
				beta = 0
			}
			d = r2.Sub(r2.Scale(beta, d), from.Grad)
			if want := r2.Add(from.W, r2.Scale(r.Reading(k, "alpha"), d)); !enginetest.Near(r.Steps[k].W, want, 1e-10) {
				t.Fatalf("%s: step %d is %v, want %v", rule, k, r.Steps[k].W, want)
			}
			if restarted := r.Reading(k, "restart") == 1; k > 1 && restarted != (beta == 0) {
				t.Errorf("%s: step %d has β = %v, and restarted is %v", rule, k, beta, restarted)
			}
		}
	}
}

func column(v r2.Vec) *mat.VecDense { return mat.NewVecDense(2, []float64{v.X, v.Y}) }

func TestQuasiNewtonUpdatesByHand(t *testing.T) {
	skips := 0
	for _, method := range []string{"dfp", "bfgs"} {
		for _, surface := range []string{"surface=rosenbrock&start=-1.2,1", "f=cos(x)+cos(y)/2&start=0.1,0.2"} {
			r := enginetest.Run(t, surface+"&steps=10&run="+method+",search:backtrack")
			b := mat.NewSymDense(2, []float64{1, 0, 0, 1})
			for k := 1; k < len(r.Steps); k++ {
				from, to := r.Steps[k-1], r.Steps[k]
				var bg, by mat.VecDense
				bg.MulVec(b, column(from.Grad))
				want := r2.Sub(from.W, r2.Scale(r.Reading(k, "alpha"), r2.Vec{X: bg.AtVec(0), Y: bg.AtVec(1)}))
				if !enginetest.Near(to.W, want, 1e-9) {
					t.Fatalf("%s on %s: step %d is %v, want %v", method, surface, k, to.W, want)
				}
				s, y := column(r2.Sub(to.W, from.W)), column(r2.Sub(to.Grad, from.Grad))
				by.MulVec(b, y)
				sy, yby := mat.Dot(s, y), mat.Dot(y, &by)
				switch {
				case sy <= 0:
					skips += int(r.Reading(k, "skipped"))
				case method == "dfp":
					b.SymRankOne(b, 1/sy, s)
					b.SymRankOne(b, -1/yby, &by)
				default:
					b.SymRankOne(b, (sy+yby)/(sy*sy), s)
					b.RankTwo(b, -1/sy, &by, s)
				}
			}
		}
	}
	if skips == 0 {
		t.Error("no update was skipped on a dome")
	}
}

func TestTheEstimateBecomesTheTruthOnABowl(t *testing.T) {
	const link = "surface=quadratic,l1:1,l2:10,angle:30&start=-4,1&run=bfgs"
	estimate, actual := marks(t, link, 2, draw.Ellipses, draw.Model), marks(t, link, 2, draw.Ellipses, draw.Theory)
	shape := func(e []r2.Vec) surfaces.Sym { return surfaces.Outer(e[1]).Add(surfaces.Outer(e[2])) }
	if e := shape(estimate).Add(shape(actual).Scale(-1)).Eigen(); max(e.Max, -e.Min) > 1e-9 {
		t.Errorf("the estimated ellipse is %v, and the true one %v", estimate, actual)
	}
}

func TestNewtonsModelOfASaddleIsItsContours(t *testing.T) {
	const link = "f=x^2-3y^2+x*y&start=2,1&run=newton"
	surface, on := enginetest.Parse(t, link).Problem.Surface, 0
	for _, w := range marks(t, link, 1, draw.Path, draw.Model) {
		if math.Abs(surface.Value(w)-3) < 1e-9 {
			on++
		}
	}
	if on < 60 {
		t.Errorf("%d points of the model lie on the contour through the start", on)
	}
}

func TestPseudoNewtonDependsOnTheTilt(t *testing.T) {
	aligned := enginetest.Run(t, "surface=quadratic,l1:1,l2:10,angle:0&start=-4,1&run=pseudo-newton")
	tilted := enginetest.Run(t, "surface=quadratic,l1:1,l2:10,angle:45&start=-4,1&run=pseudo-newton")
	if !enginetest.Near(aligned.Steps[1].W, r2.Vec{}, 1e-8) || tilted.Outcome.Steps < 50 {
		t.Errorf("along the axes step 1 is %v; tilted it takes %d steps", aligned.Steps[1].W, tilted.Outcome.Steps)
	}
	// g = (3, −2) and H = diag(2, −2).
	got := enginetest.Run(t, "f=x^2-y^2+x&start=1,1&steps=1&run=pseudo-newton,eta:0.5,eps:1").Steps[1].W
	if want := (r2.Vec{X: 0.5, Y: 4.0 / 3}); !enginetest.Near(got, want, 1e-15) {
		t.Errorf("step 1 is %v, want %v", got, want)
	}
}

func TestTrustRegionKeepsToItsRegionAndNeverClimbs(t *testing.T) {
	for _, link := range []string{"surface=rosenbrock", "surface=himmelblau&start=0,-0.5", "f=(x^2-1)^2+y^2&start=0.01,1", "f=x-log(x)+y^2&start=8,3"} {
		r := enginetest.Run(t, link+"&run=trust-region,radius:20")
		for k := 1; k < len(r.Steps); k++ {
			from, to := r.Steps[k-1], r.Steps[k]
			if move := r2.Norm(r2.Sub(to.W, from.W)); move > r.Reading(k, "radius")*(1+1e-12) || to.Cost > from.Cost+1e-12 {
				t.Errorf("%s: step %d moves %v within %v, from cost %v to %v", link, k, move, r.Reading(k, "radius"), from.Cost, to.Cost)
			}
		}
		if r.Outcome.Status != engine.Converged {
			t.Errorf("%s: %v", link, r.Outcome.Reason)
		}
	}
}
