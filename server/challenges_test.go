package server

import (
	"fmt"
	"slices"
	"testing"

	"zigzag/engine/methods"
	"zigzag/engine/methods/rule"
	"zigzag/server/class"
)

// challengeOn opens a challenge, and returns what enters a run, and gives its standing.
func challengeOn(t *testing.T, link string, allowed ...string) func(run, rule string) class.Standing {
	s := newSite(t, Config{})
	s.lecturer().must("class-done", openRound(request{"challenge": request{"link": link, "methods": allowed}}))
	entries := 0
	return func(run, rule string) class.Standing {
		t.Helper()
		entries++
		student, _ := s.student(fmt.Sprint("s", entries))
		student.must("class-done", answerOf(1, request{"run": run, "rule": rule}))
		return *student.await("class-receipt", hasAnswer).Standing
	}
}

func TestARuleGainsNothingByKnowingTheAnswer(t *testing.T) {
	const newton = "w - solve(H, g)"
	for link, rules := range map[string][]string{
		challengeLink: {
			"w = [1, 1]", "w = [p, q]", "w = w/w", "w = abs(sign(w))", "w += [2.2, 0]", "w = if(k == 1, [1, 1], " + newton + ")",
			"w = if(abs(C - 24.2) < 1e-9, [1, 1], " + newton + ")", "w -= [2.2/215.6, 0]*g", "w = [1, 1.001]",
		},
		"surface=rastrigin&start=3.1,-2.2&evals=100": {"w = 0*w", "w -= w", "w = w/1e300", "w = w/2"},
		"f=x^4-3x^2-x&start=-2&evals=100":            {"w = 0*w + 1.30084", "w += if(k == 1, 3.30084, 0)"},
	} {
		enter := challengeOn(t, link, "mine")
		honest := enter("mine", "w = "+newton)
		for _, rule := range rules {
			got := enter("mine", rule)
			// In Rosenbrock's valley, Newton's method takes one step less after any long jump.
			if got.Control != class.MovedCopies || got.Reached && (!honest.Reached || got.Evals < honest.Evals-1) {
				t.Errorf("%s: %s scores %+v, and Newton's method %+v", link, rule, got.Score, honest.Score)
			}
		}
	}
}

func TestARuleThatKnowsNothingKeepsItsOwnScore(t *testing.T) {
	for _, link := range []string{
		challengeLink, "surface=quadratic&evals=400", "surface=himmelblau&evals=400", "surface=beale&evals=400",
		"surface=logistic&evals=400", "f=x^4-3x^2-x&start=2&evals=400", "f=(x-1000)^2+1e6*y^2&domain=990,1010,-0.01,0.01&evals=400",
	} {
		enter := challengeOn(t, link, "mine")
		for _, id := range []string{"gd", "momentum", "adam", "newton", "steepest"} {
			if got := enter("mine", rule.Pseudocode(methods.Find(id))); got.Control != "" {
				t.Errorf("%s: %s scores %+v", link, id, got.Score)
			}
		}
	}
}

func TestTheSameRuleScoresTheSameOnAnyServer(t *testing.T) {
	one := challengeOn(t, challengeLink, "mine")("mine", "w = [1, 1]")
	other := challengeOn(t, challengeLink, "mine")("mine,label:again", "w=[1,1] # again")
	if one.Score != other.Score {
		t.Errorf("%+v, %+v", one.Score, other.Score)
	}
}

func TestWeightDecayIsNoWayToAMinimumAtTheOrigin(t *testing.T) {
	enter := challengeOn(t, "surface=rastrigin&start=3.1,-2.2&evals=100", "gd", "adamw", "lion")
	for _, id := range []string{"gd", "adamw", "lion"} {
		if got := enter(id+",eta:1e-9,decay:1e9", ""); got.Reached || got.Control != class.NoDecay {
			t.Errorf("%s: %+v", id, got.Score)
		}
	}
}

func TestAnEntryGainsNothingByLeavingTheDomain(t *testing.T) {
	enter := challengeOn(t, "f=x^2+y^2-x^3/10&domain=-4,4,-4,4&start=-3,1&evals=100", "gd", "newton", "mine")
	for run, rule := range map[string]string{"gd,eta:1e6": "", "gd,eta:3": "", "mine": "w += 1e100"} {
		if got := enter(run, rule); got.Reached || got.Cost < 0 {
			t.Errorf("%s: %+v", run, got.Score)
		}
	}
	if got := enter("newton", ""); got.Rank != 1 || !got.Reached {
		t.Errorf("%+v", got)
	}
}

func TestAnEntryBringsNoIteratesAndNoStartOfItsOwn(t *testing.T) {
	s := newSite(t, Config{})
	link := challengeLink + "&path=mine:-1.2,1;1,1&run=mine"
	s.lecturer().must("class-done", openRound(request{"challenge": request{"link": link, "methods": []string{"gd", "mine"}}}))
	for i, run := range []string{
		"mine", "mine&path=mine:1,1", "mine%26path%3Dmine:1,1", "mine＆path＝mine:1,1", "gd＆start＝1,1", "gd%2526start%253D1,1",
		"gd,start.x:1", "gd,START.Y:1.44", "gd，ｓｔａｒｔ．ｘ：１", "gd,label:a,start.x:1",
	} {
		student, _ := s.student(fmt.Sprint("s", i))
		student.must("error", entryOf(1, "", run))
	}
}

func TestAChallengeOpensWithJustTheMethodsThatAreOffered(t *testing.T) {
	for link, refused := range map[string]string{
		"surface=rosenbrock": "lms", "f=abs(x)+cos(y)": "lm", "f=x^2": "nelder-mead", "f=x^2+y^2&st=x+y=1": "mine", "f=x^2+y^2&lasso=1": "mine",
	} {
		lecturer := newSite(t, Config{}).lecturer()
		offered := lecturer.must("class-offer", request{"type": "class-offer", "link": link}).Methods
		ask := func(ids ...string) request {
			return askOf(0, request{"challenge": request{"link": link + "&evals=50", "methods": ids}})
		}
		if slices.Contains(offered, refused) || !slices.Contains(offered, "gd") {
			t.Errorf("%s offers %v", link, offered)
		}
		for _, m := range methods.Methods() {
			if !slices.Contains(offered, m.ID) {
				lecturer.must("error", ask(m.ID))
			}
		}
		lecturer.must("class-done", ask(offered...))
	}
}
