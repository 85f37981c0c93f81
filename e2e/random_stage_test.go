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

// staging is the use of the stage and of Share.
func (u *pageUser) staging() []random.Action {
	return []random.Action{
		{Name: "swap the stage", Weight: 5, Do: u.clickOneOf(`[data-action="stage"]`, `[data-action="stage-plot"]`,
			"#panel-chart [data-enlarge]", "#panel-views [data-enlarge]", "#panel-chart .other-figures button")},
		{Name: "change a chart's axes", Weight: 2, Do: u.clickOneOf(`#panel-chart [data-switch="xscale"]`, `#panel-chart [data-switch="scale"]`, `#panel-chart [data-action="whole-span"]`)},
		{Name: "zoom a chart", Weight: 1, Do: func(r *rand.Rand) string {
			const chart = "#panel-chart .chart"
			if !u.sees(chart) {
				return ""
			}
			dx := r.Float64()*160 - 80
			u.tab.DragBy(chart, dx, 0)
			return fmt.Sprintf("%.0f", dx)
		}},
		{Name: "share", Weight: 4, Do: u.share},
	}
}

// share checks that the dialog's link is the page's, and that every picture has a preview unless there is nothing to draw.
func (u *pageUser) share(r *rand.Rand) string {
	before := readScreen(u.tab)
	u.tab.Forgive("status of 400")
	press(r, u.tab, `[data-action="share"]`)
	u.tab.Await(`document.querySelector("[data-preview] > :is(img, .problem)") && document.querySelectorAll("dialog.share[open]").length === 1`)
	_, link, _ := strings.Cut(u.tab.Value(`[data-share="copy-address"]`), "?")
	if !maps.Equal(linkValues(link), linkValues(before.Address)) {
		u.t.Errorf("Share gives %s for %s", link, before.Address)
	}
	problem := harness.Eval[string](u.tab, `document.querySelector("[data-preview] .problem")?.textContent ?? ""`)
	const noPicture = `document.querySelector('[data-stage="views"] #panel-views > .figures:empty, [data-stage="map"] .map[data-state="refused"]') !== null`
	if problem != "" {
		u.tab.Await(noPicture+" // the preview says: %s\n", problem)
	}
	u.tab.Keys(kb.Escape)
	u.tab.Await(`!document.querySelector("dialog.share")`)
	checkSame(u.t, "the page after Share", readScreen(u.tab), before, true)
	return "preview " + problem
}
