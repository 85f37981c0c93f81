package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func TestSharedSettingsComeAndGoWithTheirReadings(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=regression&run=adam&at=5&panel=table")
	settle(tab, "run=adam")
	tab.Click(`[data-run="1"] [data-more]`)
	tab.Choose(`[data-choice="1.schedule"]`, "cosine")
	settle(tab, "schedule:cosine,period:300")
	tab.Type(`[data-number="1.batch"]`, "8"+kb.Enter)
	settle(tab, "batch:8")
	tab.AwaitText("#panel-table", "‖ĝ‖")

	tab.Choose("[data-surface]", "rosenbrock")
	if link := settle(tab, "surface=rosenbrock"); strings.Contains(link, "batch") || !strings.Contains(link, "schedule:cosine,period:5000,steps:5000") {
		t.Errorf("on a surface without samples the link is %s", link)
	}
}

func TestAFinerGridIsSearchedWhole(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=wells&run=grid,n:7")
	tab.Visit(harness.Eval[string](tab, "location.origin") + "/?" + settle(tab, "run=grid,n:7,steps:49"))
	tab.Type(`[data-number="1.n"]`, "43"+kb.Enter)
	settle(tab, "run=grid,n:43,steps:1849")
}
