package methods_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
)

var restricted = []string{
	"surface=himmelblau&st=x^2+y^2<=r^2&st=x>=-1&let=r:2", "surface=regression,drift:0.05&st=w1+w2=1&lasso=0.3",
	"surface=neuron&st=abs(x)+abs(y)<=0.5", "f=log(x)+y^2&st=sqrt(y)>=x", "f=x^2+y^2&st=x^2+y^2<=-1", "surface=mixture&lasso=1",
}

func TestEveryMethodRunsAndExplainsItselfUnderRestrictions(t *testing.T) {
	for _, m := range methods.Methods() {
		for _, landscape := range restricted {
			if m.RunsOn(enginetest.Shared(t, landscape).Surface) != nil {
				continue
			}
			link := landscape + "&steps=5&run=" + m.ID
			check := func(d *engine.Detail) bool {
				if checkMarks(t, d); strings.ContainsAny(d.Sentence.Error(), "{}") || d.Sentence.IsZero() {
					t.Errorf("%s: step %d is explained as %q", link, d.K, d.Sentence)
				}
				return true
			}
			watched := enginetest.RunWatched(t, link, &engine.Watch{Shows: enginetest.AllLayers, Panels: true, Detail: check})
			checkSane(t, link, watched)
			if !same(watched, enginetest.Run(t, enginetest.Shared(t, link).Link())) {
				t.Errorf("%s changes when it is watched, or read from its canonical link", link)
			}
		}
	}
}

func TestGlobalMethodsPreferAnyFeasiblePoint(t *testing.T) {
	for _, m := range methods.Methods() {
		// The small disc is on a hill, far from the start and from the surface's minimum.
		for _, constraint := range []string{"(x-3)^2+(y-3)^2<=0.6", "(x-3)^2+(y-3)^2=0.6"} {
			if m.Kind != engine.Global || m.Needs != nil {
				continue
			}
			run := strings.Replace(m.ID, "multistart", "multistart,local:sqp", 1)
			r := enginetest.Run(t, "f=x^2+y^2&domain=-5,5,-5,5&start=-4,-1&st="+constraint+"&run="+run)
			if best := r.Outcome.Best; !r.Problem.Surface.Feasible.Contains(best.W) || best.Cost != r2.Norm2(best.W) || best.Cost > 15 {
				t.Errorf("%s with %s: %v. %v", m.ID, constraint, best, r.Outcome.Reason)
			}
		}
	}
}

func TestTheGeneticAlgorithmKeepsEveryIndividualFeasibleOrPenalises(t *testing.T) {
	for run, keeps := range map[string]bool{"ga,pm:0.1,renew:0.1": true, "ga,coding:real,hybrid:lamarck": true, "ga,constraints:penalty": false} {
		link, outside := "surface=himmelblau&st=x^2+y^2<=4&st=x*y>=-0.5&steps=15&run="+run, 0
		set := enginetest.Shared(t, link).Surface.Feasible
		count := func(d *engine.Detail) bool {
			members := enginetest.Select(d.Marks, draw.Points, draw.Member)
			for _, w := range members[0].At {
				if !set.Contains(w) {
					outside++
				}
			}
			return true
		}
		if enginetest.RunWatched(t, link, &engine.Watch{Shows: enginetest.AllLayers, Detail: count}); (outside == 0) != keeps {
			t.Errorf("%s had %d infeasible individuals", run, outside)
		}
	}
}
