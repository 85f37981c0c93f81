package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

func box(name string) string { return fmt.Sprintf("[data-number=%q]", name) }

// copiedLink presses Copy link, and returns what goes to the clipboard.
func copiedLink(tab *harness.Tab) string {
	tab.Run(`window.copied = "", navigator.clipboard.writeText = async (text) => { window.copied = text; }`)
	tab.Press("copy-link")
	tab.Await(`window.copied`)
	return harness.Eval[string](tab, `window.copied`)
}

func TestAMistakeInAFormulaStaysAndItsFirstHalfDoesNotRun(t *testing.T) {
	t.Parallel()
	const typed = "x^2 + 2y^2 + 3sni(x) - 4xy"
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2%2B5y^2&at=3")
	for i, key := range typed { // slowly, so that each good beginning runs
		if i == 0 {
			tab.Type("[data-formula]", string(key))
		} else {
			tab.Keys(string(key))
		}
		tab.Frames()
	}
	tab.AwaitText("[data-formula-error]", "sin")
	tab.Click(`[data-more="experiment"]`)
	tab.Type(box("start.1"), "2"+kb.Enter)
	settle(tab, "start=2,")
	if link := copiedLink(tab); !strings.Contains(link, "f=x%5E2%2B5y%5E2&") {
		t.Errorf("Copy link gives %s", link)
	}
	tab.AwaitText(`[data-action="copy-link"]`, "without the mistake")
	tab.Screenshot("mistake")
	tab.Reload()
	tab.AwaitValue("[data-formula]", typed)
	tab.AwaitText("[data-formula-error]", "sin")
	tab.Click("[data-formula]")
	tab.Keys(kb.Escape)
	tab.AwaitValue("[data-formula]", "x^2+5y^2")
}

func TestValuesThatTheUserSetOutlastANewFormulaOrSurface(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2%2Bby^2&let=b:5&run=gd,eta:0.05&run=gd,eta:0.19&at=3")
	tab.Type("[data-formula]", "x^2 + by^2 "+kb.Enter)
	settle(tab, "by%5E2%20&let=b:5&")
	tab.Reload()
	tab.Choose("[data-surface]", "himmelblau")
	if values := linkValues(settle(tab, "himmelblau")); values["1.eta"] != "0.05" || values["2.eta"] != "0.19" {
		t.Errorf("the values are %v", values)
	}
	tab.Screenshot("kept-values")
	tab.Press("refit")
	tab.Await(`!/eta:0\.(05|19)\b/.test(location.search)`)
}

func TestASliderCanGoBackToATypedValue(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?f=x^2%2Bαy^2&let=α:1&at=3")
	tab.Type(box("α"), "100"+kb.Enter)
	settle(tab, ":100&")
	tab.DragBy(`[data-slider="α"]`, -20, 0)
	tab.Await(`!location.search.includes(":100&")`)
	tab.Keys(kb.End)
	settle(tab, "let=%CE%B1:100&")
}

func TestDefaultStepsFollowTheSearchsSizeOnThePageAndInALesson(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for _, c := range []struct{ path, setting, value, want string }{
		{"/lessons/grid/2", "1.n", "43", "steps:1849"},
		{"/?surface=himmelblau&run=multistart", "1.starts", "400", "steps:40400"},
	} {
		tab.Visit(server.URL + c.path)
		tab.Type(box(c.setting), c.value+kb.Enter)
		settle(tab, c.want)
	}
}

func TestEditsMadeWhileTheServerIsAwayAllApply(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?run=gd&run=cg&run=newton&at=3")
	tab.Forgive(outage...)
	settle(tab, "")
	tab.Click(`[data-more="experiment"]`)
	server.Kill()
	for _, typed := range [][2]string{{"start.1", "11"}, {"start.2", "2"}, {"seed", "-1"}, {"domain.1", "10"}, {"domain.2", "20"}} {
		tab.Type(box(typed[0]), typed[1]+kb.Enter)
	}
	tab.Choose(`[data-method="1"]`, "momentum")
	tab.AwaitValue(box("1.eta"), "") // the old method's value is not the new one's
	tab.Type(box("1.eta"), "0.02"+kb.Enter)
	tab.Click(`[data-run="2"] [data-action="remove-run"]`)
	tab.Choose(`[data-method="3"]`, "bfgs")
	tab.Await(`!document.querySelector('[data-run="3"] [data-slider]') && !document.querySelector('[data-run="3"] .outcome').checkVisibility()`)
	tab.Screenshot("offline-methods")
	server.Start()
	values := linkValues(settle(tab, "run=bfgs"))
	for name, want := range map[string]string{
		"start.1": "11", "start.2": "2", "domain.1": "10", "domain.2": "20", "1.method": "momentum", "1.eta": "0.02", "2.method": "bfgs", "3.method": "",
	} {
		if values[name] != want {
			t.Errorf("%s is %q, not %q", name, values[name], want)
		}
	}
	tab.AwaitValue(box("seed"), "-1")
	tab.AwaitText(`[data-problem="seed"]`, "whole number")
	tab.Screenshot("refused-seed")
}

