package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
)

// settle waits until every step has arrived, and the address is canonical and holds the text.
func settle(tab *harness.Tab, text string) string {
	tab.Await(`"settled" in document.documentElement.dataset && location.search.startsWith("?v=1&") && location.search.includes(%q)`, text)
	return harness.Eval[string](tab, "location.search.slice(1)")
}

func awaitStep(tab *harness.Tab, step int) {
	tab.Await(`parseInt(document.querySelector("[data-counter]").textContent) === %d`, step)
}

// picture is the plot's pixels, once they have stopped changing.
func picture(tab *harness.Tab) string {
	return harness.Eval[string](tab, `(async () => {
		const now = () => [...document.querySelectorAll("#plot canvas")].map((c) => c.toDataURL()).join();
		for (let before; before !== now(); await new Promise((done) => setTimeout(done, 700))) before = now();
		return now();
	})()`)
}

func TestTheFirstVisitNeedsNoClickAndNoOtherHost(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	for _, screen := range []harness.Screen{harness.Projector, harness.Phone} {
		tab := harness.Open(t, screen, server.URL)
		tab.Await(`parseInt(document.querySelector("[data-counter]").textContent) > 2`)
		if link := settle(tab, "run=cg"); enginetest.Parse(t, link).Core() != enginetest.Parse(t, "").Core() {
			t.Errorf("the address is %s", link)
		}
		tab.Screenshot(fmt.Sprint("first-visit-", screen.Width))
		for _, part := range []string{"#plot", `[data-slider="1.eta"]`, "#playback"} {
			if !harness.Eval[bool](tab, `document.querySelector(%q).getBoundingClientRect().bottom <= innerHeight && document.documentElement.scrollWidth <= innerWidth`, part) {
				t.Errorf("at %v, %s needs scrolling", screen, part)
			}
		}
		if screen == harness.Phone {
			tab.Click(`[data-tab="chart"]`)
		}
		tab.Await(`document.querySelector('[data-chart="convergence"] canvas') && document.querySelector(".katex")`)
		for _, address := range harness.Eval[[]string](tab, `performance.getEntriesByType("resource").map((r) => r.name)`) {
			if !strings.HasPrefix(address, server.URL) {
				t.Errorf("the page asked for %s", address)
			}
		}
	}
}

func TestAGestureIsOneStepOfHistoryAndItsLinkGivesTheSamePicture(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?at=5")
	first := settle(tab, "eta:0.18")
	before := picture(tab)

	x, y := tab.Centre(`[data-slider="1.eta"]`)
	held := []chromedp.MouseOption{chromedp.ButtonLeft, func(p *input.DispatchMouseEventParams) { p.Buttons = 1 }}
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for dx := range 10 {
		tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+3*float64(dx), y, held...))
	}
	if picture(tab) == before {
		t.Error("the path does not follow the drag")
	}
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+40, y, held...),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+40, y, chromedp.ButtonLeft))
	second := settle(tab, "eta:"+harness.Eval[string](tab, `document.querySelector('[data-number="1.eta"]').value`)+"&")

	x, y = tab.Centre("#plot button")
	tab.Do(chromedp.DragAndDropXY(x, y, x+80, y-90, 8))
	tab.Await(`!location.search.includes("start=-4,1")`)
	third := settle(tab, "")
	if other := harness.Open(t, harness.Projector, server.URL+"/?"+third); picture(other) != picture(tab) {
		t.Errorf("%s gives another picture in another browser", third)
	}

	for _, move := range []struct{ call, want string }{{"back", second}, {"back", first}, {"forward", second}} {
		harness.Eval[bool](tab, "(history.%s(), true)", move.call)
		settle(tab, move.want)
		tab.Await(`location.search.includes("eta:" + document.querySelector('[data-number="1.eta"]').value + "&")`)
	}
}

