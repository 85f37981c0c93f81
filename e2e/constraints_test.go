package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

const constraintsBox = "[data-constraints]"

func TestConstraintsAreTypedLineByLineAndNoTextIsLost(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=gd")
	tab.Await(`!document.querySelector(%q).offsetParent`, constraintsBox)
	tab.Click("[data-more=experiment]")
	tab.Press("add-constraints")
	tab.Await(`document.activeElement.matches(%q)`, constraintsBox)

	tab.Keys("x^2 + y^2 <= 4r")
	awaitLink(tab, "&let=r:1&st=x%5E2")
	tab.AwaitText("#legend", "constrained global minimum")
	tab.AwaitText("[data-verdict=infeasible]", "knows nothing of constraints")
	tab.Keys(kb.Enter + kb.Enter)
	tab.Keys("y >= ) 1")
	tab.AwaitText("[data-problem=constraints] mark", ")")
	tab.Screenshot("constraints-mistake")
	tab.Reload()
	tab.AwaitValue(constraintsBox, "x^2 + y^2 <= 4r\n\ny >= ) 1")

	tab.Type(constraintsBox, "x^2 + y^2 <= 4r"+kb.Enter+"y >= 1")
	awaitLink(tab, "&st=y%20%3E%3D%201&")
	tab.Choose("[data-method]", "sqp")
	tab.AwaitText("[data-verdict=converged]", "constrained local minimum")
	tab.Type(`.surface .field input:not([type=range])`, "2"+kb.Enter)
	awaitLink(tab, "&let=r:2&")
	tab.Choose("[data-surface]", "rosenbrock")
	tab.Await(`/surface=rosenbrock.*&let=r:2&st=.*&st=/.test(location.search)`)
	tab.Press("edit-formula")
	tab.Await(`/&f=.*&let=[^&]*r:2&st=.*&st=/.test(location.search)`)

	tab.Type(constraintsBox, "x >= 1; x <= 0")
	tab.AwaitText("[data-verdict=infeasible]", "No point meets all the constraints")
	tab.Screenshot("constraints-empty")
	tab.Type(constraintsBox, " ")
	tab.Await(`!location.search.includes("&st=")`)
	tab.AwaitText("[data-verdict]", "There are no constraints yet")
}

func TestAProximalMethodBringsTheLassosSlider(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=(x-1)^2%2B(y-0.2)^2&run=ista")
	tab.Type(`.surface .field input:not([type=range])`, "1"+kb.Enter)
	awaitLink(tab, "&lasso=1&")
	tab.AwaitText("[data-verdict=converged]", "one weight at exactly 0")
}

func TestTheLassoHasOneBox(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?surface=regression&run=gd")
	tab.Click("[data-more=experiment]")
	tab.Type("[data-number=add-lasso]", "0.5"+kb.Enter)
	tab.Await(`document.activeElement.matches("[data-number=lasso]") && document.activeElement.value === "0.5"`)
	tab.Await(`!document.querySelector("[data-number=add-lasso]").offsetParent`)
}

func TestAConstraintKeepsACurveUntilItHasY(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2&run=sqp")
	tab.Type(constraintsBox, "x >= 1")
	tab.AwaitText("[data-verdict=converged]", "x = 1, with cost 1")
	tab.AwaitText("#legend", "infeasible")
	tab.Screenshot("constraints-curve")
	tab.Type(constraintsBox, "x >= y^2 + 2")
	tab.AwaitText("[data-verdict=converged]", "(2, 0), with cost 4")
	tab.Type(constraintsBox, "x >= 3")
	tab.AwaitText("[data-verdict=converged]", "x = 3, with cost 9")
}

func TestEachConstrainedMethodShowsItsWork(t *testing.T) {
	t.Parallel()
	const parabola = "/?f=(x-2)^2%2B(y-1)^2&st=x^2<=y&st=x%2By<=2&domain=-3,3,-1.5,4.5&start=-1,2&panel=why"
	server := harness.Serve(t)
	for name, screen := range map[string]harness.Screen{"projector": harness.Projector, "phone": harness.Phone} {
		tab := harness.NewTab(t, screen)
		for _, c := range []struct{ method, link, key string }{
			{"sqp", parabola + "&at=1", "linearised, active"},
			{"projected", parabola + "&at=3", "the way back"},
			{"penalty", parabola + "&at=1", "contours of the free problem"},
			{"auglag", parabola + "&at=9", "constrained global minimum"},
			{"barrier", parabola + "&at=1", "central path"},
			{"frank-wolfe", "/?f=x^2%2By^2%20s.t.%20x%2By>=1&domain=-2,4,-2,4&start=3,0.5&panel=why&at=7", "lowest on the tangent plane"},
			{"ista", "/?surface=regression&lasso=1&panel=why&at=8", "shrunk to 0"},
			{"fista", "/?surface=regression&lasso=1&panel=why&at=4", "extrapolation"},
		} {
			tab.Visit(server.URL + c.link + "&run=" + c.method)
			tab.Await(`document.querySelector("#legend").textContent.includes(%q)`, c.key)
			tab.Screenshot(c.method + "-" + name)
		}
	}
}

func TestConstraintsAreShadedInThreeDimensions(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&st=x^2%2By^2<=9&run=sqp&at=99&camera=-30,35,5")
	tab.Await(`document.querySelector(".plot-three")`)
	tab.AwaitText("#legend", "infeasible")
	tab.Screenshot("constraints-3d")
}
