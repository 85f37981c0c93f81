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
	x, y := tab.Centre(selector)
	tab.Do(chromedp.MouseClickXY(x, y))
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
