package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

// readoutIsTrue checks the readout against C = x² + 3y.
const readoutIsTrue = `((line) => {
	const [x, y, cost, dx, dy] = line.hidden ? [] : line.innerText.replaceAll("−", "-").match(/-?[\d.]+/g).map(Number);
	return x > 0.5 && Math.abs(cost - (x * x + 3 * y)) < 0.01 && Math.abs(dx - 2 * x) < 0.01 && dy === 3;
})(document.querySelector("[data-point]"))`

func TestThePointerAndALongPressReadTheCost(t *testing.T) {
	t.Parallel()
	link := harness.Serve(t).URL + "/?f=x^2%2B3y&domain=-2,2,-2,2&run=gd&at=0"
	tab := harness.Open(t, harness.Projector, link)
	x, y := tab.Centre("#plot")
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+120, y+50))
	tab.Await(readoutIsTrue)
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 5, 5))
	tab.Await(`document.querySelector("[data-point]").hidden`)

	phone := harness.Open(t, harness.Phone, link)
	x, y = phone.Centre("#plot")
	phone.Touch(x+90, y+50, func() { phone.Await(readoutIsTrue) })
	phone.Await(readoutIsTrue)
	phone.Touch(x+90, y+50, func() { phone.Await(`document.querySelector("[data-point]").hidden`) })
}

func TestOnlyAFirstVisitIsWelcomed(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL)
	tab.Click("[data-welcome] a")
	tab.Await(`document.querySelector(".gallery")`)
	tab = harness.Open(t, harness.Projector, harness.Eval[string](tab, "location.origin"))
	tab.Centre("[data-welcome]")
	tab.Click("#plot")
	tab.Await(`!document.querySelector("[data-welcome]")`)
	tab.Visit(harness.Eval[string](tab, "location.origin"))
	tab.Await(`!document.querySelector("[data-welcome]")`)
}

func TestALessonsSliderIsInViewWithItsPlotOnAPhone(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/lessons/momentum/2")
	for _, size := range []harness.Screen{harness.Phone, {Width: harness.Phone.Height, Height: harness.Phone.Width}} {
		tab.Do(chromedp.EmulateViewport(size.Width, size.Height, chromedp.EmulateMobile, chromedp.EmulateTouch))
		tab.Await(`innerWidth === %d && ["#plot", "#controls [type=range]"].map((s) => document.querySelector(s)).every((e) => {
			const { x, y, width, height } = e.getBoundingClientRect();
			return e.contains(document.elementFromPoint(x + width / 2, y + height / 2));
		})`, size.Width)
	}
}

func TestARunsLabelAndOwnStartAreTypedAndDraggedAndOutlastItsMethod(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=gd&run=cg&at=3")
	tab.Click(`[data-more="1."]`)
	tab.Type(`[data-label="1"]`, "Case+1: 1e+3\r")
	tab.AwaitText(".own-label", "Case+1: 1e+3")
	tab.Type(`[data-number="1.start.x"]`, "-2\r")
	tab.Await(`location.search.includes("start.x:-2,")`)
	tab.DragBy(`[data-own-start="1"]`, 0, -100)
	tab.Await(`/&start=-0.5,-0.5&.*start.x:-[12][\d.]*,start.y:1\./.test(location.search)`)
	tab.Screenshot("own-start")
	tab.Choose(`[data-method="1"]`, "pso")
	tab.Await(`/run=pso,[^&]*label:Case/.test(location.search)`)
	tab.Choose(`[data-method="1"]`, "newton")
	tab.Await(`/run=newton,[^&]*start.x:-[12][^&]*label:Case/.test(location.search)`)
	tab.AwaitValue(`[data-label="1"]`, "Case+1: 1e+3")
	tab.Press("share-start")
	tab.Await(`!location.search.includes("start.x") && document.querySelector("[data-own-start]").hidden`)
}

func TestALongTrailIsTheSameWhenThePlayheadComesBackToIt(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=gd,noise:30&steps=4000&at=1200")
	tab.Await(`"settled" in document.documentElement.dataset`)
	changed := harness.Eval[[]int](tab, `(async () => {
		const canvas = document.querySelectorAll("#plot canvas")[1], scrubber = document.querySelector("[data-scrubber]");
		const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
		const first = pixels(), changed = [];
		for (const step of [4000, 2000, 1200]) {
			scrubber.valueAsNumber = step;
			scrubber.dispatchEvent(new Event("input"));
			await new Promise(requestAnimationFrame);
			changed.push(pixels().filter((value, i) => i %% 4 === 3 && Math.abs(value - first[i]) > 128).length);
		}
		return changed;
	})()`)
	if changed[0] <= changed[1] || changed[1] < 100 || changed[2] > 0 {
		t.Errorf("at steps 4000, 2000 and 1200, so many pixels differ from step 1200: %v", changed)
	}
}

func TestThePictureAfterADragIsThePictureOfItsLink(t *testing.T) {
	t.Parallel()
	url := harness.Serve(t).URL
	for _, link := range []string{"surface=rastrigin&run=anneal&at=40", "surface=himmelblau&run=momentum&run=ga&at=5"} {
		tab := harness.Open(t, harness.Projector, url+"/?"+link)
		before := settle(tab, "run=")
		tab.DragBy(`[data-run="1"] [type=range]`, -30, 0)
		tab.Await("location.search.slice(1) !== %q", before)
		tab.Await(isComplete)
		dragged := picture(tab)
		tab.Reload()
		tab.Await(isComplete)
		if picture(tab) != dragged {
			t.Errorf("%s: the pictures differ", link)
		}
	}
}

// In mid-drag the marks are drawn on the trails' canvas, and none of them may stay there.
func TestAHeadLeavesNoInkWhileASliderIsHeld(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=gd,noise:30&steps=4000&at=1&panel=table")
	settle(tab, "run=gd")
	tab.Await(isComplete)
	tab.Run(`window.setTimeout = () => 0`) // the drag never pauses
	x, y := tab.Centre(`[data-run="1"] [type=range]`)
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	tab.Await(`document.querySelector("#panel-table.stale")`) // a draft has come
	after := func(steps ...int) string {
		for _, step := range steps {
			tab.Run(`((e) => (e.valueAsNumber = %d, e.dispatchEvent(new Event("input"))))(document.querySelector("[data-scrubber]"))`, step)
			tab.Frames()
		}
		return harness.Eval[string](tab, `document.querySelectorAll("#plot canvas")[1].toDataURL()`)
	}
	if after(1000, 2000, 3000) != after(4000, 3000) {
		t.Error("step 3000 depends on the way there")
	}
}

// A swarm has no trail, so after a drag the trails' canvas is cleared and no more.
func TestADragLeavesNoOldSwarmWithAGraphicsCard(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewAcceleratedTab(t, harness.Projector)
	tab.Visit(server.URL + "/?surface=ackley&run=pso&at=6")
	for drag := range 3 {
		before := settle(tab, "run=pso")
		tab.DragBy(`[data-run="1"] [type=range]`, float64(-20*(drag+1)), 0)
		tab.Await("location.search.slice(1) !== %q && "+isComplete, before)
		tab.Frames()
		if !harness.Eval[bool](tab, `((canvas) => canvas.toDataURL() === canvas.cloneNode().toDataURL())(document.querySelectorAll("#plot canvas")[1])`) {
			t.Errorf("drag %d left ink", drag+1)
		}
	}
}
