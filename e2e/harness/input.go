package harness

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Run evaluates a JavaScript expression for its effect.
func (tab *Tab) Run(expression string, args ...any) {
	tab.t.Helper()
	Eval[bool](tab, "(("+expression+"), true)", args...)
}

// Centre scrolls an element into sight, once it is there, and returns its middle.
func (tab *Tab) Centre(selector string) (x, y float64) {
	tab.t.Helper()
	tab.Await(`document.querySelector(%q)?.checkVisibility({ visibilityProperty: true })`, selector)
	at := Eval[[2]float64](tab, `((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector)
	return at[0], at[1]
}

// dropIfMoved keeps the next click from the page if its element has left the spot by then.
const dropIfMoved = `window.clickDropped = false, addEventListener("pointerdown", (press) => {
	const box = document.querySelector(%q)?.getBoundingClientRect();
	if (box && box.left <= press.x && press.x <= box.right && box.top <= press.y && press.y <= box.bottom) return;
	window.clickDropped = true;
	const drop = (event) => (event.preventDefault(), event.stopImmediatePropagation());
	press.stopImmediatePropagation();
	for (const type of ["mousedown", "pointerup", "mouseup", "click"]) addEventListener(type, drop, { capture: true, once: true });
}, { capture: true, once: true })`

// aim clicks on the middle of an element, and says where. Like a person, it aims again if the element moves first.
func (tab *Tab) aim(selector string) (x, y float64) {
	tab.t.Helper()
	for range 10 {
		x, y = tab.Centre(selector)
		tab.Run(dropIfMoved, selector)
		tab.Do(chromedp.MouseClickXY(x, y))
		// A click that leaves the page gives an error here, and it was not dropped.
		if dropped, _ := evaluate[bool](tab, "window.clickDropped === true"); !dropped {
			return x, y
		}
	}
	tab.t.Fatalf("%s never holds still", selector)
	return x, y
}

// Click presses the mouse on the middle of an element, and so on whatever covers it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.aim(selector)
}

// Press clicks the button with that data-action.
func (tab *Tab) Press(action string) {
	tab.t.Helper()
	tab.Click(`[data-action="` + action + `"]`)
}

// Type replaces the text of a box, key by key.
func (tab *Tab) Type(selector, keys string) {
	tab.t.Helper()
	tab.Centre(selector)
	Eval[bool](tab, `((e) => (e.focus(), e.select(), true))(document.querySelector(%q))`, selector)
	tab.Do(chromedp.KeyEvent(keys))
}

// Paste replaces the text of a box all at once.
func (tab *Tab) Paste(selector, text string) {
	tab.t.Helper()
	tab.Type(selector, "")
	if _, err := chromedp.Call(tab.Context, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		tab.t.Fatal(err)
	}
}

// Choose picks an option of a menu.
func (tab *Tab) Choose(selector, value string) {
	tab.t.Helper()
	tab.Centre(selector)
	Eval[bool](tab, `((e) => (e.value = %q, e.dispatchEvent(new Event("change", { bubbles: true }))))(document.querySelector(%q))`, value, selector)
}

// Keys presses keys wherever the focus is.
func (tab *Tab) Keys(keys string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys))
}

// Value returns the text of a box, or the choice of a menu.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, `document.querySelector(%q).value`, selector)
}

// AwaitValue waits until a box or a menu holds a value.
func (tab *Tab) AwaitValue(selector, value string) {
	tab.t.Helper()
	tab.Await(`document.querySelector(%q)?.value === %q`, selector, value)
}

// Frames waits until the page has drawn what was last done to it.
func (tab *Tab) Frames() {
	tab.t.Helper()
	Eval[bool](tab, `(async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); return true; })()`)
}

// DoubleClick clicks twice on one spot, and lets the page change in between.
func (tab *Tab) DoubleClick(selector string) {
	tab.t.Helper()
	x, y := tab.aim(selector)
	tab.Frames()
	tab.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// DragBy presses the middle of an element, moves by so many pixels, and lets go.
func (tab *Tab) DragBy(selector string, dx, dy float64) {
	tab.t.Helper()
	const moves = 5
	x, y := tab.Centre(selector)
	held := []chromedp.MouseOption{chromedp.ButtonLeft, func(p *input.DispatchMouseEventParams) { p.Buttons = 1 }}
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for i := 1.0; i <= moves; i++ {
		tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+dx*i/moves, y+dy*i/moves, held...))
	}
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+dx, y+dy, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Reload loads the page again, and waits for its first picture.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Run(`window.beforeReload = true, location.reload()`)
	tab.Await(`!window.beforeReload && document.querySelector("#plot[data-painted]")`)
}

// Back presses the browser's Back button. It does not wait.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.Run(`setTimeout(() => history.back())`)
}

// SetScale gives the screen so many device pixels for each CSS pixel.
func (tab *Tab) SetScale(screen Screen, scale float64) {
	tab.t.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(scale)}
	if screen == Phone {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(chromedp.EmulateViewport(screen.Width, screen.Height, options...))
}

// BeforeEachPage runs a script in every page that the tab loads, before the page's own.
func (tab *Tab) BeforeEachPage(script string) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}); err != nil {
		tab.t.Fatal(err)
	}
}

// Touch rests a finger on a point for as long as a function runs.
func (tab *Tab) Touch(x, y float64, meanwhile func()) {
	tab.t.Helper()
	send := func(kind input.DispatchTouchEventType, points []*input.TouchPoint) {
		if _, err := chromedp.Call(tab.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			tab.t.Fatal(err)
		}
	}
	send("touchStart", []*input.TouchPoint{{X: x, Y: y}})
	meanwhile()
	send("touchEnd", []*input.TouchPoint{})
}
