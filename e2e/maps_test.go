package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func TestBasinsAreDrawnAndAClickOpensItsRun(t *testing.T) {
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
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?surface=rastrigin&run=ga&map=seeds,n:30")
	tab.AwaitText(".map", "of 30 seeds found the global minimum")
	tab.Await(`document.querySelector(".map-chart canvas")`)
	tab.Click("[data-map=basins]")
	tab.AwaitText(".map .problem", "Basins belong to local methods")
}
