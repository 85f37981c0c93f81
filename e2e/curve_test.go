package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func TestTypingMovesCalmlyBetweenASurfaceAndACurve(t *testing.T) {
	t.Parallel()
	const own = "&domain=-3,4,-2,5&start=1.5,2.5&"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2%2B3y^2"+own+"run=gd,eta:0.02&run=newton")
	awaitLink(tab, own)

	// Typed without a pause, a formula passes through x^2 and stays a surface all the way.
	tab.Run(`(window.sawCurve = false, new MutationObserver(([change]) => { window.sawCurve ||= change.target.hidden })
		.observe(document.querySelector("[data-action=three]"), {attributes: true}))`)
	tab.Type("[data-formula]", "x^2+2y^2")
	awaitLink(tab, "2y%5E2"+own)
	if harness.Eval[bool](tab, `window.sawCurve`) {
		t.Error("the picture became a curve on the way")
	}

	// A pause at x^2 gives the curve, and typing on gives the surface back as it was.
	tab.Type("[data-formula]", "x^2")
	awaitLink(tab, "f=x%5E2&domain=-5,5&start=")
	tab.Keys("+y^2")
	awaitLink(tab, "y%5E2"+own)
	awaitLink(tab, "run=gd,eta:0.02")

	tab.Type("[data-formula]", "x^4-3x^2+x"+kb.Enter)
	awaitLink(tab, "x%5E2%2Bx&domain=-2,2&start=")
	tab.Await(`document.querySelector("[data-action=three]").hidden && document.querySelector("[data-action=stretch]").hidden`)
	tab.AwaitText(".verdict", "local minimum, x = −1.301")

	top := harness.Eval[float64](tab, `document.querySelector(".plot-start").getBoundingClientRect().top`)
	tab.DragBy(".plot-start", 45, 0)
	tab.Await(`/&start=-1\.[2-6]\d*&/.test(location.search)`)
	tab.Await(`document.querySelector(".plot-start").getBoundingClientRect().top > %v + 50`, top)
	tab.Click("[data-more=experiment]")
	tab.Type(`[aria-label="Greatest x"]`, "3"+kb.Enter)
	awaitLink(tab, "&domain=-2,3&start=")
	tab.Screenshot("curve-typed")

	tab.Do(chromedp.Focus(chromedp.CSS("[data-formula]")))
	tab.Keys(kb.End + "+y^2" + kb.Enter)
	awaitLink(tab, "y%5E2"+own)
	tab.Back()
	awaitLink(tab, "&domain=-2,3&start=")
	tab.Choose("[data-surface]", "rosenbrock")
	awaitLink(tab, "surface=rosenbrock")
}

func TestEachPictureOfACurve(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	for name, screen := range map[string]harness.Screen{"projector": harness.Projector, "phone": harness.Phone} {
		tab := harness.NewTab(t, screen)
		for _, c := range []struct{ run, key string }{
			{"gd", "tangent"}, {"newton", "quadratic model"}, {"golden", "bracket"}, {"bisection", "bracket"},
			{"mm", "auxiliary function"}, {"anneal", "exp(−C/T)/Z"},
		} {
			tab.Visit(server.URL + "/?f=x^4-3x^2%2Bx&panel=why&at=" + map[bool]string{false: "1", true: "300"}[c.run == "anneal"] + "&run=" + c.run)
			tab.AwaitText("#legend", c.key)
			tab.AwaitText("#legend", "global minimum")
			tab.Screenshot("curve-" + name + "-" + c.run)
		}
	}
}

func TestAClickAmongACurvesBasinsMovesTheStart(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^4-3x^2%2Bx&run=newton&map=basins")
	tab.AwaitText("body", "minimum at x = 1.131")
	tab.Click(".plot-sheet")
	tab.Await(`/&domain=-2,2&start=-?0[.\d]*&/.test(location.search)`)
	tab.Screenshot("curve-basins")
}

func TestAMethodThatNeedsTwoVariablesSaysSoAndTheFormulaStays(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2%2By^2&run=nelder-mead")
	tab.Type("[data-formula]", "x^4-3x^2+x"+kb.Enter)
	tab.AwaitText("[data-formula-error]", "needs two variables")
	tab.AwaitValue("[data-formula]", "x^4-3x^2+x")
	tab.Screenshot("curve-refused")

	// Another method lets the text apply, in either direction.
	tab.Choose(`[data-method="1"]`, "gd")
	awaitLink(tab, "%2Bx&domain=-2,2&start=")
	tab.Choose(`[data-method="1"]`, "golden")
	awaitLink(tab, "run=golden")
	tab.Type("[data-formula]", "x^2+2y^2"+kb.Enter)
	tab.AwaitText("[data-formula-error]", "needs a curve")
	tab.Choose(`[data-method="1"]`, "bfgs")
	tab.Await(`/2y%%5E2&.*run=bfgs/.test(location.search) && !document.querySelector("[data-formula-error]").textContent`)
}

func TestOneColumnOfIteratesIsDrawnOnACurve(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?f=x^2&start=3&run=gd,eta:0.1")
	tab.Choose("[data-add-run]", "+iterates")
	pasteIterates(tab, "3.0\n2.4\n1.92\n1.536")
	tab.AwaitText(".paste .comparison", "Agrees with")
	tab.Screenshot("curve-iterates")
	tab.Press("race-iterates")
	awaitLink(tab, "path=iterates:3.0,0;2.4,0;")
}
