package question

import (
	"math"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/server/protocol"
)

// On this bowl, descent with η = 0.25 halves both coordinates at each step, and Newton's method takes one.
const bowl = "f=x^2+y^2&domain=-10,10,-10,10&start=8,4&steps=3&run=gd,eta:0.25&run=newton,search:none&sliders=1.eta"

func read(t *testing.T, kind protocol.QuestionKind, answer string) (*Question, error) {
	t.Helper()
	return Read(protocol.Question{Kind: kind, Answer: answer, Choices: 2, Right: []int{1}}, enginetest.Parse(t, bowl))
}

func TestNumbersAndPointsAreRightWithinTheirTolerance(t *testing.T) {
	for _, c := range []struct {
		answer       string
		right, wrong []float64
	}{
		{"6", []float64{6}, []float64{6.01}},
		{"0.18", []float64{0.185}, []float64{0.186}},
		{"1.5e-3", []float64{0.00154}, []float64{0.00156}},
		{"−2 ± 0.5", []float64{-2.5}, []float64{-1.4}},
		{"200 +- 10%", []float64{220}, []float64{179}},
		{"steps", []float64{3}, []float64{3.1}},
		{"2.Steps", []float64{1}, []float64{3}},
		{"cost", []float64{1.3}, []float64{1.32}},
		{"cost@1 ± 0", []float64{20}, []float64{20.01}},
		{"lowest@2", []float64{5}, []float64{1.25}},
		{"y@99", []float64{0.5}, []float64{1}},
		{"eta", []float64{0.25}, []float64{0.3}},
		{"end", []float64{1.7, 1.2}, []float64{1.8, 1.3}},
		{"2.best", []float64{0, 0}, []float64{1, 0.5}},
		{"w@1 ± 0", []float64{4, 2}, []float64{4, 2.01}},
		{"(1, -1) ± 10%", []float64{3, -1}, []float64{3.1, -1}},
	} {
		kind := []protocol.QuestionKind{1: protocol.NumberQuestion, 2: protocol.PointQuestion}[len(c.right)]
		q, err := read(t, kind, c.answer)
		if err != nil {
			t.Fatalf("%s: %v", c.answer, err)
		}
		solution, err := q.Solve(Runner{Context: t.Context()})
		judge := func(given []float64) bool {
			response, _ := q.Admit(protocol.Response{Number: &given[0], Point: &protocol.Vec{given[0], given[len(given)-1]}})
			return *IsRight(response, solution)
		}
		if err != nil || !judge(c.right) || judge(c.wrong) {
			t.Errorf("%s gives %+v (%v)", c.answer, solution, err)
		}
	}
}

func TestOnACurveOnlyXCounts(t *testing.T) {
	q, _ := Read(protocol.Question{Kind: protocol.PointQuestion, Answer: "end"}, enginetest.Parse(t, "f=(x-1)^2+7&domain=-5,5&start=4&run=newton"))
	solution, err := q.Solve(Runner{Context: t.Context()})
	judge := func(x, y float64) bool { return *IsRight(protocol.Response{Point: &protocol.Vec{x, y}}, solution) }
	if err != nil || math.Abs(solution.Point[1]-7) > 1e-9 || !judge(1.4, 30) || judge(1.6, 7) {
		t.Errorf("%+v (%v)", solution, err)
	}
}

func TestAPollAndAnInfiniteAnswerJudgeNobody(t *testing.T) {
	for answer, link := range map[string]string{"": bowl, "cost": "f=1/x&domain=-1,1,-1,1&start=0,0&run=gd"} {
		q, _ := Read(protocol.Question{Kind: protocol.NumberQuestion, Answer: answer}, enginetest.Parse(t, link))
		if solution, err := q.Solve(Runner{Context: t.Context()}); err != nil || IsRight(protocol.Response{Number: new(math.Pi)}, solution) != nil {
			t.Errorf("%q: %+v (%v)", answer, solution, err)
		}
	}
}

