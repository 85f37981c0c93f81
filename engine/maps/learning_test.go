package maps

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/experiment"
)

func learningOf(t *testing.T, link string) *Learning {
	t.Helper()
	e, err := experiment.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	m, err := Parse(e)
	if err != nil {
		t.Fatal(err)
	}
	found, err := m.Scan(t.Context(), nil, func([]Cell, Findings) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return found.Learning
}

func TestEachLearningCurveEndsAtTheMeanOfItsOwnLinks(t *testing.T) {
	const link, seeds = "surface=regression&steps=60&stop=grad:0&run=gd,eta:0.02&run=sgd,eta:0.05,order:draw&run=adam,eta:0.1,batch:4,order:draw", 7
	learning := learningOf(t, fmt.Sprintf("%s&focus=2&map=seeds,n:%d", link, seeds))
	if len(learning.Curves) != 3 {
		t.Fatalf("%d curves", len(learning.Curves))
	}
	for i, curve := range learning.Curves {
		want := 0.0
		for seed := 1; seed <= seeds; seed++ {
			e, _ := experiment.Parse(fmt.Sprintf("%s&seed=%d", link, seed))
			outcome, err := engine.Run(t.Context(), &e.Problem, &e.Runs[i].Setup, engine.Observer{})
			if err != nil {
				t.Fatal(err)
			}
			want += outcome.Last.Cost / seeds
		}
		if got := curve.Mean[len(curve.Mean)-1]; math.Abs(got-want) > 1e-12*want || curve.Seeds != []int{1, seeds, seeds}[i] {
			t.Errorf("run %d ends at %v over %d seeds, want %v", i+1, got, curve.Seeds, want)
		}
	}
	if learningOf(t, "surface=rastrigin&steps=20&run=anneal&map=seeds,n:2") != nil {
		t.Error("a global method is asked whether it found the minimum")
	}
}

func TestTheMeanCurveOfLMSLevelsOffWhereTheTheorySays(t *testing.T) {
	learning := learningOf(t, "surface=regression,n:2000&steps=20000&run=lms,eta:0.005,order:draw&map=seeds,n:100")
	curve := &learning.Curves[0]
	measured, predicted := learning.Misadjustment(curve), curve.Steady.Misadjustment
	if math.Abs(measured/predicted-1) > 0.15 || !curve.Steady.Caveat.IsZero() || !strings.Contains(learning.Summary().Error(), "the theory predicts") {
		t.Errorf("measured %v, predicted %v: %v", measured, predicted, learning.Summary())
	}
	early := learningOf(t, "surface=regression,n:2000&steps=20&run=lms,eta:0.005,order:draw&map=seeds,n:3")
	if !strings.Contains(early.Summary().Error(), "steady state") {
		t.Errorf("after 20 steps: %v", early.Summary())
	}
}

func TestSamplesInTurnSayHowToGetManySeeds(t *testing.T) {
	for _, run := range []string{"lms", "nlms", "rls", "adam,batch:4"} {
		e, err := experiment.Parse("surface=regression&run=" + run)
		if err != nil {
			t.Fatal(err)
		}
		if err := Seeds.Suits(&e.Runs[0].Setup); err == nil || !strings.Contains(err.Error(), "Set the order") {
			t.Errorf("%s: %v", run, err)
		}
	}
}
