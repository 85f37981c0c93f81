package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func awaitLink(tab *harness.Tab, part string) { tab.Await(`location.search.includes(%q)`, part) }

func TestThePictureMovesToATypedFormulasMinimumButNeverFromAChosenDomain(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/")
	tab.Choose("[data-surface]", "")
	tab.Await(`document.querySelector("[data-formula]").offsetParent`)
	tab.Type("[data-formula]", "(x-100)^2+(y-200)^2")
	awaitLink(tab, "&domain=95,105,195,205&start=96.2,202.7&")
	tab.Screenshot("framed")

	tab.Type("[data-formula]", "(x-101)^2+(y-200)^2"+kb.Enter)
	awaitLink(tab, "x-101")
	tab.Type("[data-formula]", "x^2-y^2"+kb.Enter)
	awaitLink(tab, "&domain=-5,5,-5,5&")

	tab.Click("[data-more=experiment]")
	tab.Type(`[aria-label="Greatest x"]`, "6"+kb.Enter)
	awaitLink(tab, "&domain=-5,6,-5,5&")
	tab.Type("[data-formula]", "(x-70)^2+y^2"+kb.Enter)
	awaitLink(tab, "x-70")
	tab.Press("reset-view")
	tab.Await(`/&domain=-5,6,-5,5&.*&view=-\d+[\d.]*,7\d/.test(location.search)`)
	tab.Screenshot("fitted-to-paths")
	tab.Press("reset-view")
	tab.Await(`!location.search.includes("view=")`)
}

func TestAConstantMovesThePictureTooButASharedLinksDomainStays(t *testing.T) {
	t.Parallel()
	const constant = ".surface input:not([type=range])"
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?f=(x-a)^2%2By^2&let=a:100")
	tab.Type(constant, "40"+kb.Enter)
	awaitLink(tab, "&domain=35,45,-5,5&")

	tab = harness.Open(t, harness.Projector, server.URL+"/?v=1&f=(x-a)^2%2By^2&let=a:1&domain=-7,7,-7,7")
	tab.Type("[data-formula]", "(x-a-50)^2+y^2"+kb.Enter)
	tab.AwaitText("#legend", "lowest in the domain")
	tab.Type(constant, "2"+kb.Enter)
	awaitLink(tab, "&let=a:2&domain=-7,7,-7,7&")
}

func TestADomainWithUnequalSidesFillsThePlot(t *testing.T) {
	t.Parallel()
	const link = "/?f=((x-239)/100)^2%2B((y-0.00055)/0.0002)^2%2B(x-239)*(y-0.00055)*60&domain=100,600,0,0.001&start=500,0.0001&run=newton&run=nelder-mead"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+link)
	tab.AwaitText("[data-scales-differ]", "x and y have different scales")
	tab.Do(chromedp.Focus(chromedp.CSS(".plot-start")), chromedp.KeyEvent(kb.ArrowUp))
	tab.Await(`/start=500,0\.0001[01]\d*&/.test(location.search) && !location.search.includes("start=500,0.0001&")`)
	tab.Screenshot("unequal-scales")
}

func TestATypedFormulaOutlastsOtherSurfaces(t *testing.T) {
	t.Parallel()
	const typed = "&f=a%2Ax%5E2%2By%5E4&let=a:3&st=x%3E%3D1&domain=-2,3,-2,2&"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=sqp"+typed)
	for _, other := range []string{"data", "rosenbrock"} {
		awaitLink(tab, typed)
		tab.Choose("[data-surface]", other)
		awaitLink(tab, other)
		tab.Reload()
		tab.Choose("[data-surface]", "")
	}
	awaitLink(tab, typed)
}
