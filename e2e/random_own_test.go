package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/e2e/random"
)

const modelBox = "[data-model]"

func ruleBox(run string) string { return fmt.Sprintf("[data-rule=%q]", run) }

// ownWork is what users bring: rules, iterates, data, models and constraints.
func (u *pageUser) ownWork() []random.Action {
	return []random.Action{
		{Name: "type a rule", Weight: 6, Do: func(r *rand.Rand) string {
			run := u.find(r, "rule")
			if run == "" {
				return ""
			}
			u.forget(`^` + run + `\.`)
			u.forgetRules() // two runs may share one
			return u.typeText(r, ruleBox(run), "w -= eta*g", "v = beta*v - eta*g\nw += v", "w -= eta*g*H", "w = w - eta*(g")
		}},
		{Name: "type constraints", Weight: 4, Do: func(r *rand.Rand) string {
			if u.find(r, "constraints") == "" {
				return ""
			}
			return u.typeText(r, constraintsBox, "x + y >= 1", "x^2 + y^2 <= 4\ny >= 0", "x >= 1; x <= 0", "y >= )")
		}},
		{Name: "type a model", Weight: 4, Do: func(r *rand.Rand) string {
			if u.find(r, "model") == "" {
				return ""
			}
			return u.typeText(r, modelBox, "a + b*x^2", "a*exp(b*x)", "a + b*x + c", "a*sni(b*x)")
		}},
		{Name: "paste data", Weight: 4, Do: func(r *rand.Rand) string {
			if u.find(r, "model") == "" {
				return ""
			}
			text := random.Pick(r, "t;n\n1;2,5\n2;3,1\n3;4,4", "1 0\n2 0\n3 1\n4 1")
			u.tab.Press("paste-data")
			pasteData(u.tab, text)
			u.acceptTable("use-data")
			u.forget(`^(start|domain)\.`)
			return fmt.Sprintf("%q", text)
		}},
		{Name: "paste iterates", Weight: 2, Do: func(r *rand.Rand) string {
			if harness.Eval[int](u.tab, `document.querySelectorAll(".run").length`) > 3 {
				return ""
			}
			text := random.Pick(r, "x,y\n1.0,2.0\n0.8,1.2\n0.6,0.7", "1.0\n0.8\n0.6")
			u.tab.Choose("[data-add-run]", "+iterates")
			pasteIterates(u.tab, text)
			u.acceptTable("race-iterates")
			return fmt.Sprintf("%q", text)
		}},
	}
}

func (u *pageUser) typeText(r *rand.Rand, box string, texts ...string) string {
	text := random.Pick(r, texts...)
	u.tab.Type(box, strings.ReplaceAll(random.WithSlips(r, text), "\n", kb.Enter))
	u.tab.Keys(kb.Tab)
	u.texts[box] = text
	u.awaitReframing()
	return fmt.Sprintf("%q", text)
}

// acceptTable takes the dialog's table, or closes the dialog if the table is refused.
func (u *pageUser) acceptTable(action string) {
	accepted := fmt.Sprintf(`document.querySelector('[data-action=%q]:enabled')`, action)
	u.tab.Await(`%s || document.querySelector(".paste .problem")`, accepted)
	if harness.Eval[bool](u.tab, `%s !== null`, accepted) {
		u.tab.Press(action)
	} else {
		u.tab.Keys(kb.Escape)
	}
	u.tab.Await(`!document.querySelector("dialog.paste")`)
}

// awaitReframing waits out the pause after which the page moves the picture to what was typed.
func (u *pageUser) awaitReframing() {
	if !u.away {
		harness.Eval[bool](u.tab, `new Promise((resolve) => setTimeout(resolve, 1700, true))`)
	}
}

func (u *pageUser) forgetRules() {
	maps.DeleteFunc(u.texts, func(box, _ string) bool { return strings.Contains(box, "data-rule") })
}

func (u *pageUser) checkTexts() {
	for box, text := range u.texts {
		if shown := u.tab.Value(box); shown != text {
			u.t.Errorf("%s was given %q, and shows %q", box, text, shown)
		}
	}
}
