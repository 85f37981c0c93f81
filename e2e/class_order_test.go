package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func TestTheRoundCatchesUpWithStepsThatWereTurnedInAnOutage(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/lessons/step-size/2")
	lecturer, student := h.lecturer, h.student
	h.server.Kill()
	lecturer.Click(`.pip[href*="size/1"]`)
	lecturer.Await(`document.querySelector('.class-panel[aria-busy="true"]')`)
	lecturer.Click(`.pip[href*="size/3"]`)
	h.server.Start()
	student.AwaitText(".step h3", "The best step")
	lecturer.Await(`document.querySelector('.class-panel[data-phase="idle"][data-version="2"]')`)
	student.Await(`!("held" in document.documentElement.dataset) && parseInt(document.querySelector("[data-counter]").textContent) > 0`)

	t.Log("the choices are the step's own, and a phone shows how the question came out")
	lecturer.Click(`.pip[href*="size/1"]`)
	student.Click(`[data-choice="0"]`)
	lecturer.AwaitText("[data-tally]", "Answers: 1")
	lecturer.Await(`document.querySelector(".class-panel h2").hidden && document.querySelector(".class-panel .option .choice-text")`)
	student.Run("scrollTo(0, 0)")
	lecturer.Keys(kb.PageDown)
	student.AwaitText("[data-receipt]", "Not this time.")
	student.Await(inView, "[data-receipt]")
	student.Screenshot("class-lesson-result")
}

func TestAQuestionNamesItsRunAndASlipIsNotSubmitted(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&run=gd&run=bfgs&focus=2")
	lecturer, student := h.lecturer, h.student
	lecturer.Press("predict")
	student.AwaitText(".class-panel h2", "Where will “BFGS")
	lecturer.Press("finish")
	h.openChallenge()
	student.Type(box("1.eta"), "0.0x1")
	student.Press("submit-entry")
	student.AwaitText(".class-foot .problem", "Nothing was sent")
	student.Type(box("1.eta"), "0.012")
	student.Press("submit-entry")
	lecturer.AwaitText(".board", "Gradient descent")

	t.Log("results that are asked for in an outage come whole")
	lecturer.Run(`URL.createObjectURL = ((create) => (blob) => (blob.text().then((text) => window.saved = text), create(blob)))(URL.createObjectURL)`)
	lecturer.Run(`addEventListener("click", (event) => event.target.download && event.preventDefault())`)
	h.server.Kill()
	lecturer.Press("results")
	h.server.Start()
	lecturer.Await(`window.saved?.includes("run=gd,eta:0.012")`)

	t.Log("a student keeps their screen when no server knows the class")
	student.Await(`"settled" in document.documentElement.dataset`)
	lecturer.Visit(harness.Serve(t).URL)
	h.server.Kill()
	h.server.Start()
	student.Reload()
	student.AwaitText("[data-class-status]", "not running now")
	student.AwaitValue(box("1.eta"), "0.012")
}