func TestKeysAndTheClickerMoveThePlayheadAndTheStart(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?steps=20&at=0")
	for _, press := range []struct {
		key  string
		step int
	}{{kb.PageDown, 1}, {kb.ArrowRight, 2}, {kb.PageUp, 1}, {kb.End, 20}, {kb.ArrowLeft, 19}, {kb.Home, 0}, {" ", 20}} {
		tab.Do(chromedp.KeyEvent(press.key))
		awaitStep(tab, press.step)
	}
	tab.AwaitText(`[data-verdict="budget"]`, "steps ran out")
	tab.Do(chromedp.Focus(chromedp.CSS("#plot button")), chromedp.KeyEvent(kb.ArrowRight))
	settle(tab, "start=-3.")
}

func TestAFingerDragsTheStart(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/?at=3")
	x, y := tab.Centre("#plot button")
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove", "touchEnd"} {
		points := []*input.TouchPoint{{X: x + 40*float64(i), Y: y}}
		if kind == "touchEnd" {
			points = points[:0]
		}
		if _, err := chromedp.Call(tab.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			t.Fatal(err)
		}
	}
	settle(tab, "start=-1.")
}

func TestBadInputNamesItsCauseAndLosesNothing(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?run=bfsg")
	tab.AwaitText("[data-notice]", "Did you mean “bfgs”")

	tab.Visit(server.URL + "/?f=x^2+3y^2&run=gd,eta:0.1&at=4&utm_source=mail")
	tab.AwaitText("[data-notice]", "utm_source")
	tab.Type(`[data-number="1.eta"]`, "０,２５"+kb.Enter)
	good := settle(tab, "eta:0.25")
	tab.Type(`[data-number="1.eta"]`, "-1"+kb.Enter)
	tab.AwaitText(`[data-problem="1.eta"]`, "Type a number that is at least 0.")
	tab.Type("[data-formula]", "(")
	tab.Await(`document.querySelector("[data-formula-error]").textContent`)
	tab.Await(`document.querySelector('[data-number="1.eta"]').value === "-1"`)
	if link := settle(tab, ""); link != good {
		t.Errorf("%s became %s", good, link)
	}

	tab.Type("[data-formula]", "x^2 + by^2")
	settle(tab, "let=b:1")
	tab.Centre(`[data-slider="b"]`)
	tab.Choose(`[data-method="1"]`, "em")
	tab.Press("offer")
	settle(tab, "surface=mixture")
}

func TestThePageReconnectsAndLosesNothing(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?surface=himmelblau&run=gd,eta:0.01")
	tab.Forgive(outage...)
	settle(tab, "")
	server.Kill()
	tab.Type(`[data-number="1.eta"]`, "0.5"+kb.Enter)
	server.Start()
	settle(tab, "eta:0.5")
	tab.Centre(`[data-verdict="diverged"]`)
}

func TestWhatLoadsLateHealsAfterAnOutage(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?at=2&panel=none")
	tab.Forgive(outage...)
	settle(tab, "")
	server.Kill()
	tab.Centre(`[data-notice="offline"]`)
	// As if the loss had not been noticed yet, so that the load is tried, and fails.
	harness.Eval[bool](tab, `document.documentElement.toggleAttribute("data-offline", false)`)
	tab.Press("fold-panel")
	settle(tab, "panel=chart")
	server.Start()
	tab.Await(`document.querySelector('[data-chart="convergence"] canvas')`)
	awaitStep(tab, 2)
}

func TestCoordinatesKeepTheirNames(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for link, name := range map[string]string{"surface=camel": "y", "surface=neuron": "w₂", "f=theta1^2+3theta2^2": "θ₂"} {
		tab.Visit(server.URL + "/?panel=table&run=gd&at=1&" + link)
		tab.AwaitText("#panel-table th", "∂C/∂"+name)
		tab.Await(`document.querySelector('[data-number="start.2"]').ariaLabel === %q`, "Start, "+name)
	}
}

