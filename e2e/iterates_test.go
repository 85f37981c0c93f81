package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

const iteratesBox = `[data-table="iterates"]`

func pasteIterates(tab *harness.Tab, text string) {
	tab.Centre(iteratesBox)
	harness.Eval[bool](tab, `((e) => (e.value = %q, e.dispatchEvent(new Event("input"))))(document.querySelector(%q))`, text, iteratesBox)
}

// staleDescent prints gradient descent on x² + 4y² with the gradient of the step before.
func staleDescent(steps int) string {
	var text strings.Builder
	x, y, gx, gy := -4.0, 2.0, -8.0, 16.0
	for k := range steps + 1 {
		fmt.Fprintf(&text, "step %d: w = [%.4f %.4f]\n", k, x, y)
		x, y, gx, gy = x-0.1*gx, y-0.1*gy, 2*x, 8*y
	}
	return text.String()
}

func TestPastedIteratesRaceAndOpenWhereTheyDiffer(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	for name, screen := range map[string]harness.Screen{"projector": harness.Projector, "phone": harness.Phone} {
		tab := harness.Open(t, screen, server.URL+"/?f=x^2%2B4y^2&start=-4,2&run=gd,eta:0.1")
		tab.Choose("[data-add-run]", "+iterates")
		pasteIterates(tab, "x,y\n1,2\n3,\n5,6")
		tab.AwaitText(".paste .problem", "Line 3")

		// The text outlasts the dialog and a reload.
		tab.Do(chromedp.Reload())
		tab.Choose("[data-add-run]", "+iterates")
		tab.AwaitText(".paste .problem", "Line 3")

		pasteIterates(tab, staleDescent(5000))
		tab.AwaitText(`[data-action="race-iterates"]`, "Draw the first")
		tab.Screenshot("iterates-long-" + name)
		pasteIterates(tab, staleDescent(30))
		tab.AwaitText(`[data-action="race-iterates"]:enabled`, "Draw them")
		tab.AwaitText(".paste .comparison", "that of the step before")
		tab.Press("race-iterates")
		tab.Await(`/path=iterates:-4.0000,2.0000;.*run=iterates,steps:30.*at=2/.test(location.href)`)
		tab.AwaitText("#panels", "Differs from Gradient descent at step 2")
		tab.Await(`document.querySelector('[data-method="2"]').value === "iterates"`)
		tab.Screenshot("iterates-" + name)
	}
}
