package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

func runsOf(s screen) []string {
	return slices.DeleteFunc(strings.Split(s.Address, "&"), func(pair string) bool { return !strings.HasPrefix(pair, "run=") })
}

// With fewer runs the cards unfold, and so a slider may come under the pointer.
func TestADoubleClickThatRemovesARunChangesNoOther(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for _, first := range []string{"gd", "momentum", "ga"} {
		for place := range 3 {
			tab.Visit(server.URL + "/?surface=rosenbrock&steps=9&at=3&focus=4&run=" + first + "&run=ga&run=sqp&run=adam")
			want := slices.Delete(runsOf(readScreen(tab)), place, place+1)
			tab.DoubleClick(fmt.Sprintf(`[data-run="%d"] [data-action="remove-run"]`, place+1))
			if got := runsOf(readScreen(tab)); !slices.Equal(got, want) {
				t.Errorf("got %v\nwant %v", got, want)
			}
			if !harness.Eval[bool](tab, `document.querySelector('[data-run="3"]').matches(".focused")`) {
				t.Errorf("removing run %d after %s took the focus from Adam", place+1, first)
			}
		}
	}
}

func TestADoubleTapThatRemovesARunChangesNoOther(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?surface=rosenbrock&steps=9&at=3&focus=4&run=gd&run=ga&run=sqp&run=adam")
	tab.Run(`AbortSignal.timeout = () => new AbortController().signal`) // however slow the machine, the taps are a pair
	want := slices.Delete(runsOf(readScreen(tab)), 1, 2)
	x, y := tab.Centre(`[data-run="2"] [data-action="remove-run"]`)
	tab.Touch(x, y, func() {})
	tab.Await(`document.elementFromPoint(%v, %v).type === "range"`, x, y)
	tab.Frames()
	tab.Touch(x, y, func() {})
	tab.Frames()
	if got := runsOf(readScreen(tab)); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}

	// A touch further along the slider is meant for it.
	tab.Touch(x-100, y, func() {})
	tab.Await(`!location.search.includes(%q)`, want[0]+"&")
}

func TestADoubleClickRemovesOneRun(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&run=momentum&run=adam&at=3")
	tab.DoubleClick(`[data-run="1"] [data-action="remove-run"]`)
	if values := linkValues(readScreen(tab).Address); values["1.method"] != "momentum" || values["2.method"] != "adam" {
		t.Errorf("the runs are %v", values)
	}
}

func TestADoubleClickOnTheLastRemoveButtonOpensNoTab(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&run=cg")
	tab.Run(`addEventListener("click", (e) => e.target.closest("a") && (window.opened = !e.defaultPrevented, e.preventDefault()))`)
	x, y := tab.Centre(`[data-run="1"] [data-action="remove-run"]`)
	tab.Do(chromedp.MouseClickXY(x, y))
	tab.Await(`document.querySelectorAll(".run").length === 1`)
	tab.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	tab.Await(`window.opened === false`)
}