func TestARaceOfManyShowsTheSlidersOfTheRunInFocus(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?at=2&run=gd&run=momentum&run=adam&run=gd,eta:0.123456789")
	const shown = `[...document.querySelectorAll('[data-slider$=".eta"]')].filter((e) => e.checkVisibility()).map((e) => e.dataset.slider).join()`
	tab.Await(shown + ` === "1.eta"`)
	tab.Click(`[data-run="4"] .outcome`)
	tab.Await(shown + ` === "4.eta"`)
	const box = `[data-number="4.eta"]`
	tab.Await(`document.querySelector(%q).value === "≈0.123457"`, box)
	tab.Click(box)
	tab.Await(`document.querySelector(%q).value === "0.123456789"`, box)
}

func TestTheThemeGoesFromPageToPage(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?at=1")
	tab.Press("display")
	tab.Click(`[data-switch="theme"]`)
	settle(tab, "theme=dark")
	tab.Click(".site-header nav a")
	tab.Await(`/^\/lessons\/?$/.test(location.pathname) && document.documentElement.dataset.theme === "dark"`)
}

func TestCopyLinkWorksWithoutTheClipboardAPI(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?at=2&lang=es")
	link := strings.TrimSuffix(settle(tab, "at=2"), "&lang=es")
	harness.Eval[bool](tab, `(Object.defineProperty(navigator, "clipboard", { value: undefined }),
		addEventListener("copy", (event) => (window.copied = event.target.value)), true)`)
	tab.Press("copy-link")
	tab.Await(`window.copied === %q`, server.URL+"/?"+link+"&panel=chart")
}

func TestTheDataPanelFollowsTheStart(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=neuron&run=sgd&at=0")
	const panel = `document.querySelector('[data-view="data"] canvas')`
	tab.Await(panel + "?.height > 0")
	picture(tab)
	before := harness.Eval[string](tab, panel+".toDataURL()")
	x, y := tab.Centre("#plot button")
	tab.Do(chromedp.DragAndDropXY(x, y, x+60, y+60, 5))
	tab.Await(panel+".toDataURL() !== %q", before)
	for _, words := range []string{"training", "validation"} {
		tab.AwaitText(`[data-view="data"]`, words)
	}
}

func TestLongAndLargeRunsPlayAndScrub(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for link, last := range map[string]int{"steps=100000&run=anneal": 100000, "steps=100&run=ga,pop:1000": 100} {
		tab.Visit(server.URL + "/?surface=rastrigin&panel=why&" + link)
		tab.Await(`parseInt(document.querySelector("[data-counter]").textContent) > 3`)
		settle(tab, "")
		tab.Click("[data-scrubber]")
		settle(tab, "at=")
		sentence := harness.Eval[string](tab, `document.querySelector("[data-sentence]").textContent`)
		harness.Eval[bool](tab, "(document.activeElement.blur(), true)")
		tab.Do(chromedp.KeyEvent(kb.End))
		tab.AwaitText(`[data-verdict="budget"]`, "")
		tab.Await(`document.querySelector("[data-sentence]").textContent !== %q`, sentence)
		tab.Await(`document.querySelector("[data-counter]").textContent.replace(/\D/g, "") === "%d%[1]d"`, last)
	}
}

func TestEveryStepsEquationsAreTypeset(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for _, m := range methods.Methods() {
		tab.Visit(server.URL + "/?panel=why&at=2&" + methods.Home(m) + "&run=" + m.ID)
		tab.Await(`document.querySelector("#panel-why .katex")`)
		if broken := harness.Eval[string](tab, `document.querySelector(".katex-error")?.title ?? ""`); broken != "" {
			t.Errorf("%s: %s", m.ID, broken)
		}
	}
}

func TestTheEmbedWorksInsideAnotherSite(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><iframe width="800" height="520" src="%s/embed?sliders=1.eta"></iframe>`, server.URL)
	}))
	defer other.Close()
	tab := harness.NewTab(t, harness.Projector)
	tab.Do(chromedp.Navigate(other.URL))
	frames, err := chromedp.Run(tab.Context, chromedp.Nodes(chromedp.CSS("iframe")))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{"#plot[data-painted]", `[data-slider="1.eta"]`} {
		tab.Do(chromedp.WaitVisible(chromedp.CSS(part), chromedp.FromNode(frames[0])))
	}
	tab.Screenshot("embed")
}
