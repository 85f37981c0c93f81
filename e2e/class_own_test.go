package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

func TestAGuessOnTheStartOfACurveIsTakenAndToldByItsX(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?f=(x-2)^2&start=-1&run=newton")
	h.lecturer.Press("predict")
	h.student.AwaitText(".class-panel", "Tap the plot")
	h.student.Do(chromedp.TapXY(h.student.Centre(".plot-start")))
	h.student.AwaitText("[data-receipt]", "Your guess is in")
	h.lecturer.Press("reveal")
	h.student.AwaitText("[data-receipt]", "The answer is 2.")
}

func TestAStudentEntersATypedRuleInAChallengeOnData(t *testing.T) {
	t.Parallel()
	const box, newton = `[data-rule="1"]`, "w -= solve(H, g)"
	h := openHall(t, "/?data=1,2.1;2,3.9;3,6.2&def=gd:w=[0,2]&run=lm&run=gd")
	lecturer, student := h.lecturer, h.student
	lecturer.Press("challenge")
	lecturer.Centre(".allowed label")
	allowed := harness.Eval[string](lecturer, `[...document.querySelectorAll(".allowed label:has(:checked)")].map((e) => e.textContent).join()`)
	if allowed != "Any rule that a student types,Levenberg–Marquardt" {
		t.Errorf("the allowed methods are %q", allowed)
	}
	lecturer.Press("open-challenge")
	student.Choose("[data-challenge-method]", "mine")
	student.AwaitValue(box, "w = w - eta*g")
	student.Type(box, newton)
	student.Await(`"settled" in document.documentElement.dataset`)

	t.Log("the rule outlasts another method and a reload")
	student.Choose("[data-challenge-method]", "lm")
	student.AwaitValue(`[data-method="1"]`, "lm")
	student.Reload()
	student.Choose("[data-challenge-method]", "mine")
	student.AwaitValue(box, newton)
	student.Press("submit-entry")
	student.AwaitText("[data-receipt]", "minimum at evaluation 2")
	student.Screenshot("class-rule-student")

	h.server.Kill()
	h.server.Start()
	lecturer.Reload()
	lecturer.AwaitText(".board", "Typed rule · minimum at evaluation 2")
	lecturer.Press("open-entry")
	lecturer.AwaitValue(box, newton)
	lecturer.Screenshot("class-rule-lecturer")

	t.Log("what is on a student's screen outlasts the class and a reload")
	lecturer.Press("finish")
	student.AwaitText("[data-class-status]", "Following")
	student.AwaitValue(box, newton)
	lecturer.Press("end-class")
	student.AwaitText("[data-class-status]", "has ended")
	student.Reload()
	student.AwaitValue(box, newton)
}

func TestAChallengeOffersWhatTheSurfaceOnScreenTakes(t *testing.T) {
	t.Parallel()
	const offered = `(document.querySelector(".allowed").textContent.includes(%q) === %v)`
	h := openHall(t, "/?f=abs(x)%2By^4&run=gd&def=mine:w=[0,0]&run=mine")
	lecturer, student := h.lecturer, h.student
	lecturer.Press("challenge")
	lecturer.AwaitText(".allowed", "BFGS")
	lecturer.Await(offered, "Levenberg", false)
	lecturer.Choose("[data-surface]", "rosenbrock")
	lecturer.Await(offered, "Levenberg", true)
	lecturer.Press("open-challenge")

	t.Log("a rule that holds the answer is told why it does not win")
	student.Choose("[data-challenge-method]", "mine")
	student.AwaitValue(`[data-rule="1"]`, "w = w - eta*g")
	student.Type(`[data-rule="1"]`, "w = [1, 1]")
	student.Await(`"settled" in document.documentElement.dataset`)
	student.Press("submit-entry")
	student.AwaitText("[data-receipt]", "knowing the answer is no help")
	lecturer.AwaitText(".board", "on a moved copy")
	student.Screenshot("class-moved-copy")
}
