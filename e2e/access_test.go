package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

// audit reports the page's violations of WCAG 2.2 AA, as axe-core finds them.
func audit(t *testing.T, tab *harness.Tab, name string) {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(harness.Root, "web", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	harness.Eval[bool](tab, "%s; true", axe)
	violations := harness.Eval[[]string](tab, `axe.run({ preload: false, runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] }).then(
		({ violations }) => violations.flatMap((v) => v.nodes.map((n) => v.id + " at " + n.target + ": " + n.failureSummary)))`)
	for _, violation := range violations {
		t.Errorf("%s: %s", name, violation)
	}
}

func TestNoPageViolatesWCAG(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	for _, look := range []struct {
		screen harness.Screen
		theme  string
	}{{harness.Projector, "light"}, {harness.Projector, "dark"}, {harness.Phone, "light"}} {
		tab := harness.NewTab(t, look.screen)
		for path, ready := range map[string]string{
			"/?at=999&panel=chart":                                "[data-chart] canvas",
			"/?run=bfgs&at=1&panel=why":                           "#panel-why .katex",
			"/?f=ax^2%2By^2&let=a:2&at=3&panel=table&utm=1":       "#panel-table td",
			"/?surface=rastrigin&run=ga&at=2&phase=3&panel=views": "[data-view] canvas",
			"/?surface=himmelblau&run=newton&at=1&map=basins":     "#panel-map *",
			"/?surface=regression&run=lms&at=9&utm=1":             "[data-notice]",
			"/?at=3&camera=-25,38,5":                              "#plot[data-three]",
			"/lessons?":                                           ".gallery",
			"/lessons/step-size?":                                 "#plot[data-painted]",
			"/reference?":                                         ".katex",
			"/?at=99&run=gd&run=cg&run=newton&run=bold":           ".folded",
			"/?at=3&present=1":                                    "#plot[data-painted]",
			"/embed?at=3&sliders=eta":                             "#plot[data-painted]",
		} {
			tab.Do(chromedp.Navigate(server.URL + path + "&theme=" + look.theme))
			tab.Await(`document.querySelector(%q)`, ready)
			audit(t, tab, path+" "+look.theme)
		}
		tab.Visit(server.URL + "/?at=1&theme=" + look.theme)
		var code string
		for _, dialog := range []string{"share", "start-class"} {
			tab.Press(dialog)
			tab.Centre("dialog")
			audit(t, tab, dialog+" "+look.theme)
			code = harness.Eval[string](tab, `document.querySelector("[data-class-code]")?.dataset.classCode ?? ""`)
			tab.Press("close")
		}
		tab.Press("challenge")
		audit(t, tab, "challenge form "+look.theme)
		tab.Press("open-challenge")
		student := harness.Open(t, look.screen, server.URL+"/r/"+code+"?theme="+look.theme)
		enter(student, "cg", "name")
		student.Centre(".board")
		audit(t, student, "student "+look.theme)
		tab.Centre(".board li")
		audit(t, tab, "leaderboard "+look.theme)
	}
}

func TestReducedMotionOpensAtRest(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t) // before the tab, so that it outlasts it
	tab := harness.NewTab(t, harness.Projector)
	still := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}}
	if _, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, still); err != nil {
		t.Fatal(err)
	}
	tab.Visit(server.URL + "/?steps=40")
	if harness.Eval[bool](tab, `"playing" in document.documentElement.dataset`) {
		t.Error("the page plays by itself")
	}
	awaitStep(tab, 40)
	tab.AwaitText("#announcer", "Converged")
}
