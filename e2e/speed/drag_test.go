package speed

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
)

// slowLink is the address of a server behind a round trip of 100 ms, as on a hall's Wi-Fi.
func slowLink(b *testing.B) string { return harness.Delayed(b, harness.Serve(b), 100*time.Millisecond) }

// picturesPerSecond drags a slider for so many seconds.
func picturesPerSecond(b *testing.B, tab *harness.Tab, seconds float64) float64 {
	return call[float64](b, tab, "page/rate.js", seconds)
}

func drag(b *testing.B, t *table) {
	tab := tabWithoutDebugger(b)
	openAtRest(tab, slowLink(b), "at=300")
	t.rate("Pictures a second in mid-drag, with a round trip of 100 ms", 30, picturesPerSecond(b, tab, 3))
}

// onSlowPhone is picturesPerSecond at the end of a link's run, on a processor that is slowed four times.
func onSlowPhone(b *testing.B, tab *harness.Tab, address, link string, seconds float64) float64 {
	slowBy := func(factor float64) {
		_, err := chromedp.Call(tab.Context, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: factor})
		check(b, err)
	}
	openAtRest(tab, address, fmt.Sprint(link, "&at=", len(enginetest.Run(b, link).Steps)-1))
	slowBy(4)
	defer slowBy(1)
	return picturesPerSecond(b, tab, seconds)
}

func phoneTab(b *testing.B) *harness.Tab {
	tab := tabWithoutDebugger(b)
	tab.SetScale(harness.Phone, 2)
	return tab
}

func phone(b *testing.B, t *table) {
	tab, address := phoneTab(b), slowLink(b)
	t.rate("The same on a slow phone, `anneal` on Rastrigin", 45, onSlowPhone(b, tab, address, "surface=rastrigin&run=anneal", 3))
	t.rate("The same on a slow phone, `ga` on Himmelblau", 45, onSlowPhone(b, tab, address, "surface=himmelblau&run=ga", 3))
}

// slowestOnPhone drags every method briefly, and then the slowest few for longer.
func slowestOnPhone(b *testing.B, t *table) {
	tab, address, rates := phoneTab(b), slowLink(b), map[string]float64{}
	measure := func(id string, seconds float64) {
		landscape := methods.Home(methods.Find(id))
		if methods.Find(id).Variables == 1 { // such a method has no slider, so its curve needs one
			landscape = "f=x^4-a*x^2%2Bx&let=a:3"
		}
		rates[id] = onSlowPhone(b, tab, address, landscape+"&run="+id, seconds)
	}
	byRate := func(x, y string) int { return cmp.Compare(rates[x], rates[y]) }
	for _, method := range methods.Methods() {
		measure(method.ID, 0.3)
	}
	slowest := slices.SortedFunc(maps.Keys(rates), byRate)[:4]
	for _, id := range slowest {
		measure(id, 2)
	}
	worst := slices.MinFunc(slowest, byRate)
	t.rate("The same on a slow phone, slowest method (`"+worst+"`)", 30, rates[worst])
}

func requests(b *testing.B, t *table) {
	tab, server, most := tabWithoutDebugger(b), harness.Serve(b), 0
	for _, c := range [][2]string{{"at=5", "1.eta"}, {"at=5", "l2"}, {"surface=himmelblau&run=ga&run=gd&at=5", "1.pm"}} {
		openAtRest(tab, server.URL, c[0])
		most = max(most, len(tab.RequestsOfSliderMove(c[1])))
	}
	t.limit("Requests for a slider’s move, a pause and a release", 4, float64(most), func(n float64) string { return figure(n, 2) })
}
