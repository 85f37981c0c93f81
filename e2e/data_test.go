package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

const dataCanvas = `[data-view="data"] canvas`

func pasteData(tab *harness.Tab, text string) {
	tab.Centre(`[data-table="data"]`)
	tab.Run(`((e) => (e.value = %q, e.dispatchEvent(new Event("input"))))(document.querySelector('[data-table="data"]'))`, text)
}

func awaitRows(tab *harness.Tab, test string) {
	tab.Await(`"settled" in document.documentElement.dataset && ((rows) => %s)(location.href.match(/data=([^&]*)/)?.[1].split(";").map((row) => row.split(",").map(Number)) ?? [])`, test)
}

// touchPath puts a finger down at the first place, moves it through the others, and lifts it.
func touchPath(t *testing.T, tab *harness.Tab, places ...[2]float64) {
	t.Helper()
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		if _, err := chromedp.Call(tab.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}); err != nil {
			t.Fatal(err)
		}
	}
	kind := input.DispatchTouchEventTypeTouchStart
	for _, at := range places {
		send(kind, &input.TouchPoint{X: at[0], Y: at[1]})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	send(input.DispatchTouchEventTypeTouchEnd)
}

func TestDataIsEditedWithAMouseAndOutlastsOtherSurfaces(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=lm&run=gd")
	tab.Choose("[data-surface]", "data")
	awaitRows(tab, "rows.length === 10")
	tab.Centre(dataCanvas)
	tab.Screenshot("data-example")

	x, y := tab.Centre(dataCanvas)
	tab.Do(chromedp.MouseClickXY(x+90, y+10))
	awaitRows(tab, "rows.length === 11 && rows[10][1] > 2")
	tab.DragBy(".point-handle", 20, 150)
	awaitRows(tab, "rows.length === 11 && rows[10][1] < 1")
	tab.Screenshot("data-outlier")
	tab.Choose(`[data-choice="loss"]`, "huber")
	tab.Await(`/loss=huber&delta=0\.\d/.test(location.href)`)
	tab.Screenshot("data-huber")
	tab.Press("remove-point")
	awaitRows(tab, "rows.length === 10")
	tab.Back()
	awaitRows(tab, "rows.length === 11")

	// Another surface takes the data out of the link, and loses none of it.
	tab.Choose("[data-surface]", "rosenbrock")
	awaitRows(tab, "rows.length === 0")
	tab.Reload()
	tab.Choose("[data-surface]", "data")
	awaitRows(tab, `rows.length === 11 && location.href.includes("loss=huber")`)

	tab.Run(`((files) => (files.items.add(new File(["t,n\n2001,3\n2002,5\n2003,9\n2004,16"], "a.csv")),
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: files, bubbles: true, cancelable: true }))))(new DataTransfer())`)
	tab.AwaitText(".paste .result", "Rows read: 4")
	tab.Press("use-data")
	awaitRows(tab, "rows.length === 4")
	tab.Choose(`[data-choice="standardise"]`, "1")
	tab.Choose(`[data-choice="model"]`, "a*exp(b*x)")
	awaitRows(tab, `/exp.*standardise=1&columns=t,n/.test(location.href)`)
	tab.AwaitText("#controls", "Converged")
	tab.Screenshot("data-standardised")
}

func TestAPointIsDraggedWithAFinger(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?data=1,0;2,0;3,1;4,0;5,1;6,1&loss=logistic&panel=views")
	x, y := tab.Centre(dataCanvas)
	touchPath(t, tab, [2]float64{x - 60, y - 50})
	awaitRows(tab, "rows.length === 7 && rows[6][1] === 1")
	x, y = tab.Centre(".point-handle")
	touchPath(t, tab, [2]float64{x + 5, y + 5}, [2]float64{x + 5, y + 40}, [2]float64{x + 5, y + 110})
	awaitRows(tab, "rows.length === 7 && rows[6][1] === 0")
	tab.Screenshot("data-touch")
}

func TestAPastedTableIsFittedAndNothingIsCutSilently(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	var long strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&long, "%d,%.3f\n", i, float64(i)/7+float64(i%13)*9)
	}
	for name, screen := range map[string]harness.Screen{"projector": harness.Projector, "phone": harness.Phone} {
		tab := harness.Open(t, screen, server.URL+"/?data=1,1;2,3;3,4&model=a%2Bb*ln(x)")
		tab.Press("paste-data")
		pasteData(tab, "Decay\n\nbatch;time;mass;note\n7;0;9,8;a\n7;100;6,1;b\n8;200;;lost\n8;300;2,2;c\n9;500;0,8;d\n9;700;0,3;e")
		tab.AwaitText(".paste .result", "Rows read: 6")
		tab.Reload()
		tab.Press("paste-data")
		tab.AwaitText(".paste .result", "Rows read: 6")
		tab.Choose(`[data-column="x"]`, "time")
		tab.Choose(`[data-column="y"]`, "mass")
		tab.AwaitText(".paste .result", "numbers: 1 (line 6)")
		tab.AwaitText(".paste .result", "no value at x = 0")
		tab.Screenshot("data-dialog-" + name)
		tab.Press("use-data")
		awaitRows(tab, "rows.length === 5 && rows[1][1] === 6.1")
		tab.AwaitText("[data-rows-note]", "numbers: 1 (line 6)")

		tab.Type("[data-model]", "a*exp(-x/b")
		tab.Centre(`[data-problem="surface.model"] mark`)
		tab.Keys(")\r")
		tab.Await(`/exp.*domain=[^,]*,[^,]*,[^,]*,\d{3}&/.test(location.href)`)
		tab.Screenshot("data-decay-" + name)

		tab.Press("paste-data")
		pasteData(tab, long.String())
		tab.AwaitText(`[data-action="use-data"]:enabled`, "Use a random sample of 1")
		tab.Screenshot("data-long-" + name)
		tab.Press("use-data")
		awaitRows(tab, "rows.length > 1000 && rows.at(-1)[0] > 2900")
		tab.AwaitText("[data-rows-note]", "A random sample of the 3")
	}
}
