package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/server/socket/sockettest"
)

// quizFolder has a lesson with a question of each kind, and a step that a clicker advances.
func quizFolder(t *testing.T) string {
	const bowl = "surface=quadratic,l1:1,l2:10&start=-4,1"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"quiz.md": strings.ReplaceAll(`# Quiz
## Choice
predict: BOWL&steps=40&run=gd,eta:0.3
ask: choice

- [ ] It settles at $w_0$
- [x] It diverges

why: Too long a step.
## Number
predict: BOWL&run=cg,search:exact
ask: number
answer: steps

why: One step for each axis.
## Point
predict: BOWL&run=newton
ask: point

why: The minimum.
## Goal
link: BOWL&steps=200&run=gd,eta:0.3&sliders=eta
goal: converged and steps <= 150

why: Short enough.
## Advance
link: BOWL&run=gd&at=3
advance: 2
## End
`, "BOWL", bowl),
		"quiz.es.md": "# Prueba\n## Opción\n- Se queda\n- Diverge\n\nwhy: Paso largo.\n## Número\n## Punto\n## Meta\n## Avance\n## Fin\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

const answerBox = `[data-answer-box="0"]`

func awaitWhy(tab *harness.Tab, words string) {
	tab.Await(`document.querySelector(".step:not([hidden]) .why-text:not([hidden])")?.textContent.includes(%q)`, words)
}

func TestEachKindOfQuestionIsAnsweredAlone(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, "-lessons", quizFolder(t))
	tab := harness.Open(t, harness.Phone, server.URL+"/lessons/quiz")
	const result = stepOnShow + " .result"
	awaitLesson(tab, "/lessons/quiz/1")
	tab.Await(`document.querySelector('[data-choice="0"] .katex') && !/long a step|✓/.test(document.body.innerText)`)
	tab.Click(`[data-choice="0"]`)
	tab.AwaitText(result, "Not this time. You answered A.")
	awaitWhy(tab, "Too long a step.")
	tab.Await(`document.querySelector('[data-choice="1"][data-result="right"]') && document.querySelector(".outcome.ended")`)
	tab.Reload()
	tab.AwaitText(result, "Not this time.")
	tab.Press("answer-again")
	tab.Await(`"predicting" in document.documentElement.dataset`)
	tab.Click(`[data-choice="1"]`)
	tab.AwaitText(result, "Right.")

	tab.Click(".onward")
	tab.Type(answerBox, "two"+kb.Enter)
	tab.AwaitText(stepOnShow+" .problem", "Type a number")
	tab.Reload()
	tab.AwaitValue(answerBox, "two")
	tab.Type(answerBox, "２"+kb.Enter)
	tab.AwaitText(result, "Right. You answered 2. The answer is 2.")

	tab.Click(".onward")
	awaitLesson(tab, "/lessons/quiz/3")
	tapPlot(tab, 100, -80)
	tab.Press("confirm-point")
	tab.AwaitText(result, "Not this time.")
	tab.Press("answer-again")
	tapPlot(tab, 10, -8)
	tab.Press("confirm-point")
	tab.AwaitText(result, "Right.")

	tab.Click(".onward")
	tab.AwaitText(".goal", "not met yet")
	tab.Type(box("1.eta"), "0.12"+kb.Enter)
	tab.AwaitText(`.goal [data-result="wrong"]`, "steps: 1")
	tab.Type(box("1.eta"), "0.18"+kb.Enter)
	tab.AwaitText(".goal", "Goal met.")
	awaitWhy(tab, "Short enough.")

	t.Log("a clicker advances the run twice, and then turns the step")
	tab.Keys(kb.PageDown)
	awaitLesson(tab, "/lessons/quiz/5")
	for _, press := range []struct {
		key  string
		step int
	}{{kb.PageDown, 4}, {kb.PageUp, 3}, {kb.PageDown, 4}, {kb.PageDown, 5}} {
		tab.Keys(press.key)
		awaitStep(tab, press.step)
	}
	tab.Keys(kb.PageDown)
	awaitLesson(tab, "/lessons/quiz/6")

	t.Log("progress is remembered, but not projected")
	tab.Visit(server.URL + "/lessons/quiz/1?present=1")
	tab.Centre(`[data-action="skip-question"]`)
	tab.Keys(kb.PageDown)
	skipToEnd(tab)
	awaitWhy(tab, "Too long a step.")
	tab.Do(chromedp.Navigate(server.URL + "/lessons"))
	tab.AwaitText(`[data-lesson="quiz"]`, "6 of 6 steps done")
	tab.Press("forget-progress")
	tab.Await(`!document.querySelector(".progress") && !("zigzag.progress" in localStorage)`)
}

func TestEachKindOfQuestionIsAnsweredInAClass(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/lessons/quiz/1", "-lessons", quizFolder(t))
	lecturer, student := h.lecturer, h.student
	const count = `document.querySelector('.class-panel [data-choice="%d"] output').textContent === %q`
	spanish := joinClass(t, h.address()+"?lang=es")
	spanish.AwaitText(`[data-choice="1"]`, "Diverge")
	spanish.Click(`[data-choice="1"]`)
	student.Click(`[data-choice="1"]`)
	lecturer.Await(count, 1, "2")
	student.Click(`[data-choice="0"]`)
	student.AwaitText("[data-receipt]", "Your answer, A, is in")
	lecturer.Await(count, 0, "1")
	student.Await(count, 0, "")
	lecturer.Keys(kb.PageDown)
	student.AwaitText("[data-receipt]", "Not this time.")
	student.Await(count, 1, "1")
	awaitWhy(spanish, "Paso largo.")
	lecturer.AwaitText("[data-tally]", "Right: 1 of 2")

	lecturer.Keys(kb.PageDown)
	student.Type(answerBox, "2"+kb.Enter)
	h.crowd(t, 30, func(i int) sockettest.Request { return sockettest.Request{"number": i*i%23 + i/29*1000} })
	lecturer.AwaitText("[data-tally]", "31")
	lecturer.Press("reveal")
	student.AwaitText("[data-receipt]", "Right. You answered 2.")
	lecturer.AwaitText(`.histogram [data-result="right"]`, "0 – 5")
	lecturer.Screenshot("question-histogram")

	t.Log("turning away from a question that has answers shows them, and deletes nothing")
	lecturer.Click(".onward")
	student.AwaitText(".class-panel", "Tap the plot")
	tapPlot(student, 10, -8)
	lecturer.AwaitText("[data-tally]", "Answers: 1")
	lecturer.Click(".onward")
	student.AwaitText("[data-receipt]", "Right.")

	lecturer.Press("ask-class")
	student.AwaitText(".class-panel", "Try it on your own screen")
	student.Type(box("1.eta"), "0.18"+kb.Enter)
	lecturer.AwaitText("[data-tally]", "Have met the goal: 1")
	lecturer.Press("reveal")
	lecturer.AwaitText(".histogram", "0.18")

	t.Log("a question on the spot")
	lecturer.Press("finish")
	lecturer.Press("question")
	lecturer.Type("[data-prompt]", "Is <b> stable?")
	lecturer.Type("[data-choices]", "Yes"+kb.Enter+kb.Enter+"No")
	lecturer.Screenshot("question-form")
	lecturer.Reload()
	lecturer.Press("question")
	lecturer.Press("open-question")
	student.AwaitText(".class-panel h2", "Is <b> stable?")
	student.Await(inView, `[data-choice="1"]`)
	student.Click(`[data-choice="1"]`)
	lecturer.Await(count, 1, "1")
}
