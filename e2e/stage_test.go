package e2e

import (
	"testing"

	"zigzag/e2e/harness"
)

// awaitWider waits until the first element is at least twice as wide as the second.
func awaitWider(tab *harness.Tab, large, small string) {
	tab.Await(`((large, small) => small?.clientWidth > 100 && large?.clientWidth > 1.9 * small.clientWidth)(document.querySelector(%q), document.querySelector(%q))`, large, small)
}

func TestAChartSwapsWithThePlotAndItsAxisZooms(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&at=5")
	tab.Click(`[data-enlarge="chart:convergence"]`)
	tab.Await(`location.search.includes("stage=chart:convergence")`)
	awaitWider(tab, "[data-chart=convergence] canvas", "#plot canvas")

	tab.DragBy("[data-chart=convergence] .chart", 100, 0)
	tab.Await(`/span=[45]\d,[67]\d/.test(location.search) && location.search.includes("at=5")`)
	tab.Type(`[data-number="chart.span.from"]`, "2\r")
	tab.Click("[data-switch=xscale]")
	tab.Await(`/span=2,[67]\d&xscale=log/.test(location.search)`)
	tab.Reload()
	awaitWider(tab, "[data-chart=convergence] canvas", "#plot canvas")
	tab.AwaitValue(`[data-number="chart.span.from"]`, "2")

	tab.Choose("[data-clock]", "evals")
	tab.Await(`!location.search.includes("span")`)
	tab.Click("[data-tab=why]")
	tab.Await(`location.search.includes("stage=why")`)
	tab.Click("[data-tab=chart]")
	tab.Await(`location.search.includes("stage=chart:convergence")`)
	tab.Click("[data-tab=why]")
	tab.Await(`location.search.includes("stage=why")`)
	tab.Press("stage-plot")
	awaitWider(tab, "#plot canvas", "#panel-why")
	tab.Await(`!location.search.includes("stage")`)
	tab.Back()
	awaitWider(tab, "#panel-why", "#plot canvas")
}

func TestAnEmbeddedPageShowsItsStage(t *testing.T) {
	t.Parallel()
	url := harness.Serve(t).URL
	tab := harness.Open(t, harness.Projector, url+"/embed?surface=himmelblau&run=ga&at=2&stage=views:genes")
	awaitWider(tab, "[data-view=genes] canvas", "#plot canvas")
	tab.Await(`document.querySelectorAll("[data-view]").length === 1`)
	tab.Visit(url + "/embed?run=gd&stage=chart:gone")
	awaitWider(tab, "[data-chart=convergence] canvas", "#plot canvas")
}

func TestAPresenterGoesFromALessonToAllTheControlsWithHerStage(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/lessons/overfitting/3?present=1")
	tab.Centre(".steps[aria-live]")
	tab.Click(".full-page")
	tab.Await(`(({ mode, stage, present }) => mode === "page" && stage === "chart" && present === "")(document.documentElement.dataset)`)
}