func TestACopiedLinkGivesTheSamePictureOnAPhone(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?steps=20&at=0")
	tab.Keys(kb.End)
	awaitStep(tab, 20)
	phone := harness.Open(t, harness.Phone, copiedLink(tab))
	phone.Await(`document.querySelector('[data-chart="convergence"] canvas') && !("playing" in document.documentElement.dataset)`)
	settle(phone, "at=20&panel=chart")

	tab.Visit(server.URL + "/lessons/grid/1")
	awaitLesson(tab, "/lessons/grid/1")
	if link := copiedLink(tab); strings.TrimSuffix(link, "/") != server.URL+"/lessons/grid/1" {
		t.Errorf("a lesson's step is copied as %s", link)
	}
	tab.Click(".onward")
	tab.Type(box("1.n"), "9"+kb.Enter)
	settle(tab, "n:9")
	phone.Visit(copiedLink(tab))
	awaitLesson(phone, "/lessons/grid/2")
	phone.AwaitValue(box("1.n"), "9")
}

func TestBackLeavesTheThemeAndPresenterModeAlone(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?at=3&theme=dark&present=1")
	settle(tab, "")
	tab.Type(box("1.eta"), "0.1"+kb.Enter)
	settle(tab, "eta:0.1&")
	tab.Press("display")
	tab.Click(`[data-switch="theme"]`)
	tab.Click(`[data-switch="present"]`)
	tab.Await(`location.search.endsWith("at=3")`)
	tab.Back()
	tab.AwaitValue(box("1.eta"), "0.18")
	tab.Await(`/eta:0.18&.*at=3$/.test(location.search) && !document.documentElement.matches('[data-present], [data-theme="dark"]')`)
}

func TestANumberTypedInALessonStaysOutOfTheNextStep(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/lessons/step-size/2")
	awaitLesson(tab, "/lessons/step-size/2")
	tab.Type(box("1.eta"), "0.0123"+kb.PageDown)
	awaitLesson(tab, "/lessons/step-size/3")
	tab.Run(`document.activeElement.blur()`)
	tab.Frames()
	if link := copiedLink(tab); strings.Contains(link, "?") || tab.Value(box("1.eta")) == "0.0123" {
		t.Errorf("the step is %s, with η = %s", link, tab.Value(box("1.eta")))
	}
}

func TestAFollowedIndividualOutlastsThePointerAndThePhases(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=ga&at=2")
	tab.Type("[data-pick]", "7")
	tab.AwaitText(`[data-view="family"]`, "Individual 7 and")
	tab.DragBy(`[data-view="genes"] canvas`, 0, 400)
	tab.Frames()
	tab.AwaitText(`[data-view="family"]`, "Individual 7 and")
	tab.Click(`[data-phase="2"]`)
	tab.AwaitText(`[data-view="genes"]`, "Individual 7 ")
	tab.Screenshot("followed")
}

func TestTheKeyboardIsNeverTrapped(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&at=3")
	tab.Click(`[data-tab="why"]`)
	tab.Keys(kb.ArrowRight)
	settle(tab, "at=4&panel=why")

	tab.Press("display")
	tab.Keys(strings.Repeat(kb.Tab, 5))
	tab.Await(`!document.querySelector(".menu[open]")`)

	// Arrows pass the methods that the surface refuses.
	const menu = `[data-method="1"]`
	tab.Choose(menu, "anneal")
	settle(tab, "run=anneal")
	tab.Run(`document.querySelector(%q).focus()`, menu)
	toEM := harness.Eval[int](tab, `((m) => m.selectedIndex - [...m.options].findIndex((o) => o.value === "em"))(document.querySelector(%q))`, menu)
	tab.Keys(strings.Repeat(kb.ArrowUp, toEM))
	tab.AwaitText("[data-notice]", "em runs on")
	tab.Keys(kb.ArrowUp)
	settle(tab, "run=mm")
	// A refused choice that is left gives way to the method that runs, and its offer stays.
	tab.Keys(kb.ArrowDown)
	tab.AwaitText("[data-notice]", "em runs on")
	tab.Keys(kb.Tab)
	tab.AwaitValue(menu, "mm")
	tab.Centre(`[data-action="offer"]`)
}

func TestASliderMoveTakesAtMostFourRequestsAndAThemeNone(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Projector)
	for _, c := range [][2]string{{"at=5", "1.eta"}, {"at=5", "l2"}, {"at=5&panel=why", "1.eta"}, {"surface=himmelblau&run=ga&run=gd&at=5", "1.pm"}} {
		tab.Visit(server.URL + "/?" + c[0])
		tab.Await(`document.querySelector("[data-chart] canvas, #panel-why .katex")`)
		if sent := tab.RequestsOfSliderMove(c[1]); len(sent) > 4 || !strings.Contains(fmt.Sprint(sent), "run") {
			t.Errorf("%v takes %v", c, sent)
		}
		tab.Run(`document.querySelector('[data-switch="theme"]').click()`)
		if sent := tab.Requests(); len(sent) > 0 {
			t.Errorf("at %s, a change of theme takes %v", c[0], sent)
		}
	}
}

func TestALessonAndAClassStartWithSiteDataBlocked(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(`for (const kind of ["sessionStorage", "localStorage"])
		Object.defineProperty(window, kind, { get() { throw new DOMException("blocked", "SecurityError"); } });`)
	tab.Visit(harness.Serve(t).URL + "/lessons/grid/2")
	awaitLesson(tab, "/lessons/grid/2")
	tab.Press("start-class")
	tab.Centre(".invitation")
}
