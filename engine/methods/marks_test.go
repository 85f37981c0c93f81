package methods_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// shownStep runs a link, and returns what it shows at step k.
func shownStep(t *testing.T, link string, k int) (enginetest.Result, *engine.Detail) {
	t.Helper()
	return enginetest.Run(t, link), enginetest.Detail(t, link, engine.Watch{From: k})
}

// markOf returns the first mark of a shape that is tied to a term.
func markOf(t *testing.T, d *engine.Detail, shape draw.Shape, term string) draw.Mark {
	t.Helper()
	i := slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Shape == shape && m.Term == term })
	if i < 0 {
		t.Fatalf("step %d has no %s for %q", d.K, shape, term)
	}
	return d.Marks[i]
}

func panelOf(t *testing.T, d *engine.Detail, id string) draw.Panel {
	t.Helper()
	i := slices.IndexFunc(d.Panels, func(p draw.Panel) bool { return p.ID == id })
	if i < 0 {
		t.Fatalf("step %d has no panel %q", d.K, id)
	}
	return d.Panels[i]
}

func TestArrowsLeadHeadToTailFromOneStepToTheNext(t *testing.T) {
	for run, terms := range map[string][]string{
		"gd": {"gradient"}, "backtrack": {"gradient"}, "momentum": {"memory", "gradient"}, "nesterov": {"memory", "gradient"},
		"adagrad": {"step"}, "rmsprop": {"step"}, "adam": {"step"}, "adamw": {"decay", "step"}, "lion": {"step"}, "steepest": {"step"}, "cg": {"gradient", "memory"},
		"newton": {"step"}, "pseudo-newton": {"step"}, "dfp": {"step"}, "bfgs": {"step"}, "trust-region": {"step"},
		"coordinate": {"step"}, "mm": {"step"}, "sgd": {"step"}, "lms": {"step"}, "nlms": {"step"}, "rls": {"step"},
	} {
		t.Run(run, func(t *testing.T) {
			r, d := shownStep(t, "surface=regression&steps=2&stop=grad:0&run="+run, 1)
			if len(terms) > 1 { // the first step has nothing to remember
				r, d = shownStep(t, "surface=regression&steps=2&run="+run, 2)
			}
			at := r.Steps[d.K-1].W
			for _, term := range terms {
				arrow := markOf(t, d, draw.Arrows, term).At
				if !enginetest.Near(arrow[0], at, 1e-12) {
					t.Errorf("the arrow for %q begins at %v, want %v", term, arrow[0], at)
				}
				at = arrow[1]
			}
			if want := r.Steps[d.K].W; !enginetest.Near(at, want, 1e-12) {
				t.Errorf("the arrows end at %v, want %v", at, want)
			}
		})
	}
}

func TestAParticlesThreePullsAddUpToItsMove(t *testing.T) {
	_, d := shownStep(t, "surface=himmelblau&run=pso,pop:1,c1:0.3,c2:0.9", 1)
	if move := markOf(t, d, draw.Arrows, "shared").At; move[0] != move[1] {
		t.Errorf("a particle alone is pulled from %v to %v", move[0], move[1])
	}
	_, d = shownStep(t, "surface=himmelblau&run=pso,inertia:0,c1:0,c2:0.9", 3)
	own, shared := markOf(t, d, draw.Arrows, "own").At, markOf(t, d, draw.Arrows, "shared").At
	particle := enginetest.Select(d.Marks, draw.Points, draw.Active)[0].At[0]
	if own[0] != own[1] || shared[0] == shared[1] || !enginetest.Near(shared[1], particle, 1e-12) {
		t.Errorf("its own pull is %v, the swarm's is %v, and the particle is at %v", own, shared, particle)
	}
}

func TestTheSentenceSaysWhichWayTheCostWent(t *testing.T) {
	for eta, want := range map[string]string{"0.1": "lowered", "1": "left the cost", "1.1": "rose"} {
		if _, d := shownStep(t, "f=x^2+y^2&start=1,1&run=gd,eta:"+eta, 1); !strings.Contains(d.Sentence.Error(), want) {
			t.Errorf("η = %s: %v", eta, d.Sentence)
		}
	}
}

func TestProfilesAndProbesLieOnTheirLine(t *testing.T) {
	r, d := shownStep(t, "surface=himmelblau&start=1,1&run=coordinate", 1)
	for _, at := range enginetest.Select(panelOf(t, d, "profile").Marks, draw.Path, draw.Curve)[0].At {
		if want := r.Problem.Surface.Value(r2.Vec{X: at.X, Y: 1}); at.Y != want {
			t.Fatalf("the slice costs %v at %v, want %v", at.Y, at.X, want)
		}
	}
	r, d = shownStep(t, "surface=himmelblau&start=1,1&run=steepest,search:golden", 1)
	for _, w := range enginetest.Select(d.Marks, draw.Points, draw.Probe)[0].At {
		if along := r2.Unit(r2.Sub(r.Steps[0].W, w)); !enginetest.Near(along, r2.Unit(r.Steps[0].Grad), 1e-9) {
			t.Errorf("the probe at %v is not straight downhill", w)
		}
	}
}

func TestEllipsesHaveTheSizeThatTheyStandFor(t *testing.T) {
	r, d := shownStep(t, "surface=rastrigin&run=anneal,sigma:0.3", 1)
	if got, want := markOf(t, d, draw.Ellipses, "sigma").At, []r2.Vec{r.Steps[0].W, {X: 0.3}, {Y: 0.3}}; !slices.Equal(got, want) {
		t.Errorf("the proposals' ellipse is %v, want %v", got, want)
	}
	r, d = shownStep(t, "surface=mixture&run=em", 1)
	bound := markOf(t, d, draw.Ellipses, "bound").At
	if off := r2.Sub(r.Steps[0].W, bound[0]); math.Abs(math.Hypot(off.X/bound[1].X, off.Y/bound[2].Y)-1) > 1e-9 {
		t.Errorf("the bound's outer contour %v misses the point where it touches, %v", bound[:3], r.Steps[0].W)
	}
}

func TestAGridsSizeGrowsWithTheDimensions(t *testing.T) {
	_, d := shownStep(t, "run=grid,n:10", 1)
	for _, at := range panelOf(t, d, "dimensions").Marks[0].At {
		if math.Abs(at.Y-at.X) > 1e-12 {
			t.Errorf("10 points a side give 10^%v points in %v dimensions", at.Y, at.X)
		}
	}
}
