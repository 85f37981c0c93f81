package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func TestBasinsAreDrawnAndAClickOpensItsRun(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&start=4,4&run=newton&view=-4,-2,2,4&panel=map")
	tab.Click("[data-map=basins]")
	tab.AwaitText(".map-key", "minimum at (−2.805, 3.131)")
	tab.AwaitText(".map", "Runs made")
	tab.Click("#plot")
	tab.Await(`/start=-[23]\.\d+,[23]\.\d+&.*map=basins/.test(location.search)`)
	tab.AwaitText("#controls", "(−2.805, 3.131)")
	tab.Screenshot("basins")
}

func TestASweepsCellsOpenByPointerAndByKeyboard(t *testing.T) {
	t.Parallel()
	const sweep = "map=sweep,x:eta,x.min:0,x.max:0.5,x.scale:linear,y:beta,y.min:0,y.max:1,n:5"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=momentum&"+sweep)
	tab.AwaitText(".map", "limit of stability")
	tab.Click(".map-cells")
	tab.Await(`location.search.includes("run=momentum,eta:0.25,beta:0.5&")`)
	tab.Do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter))
	tab.Await(`location.search.includes("run=momentum,eta:0.35,beta:0.3&")`)
	tab.AwaitText("#controls", "is past 2(1+β)/λmax = 0.26")
}

func TestManySeedsGiveTheShareThatSucceeded(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?surface=rastrigin&run=ga&map=seeds,n:30")
	tab.AwaitText(".map", "of 30 seeds found the global minimum")
	tab.Await(`document.querySelector(".map-chart canvas")`)
	tab.Click("[data-map=basins]")
	tab.AwaitText(".map .problem", "Basins belong to local methods")
}

func TestAClickOpensTheCellThatTheReadoutNamesAndKeepsTheRange(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.SetScale(harness.Projector, 2)
	tab.Visit(harness.Serve(t).URL + "/?f=x^2%2Bαy^2&let=α:9&run=gd,eta:0.05&at=0&map=sweep,x:eta,y:let.α")
	tab.AwaitText(".map", "Runs made")
	tab.AwaitValue(`.map select[name="y"]`, "let.α")
	x, y := tab.Centre(".map-cells")
	for i := range 8 {
		// Half pixels are where the pointer's place and the click's differ.
		at := [2]float64{x + 0.5 + float64(i), y + 0.5 + float64(i)}
		tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
		named := harness.Eval[string](tab, `document.querySelector(".map-readout").textContent`)
		tab.Do(chromedp.MouseClickXY(at[0], at[1]))
		s := readScreen(tab)
		if values := linkValues(s.Address); named != "η = "+values["1.eta"]+", α = "+values["α"] || !strings.Contains(s.Address, "y.max:9,") || strings.Contains(s.Address, "at=0") {
			t.Fatalf("a click on %q gives %s", named, s.Address)
		}
	}
	tab.Choose(`.map select[name="x"]`, "let.α")
	tab.AwaitValue(`.map select[name="y"]`, "eta")
	tab.Type(box("map.x.min"), "10"+kb.Enter)
	tab.Type(box("map.x.max"), "20"+kb.Enter)
	settle(tab, "x.min:10,x.max:20")
	tab.Await(`document.querySelector('.map[data-state="done"]')`)
	tab.Screenshot("sweep")
}

func TestThreeDimensionsTakeClicksAndKeyOnlyWhatTheyDraw(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?start=4,4&run=newton&run=anneal&focus=2&at=200")
	const keyed = `document.querySelector("#legend .key-list").textContent.includes("visits")`
	tab.Await(keyed)
	tab.Press("three")
	tab.Await(`document.querySelector("#plot[data-three]") && !` + keyed)
	tab.Click(`[data-run="1"] .key`)
	tab.Await(`document.querySelector('[data-tab="views"]').hidden`)
	tab.Click(`[data-tab="map"]`)
	tab.Click("[data-map=basins]")
	tab.AwaitText(".map", "Runs made")
	tab.Click("#plot")
	tab.Await(`/start=-?[0-3]\.\d+,-?[0-3]\.\d+&/.test(location.search)`)
}

func TestManySeedsGiveALearningCurveForEveryRun(t *testing.T) {
	t.Parallel()
	const link = "/?surface=regression&steps=200&run=lms,order:draw&run=adam,batch:4,order:draw&focus=2&map=seeds,n:5&panel=map&at=200"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+link)
	tab.AwaitText(".map-key", "LMS filter, mean of 5 seeds")
	tab.AwaitText(".map-key", "Adam, mean of 5 seeds")
	tab.AwaitText(".map-key", "predicted misadjustment")
}
