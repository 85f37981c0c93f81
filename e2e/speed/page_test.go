package speed

import (
	"bytes"
	"compress/gzip"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
)

const (
	plotly = "peers/node_modules/plotly.js-dist-min/plotly.min.js"
	frame  = 1e9 / 60
)

func read(b *testing.B, path string) string {
	text, err := os.ReadFile(path)
	check(b, err)
	return string(text)
}

// tabWithoutDebugger opens a tab whose network and elements no debugger listens to: that alone would slow every move.
func tabWithoutDebugger(b *testing.B) *harness.Tab {
	tab := harness.NewTab(b, harness.Projector)
	for _, stop := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		_, err := chromedp.Call(tab.Context, stop, cdp.Empty{})
		check(b, err)
	}
	return tab
}

// call runs a script that is one function.
func call[Result any](b *testing.B, tab *harness.Tab, script string, argument any) Result {
	return harness.Eval[Result](tab, "(%s)(%s)", strings.TrimRight(read(b, script), ";\n"), toJSON(b, argument))
}

func quantile(share float64, times []float64) float64 {
	return stat.Quantile(share, stat.Empirical, slices.Sorted(slices.Values(times)), nil)
}

// move is one move of a slider: the time to paint it, the slider's value and the step on show.
type move struct {
	Time  float64 `json:"time"`
	Value string  `json:"value"`
	Step  int     `json:"step"`
}

func slide(b *testing.B, tab *harness.Tab, moves int) []move {
	return call[[]move](b, tab, "page/slider.js", moves)
}

func timesOf(moves []move) (times []float64) {
	for _, move := range moves {
		times = append(times, move.Time)
	}
	return times
}

// slidingP95 is the time within which 19 moves in 20 are painted.
func slidingP95(b *testing.B, tab *harness.Tab) float64 {
	var times []float64
	for range 5 {
		times = append(times, timesOf(slide(b, tab, 40))...)
	}
	return quantile(0.95, times)
}

const focusConstant = `document.querySelector(".surface [data-slider]").focus()`

func constantSlider(b *testing.B, t *table) {
	tab := tabWithoutDebugger(b)
	openAtRest(tab, harness.Serve(b).URL, "f=a*sin(3x)cos(2y)%2B0.1(x^2%2By^2)&let=a:1&run=gd&at=300")
	tab.Run(focusConstant)
	t.limit("Slider of a typed formula’s constant, p95", frame, slidingP95(b, tab), duration)
}

// openAtRest opens a link, and waits for its formula and its panel, which come last. A phone shows neither at first.
func openAtRest(tab *harness.Tab, address, link string) {
	tab.Visit(address + "/?" + link)
	tab.Await(`"settled" in document.documentElement.dataset &&
		(innerWidth === %d || document.querySelector(".katex") && document.querySelector("#panels canvas"))`, harness.Phone.Width)
}

// slidingLink lacks only its step size.
const slidingLink = valley + "&steps=1000&run=gd,eta:"

func slider(b *testing.B, t *table) {
	compareSliders(b, t, harness.Serve(b).URL, "Slider moved to 1,000-step path painted, p50", 4)
}

func compareSliders(b *testing.B, t *table, address, work string, target float64) {
	const link, moves, side = slidingLink, 40, 100
	ours, theirs := tabWithoutDebugger(b), tabWithoutDebugger(b)
	openAtRest(ours, address, link+"0.002&at=1000")
	harness.Eval[bool](theirs, "%s;true", read(b, plotly))

	grid := sample(b, valley, side)
	contours := object{
		"x": floats.Span(make([]float64, side), grid.Box.Min.X, grid.Box.Max.X),
		"y": floats.Span(make([]float64, side), grid.Box.Min.Y, grid.Box.Max.Y),
		"z": slices.Collect(slices.Chunk(grid.Values, side)),
	}
	var times, overContours, alone []float64
	for range 5 {
		var paths []object
		for _, move := range slide(b, ours, moves) {
			steps := enginetest.Run(b, link+move.Value).Steps
			if move.Step != 1000 || len(steps) != 1001 {
				b.Fatalf("at η = %s the page shows step %d of %d", move.Value, move.Step, len(steps)-1)
			}
			var x, y []float64
			for _, step := range steps {
				x, y = append(x, step.W.X), append(y, step.W.Y)
			}
			times, paths = append(times, move.Time), append(paths, object{"x": x, "y": y})
		}
		overContours = append(overContours, call[[]float64](b, theirs, "page/plotly.js", object{"grid": contours, "paths": paths[:moves/2]})...)
		alone = append(alone, call[[]float64](b, theirs, "page/plotly.js", object{"paths": paths[:moves/2]})...)
	}
	t.compare(work, target, quantile(0.5, times), timing{"plotly.js", quantile(0.5, overContours)})
	t.compare("The same, with no contours on the peer’s plot", 0, quantile(0.5, times), timing{"plotly.js", quantile(0.5, alone)})
	t.limit("The same, p95", frame, quantile(0.95, times), duration)
}

func firstBytes(b *testing.B, t *table) {
	tab := tabWithoutDebugger(b)
	_, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: read(b, "page/bytes.js")})
	check(b, err)
	tab.Visit(harness.Serve(b).URL)
	tab.Await(`document.querySelector(".katex")`) // by which time all that was asked for earlier has arrived
	ours := harness.Eval[float64](tab, "bytesBeforePicture()")

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write([]byte(read(b, plotly)))
	check(b, err)
	check(b, packer.Close())
	const most = 100e3
	theirs := float64(packed.Len())
	t.row("Bytes before the first picture, gzipped", figure(ours/1e3, 4)+" kB", "plotly.js "+size(theirs), figure(theirs/ours, 2)+"×", "≤ "+size(most), yes(ours <= most))
}
