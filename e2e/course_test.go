package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

const samplesInSight = `document.querySelector('[data-view="data"] canvas')?.checkVisibility({ visibilityProperty: true })`

func TestAPredictionShowsTheSamplesThatItAsksAbout(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/lessons/em/1")
	h.student.Await(`"held" in document.documentElement.dataset && ` + samplesInSight)
	h.student.Screenshot("held-samples")

	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/lessons/em/1")
	tab.Await(`"predicting" in document.documentElement.dataset && ` + samplesInSight)
	tab.Await(`![...document.querySelectorAll("[data-chart]")].some((chart) => chart.checkVisibility({ visibilityProperty: true }))`)
}

func TestGoalsAreMetWithATypedRuleAndOnData(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/lessons/own-rule/2")
	tab.AwaitText(".goal", "not met yet")
	tab.Type(".rule-editor textarea", "v = beta*v - eta*g"+kb.Enter+"w += v")
	tab.Type(box("1.beta"), "0.5"+kb.Enter)
	tab.AwaitText(".goal", "Goal met.")
	tab.Screenshot("own-rule")

	tab.Visit(server.URL + "/lessons/fitting/3")
	tab.AwaitText(".goal", "b: 0.1143")
	tab.Type(box("delta"), "0.3"+kb.Enter)
	tab.AwaitText(stepOnShow+" .goal", "Goal met.")
}