func TestMistakesInAnAnswerAreNamed(t *testing.T) {
	for _, c := range []struct {
		kind          protocol.QuestionKind
		answer, words string
	}{
		{protocol.NumberQuestion, "stpes", "“steps”"},
		{protocol.NumberQuestion, "3.steps", "no run 3"},
		{protocol.NumberQuestion, "6 ± lots", "After “±”"},
		{protocol.NumberQuestion, "about six", "neither a number"},
		{protocol.PointQuestion, "middle", "A point is written"},
		{protocol.PointQuestion, "3.end", "no run 3"},
		{protocol.GoalQuestion, "convreged", "“converged”"},
		{protocol.GoalQuestion, "1 < 2", "A condition says"},
		{protocol.GoalQuestion, "any start", "A condition says"},
		{"essay", "", "asks for"},
	} {
		if _, err := read(t, c.kind, c.answer); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%q: %v", c.answer, err)
		}
	}
}

func TestAGoalIsMetOnlyByWhatTheStepLetsChange(t *testing.T) {
	solved := strings.Replace(bowl, "eta:0.25", "eta:0.5", 1)
	for _, c := range []struct {
		goal, tried string
		met         bool
	}{
		{"converged and steps <= 1", bowl, false},
		{"converged and steps <= 1", solved, true},
		{"converged and steps < 1", solved, false},
		{"not converged and 2.converged", bowl, true},
		{"eta > 0.3 and eta < 0.6", bowl, false},
		{"eta > 0.3 and eta < 0.6", solved, true},
		{"converged", strings.Replace(solved, "domain=-10", "domain=-20", 1), false},
		{"steps > 2.steps", bowl, true},
		{"0.5 = eta AND cost ≥ 0", solved, true},
		{"converged", strings.Replace(bowl, "start=8,4", "start=0,0", 1), false},
		{"converged and any start", strings.Replace(bowl, "start=8,4", "start=0,0", 1), true},
		{"converged", strings.Replace(bowl, "gd,eta:0.25", "bfgs", 1), false},
		{"cost < 1", bowl + "&def=gd:w=0*eta*g", false},
		{"cost < 1", strings.Replace(bowl, "gd,eta:0.25", "gd", 1) + "&path=gd:8,4;0,0", false},
		{"converged", strings.Replace(bowl, "x^2+y^2", "2x^2+2y^2", 1), false},
	} {
		q, err := read(t, protocol.GoalQuestion, c.goal)
		if err != nil {
			t.Fatal(err)
		}
		if checks, err := q.CheckGoal(Runner{Context: t.Context()}, enginetest.Parse(t, c.tried)); err != nil || AllMet(checks) != c.met {
			t.Errorf("%q on %s: %v (%v)", c.goal, c.tried, checks, err)
		}
	}
}

func TestACheckLineCatchesAWrongAnswer(t *testing.T) {
	const solving = "run=gd,eta:0.5&run=newton"
	for _, c := range []struct {
		kind          protocol.QuestionKind
		answer, check string
		holds         bool
	}{
		{protocol.ChoiceQuestion, "", "converged; budget", true},
		{protocol.ChoiceQuestion, "", "-; budget", true},
		{protocol.ChoiceQuestion, "", "-; converged", false},
		{protocol.ChoiceQuestion, "", "steps = 3; budget", false},
		{protocol.ChoiceQuestion, "", "budget", false},
		{protocol.ChoiceQuestion, "", "-; -", false},
		{protocol.NumberQuestion, "20", "cost@1", true},
		{protocol.NumberQuestion, "21", "cost@1", false},
		{protocol.PointQuestion, "(4, 2)", "w@1", true},
		{protocol.PointQuestion, "(4, 2)", "end", false},
		{protocol.GoalQuestion, "converged", solving, true},
		{protocol.GoalQuestion, "diverged", solving, false},
		{protocol.GoalQuestion, "not diverged", solving, false},
	} {
		q, _ := read(t, c.kind, c.answer)
		verify, err := q.ReadCheck(c.check)
		if err == nil {
			err = verify(Runner{Context: t.Context()})
		}
		if (err == nil) != c.holds {
			t.Errorf("%q, checked by %q: %v", c.answer, c.check, err)
		}
	}
}
