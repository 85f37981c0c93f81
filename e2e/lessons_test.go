package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/engine/experiment"
	"zigzag/server/lessons"
	"zigzag/server/protocol"
)

const stepOnShow = ".step:not([hidden])"

// columnFits is true when a step's words, sliders and verdicts need no scrolling.
const columnFits = `((column) => column.scrollHeight <= column.clientHeight)(document.querySelector(".controls-column"))`

// awaitFormulas waits until all the page's TeX is set, and fails if KaTeX could not read any of it.
func awaitFormulas(t *testing.T, tab *harness.Tab) {
	t.Helper()
	tab.Await(`!document.querySelector(".tex:not(.set)")`)
	// KaTeX colours a command that it does not know, and calls anything worse an error.
	if wrong := harness.Eval[string](tab, `document.querySelector(".katex-error, .katex [mathcolor='#cc0000']")?.textContent ?? ""`); wrong != "" {
		t.Errorf("%s cannot set %q", harness.Eval[string](tab, "location.href"), wrong)
	}
}

// awaitLesson waits until a lesson's page takes the clicker.
func awaitLesson(tab *harness.Tab, path string) {
	tab.Await(`location.pathname.replace(/\/$/, "") === %q && document.querySelector(".steps[aria-live]") && "settled" in document.documentElement.dataset`, path)
}

func click(tab *harness.Tab, key string) { tab.Do(chromedp.KeyEvent(key)) }

// skipToEnd saves the ten seconds for which an answered question plays.
func skipToEnd(tab *harness.Tab) {
	tab.Run(`document.querySelector("[data-scrubber]").dispatchEvent(new KeyboardEvent("keydown", { key: "End", bubbles: true }))`)
}

func TestAClickerGoesThroughEveryStepOfEveryLesson(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/lessons/minima?lang=es&theme=dark")
	for _, lesson := range lessons.BuiltIn() {
		for i, step := range lesson.Steps {
			path := fmt.Sprintf("/lessons/%s/%d", lesson.Slug, i+1)
			awaitLesson(tab, path)
			e, err := experiment.Parse(step.Link)
			if err != nil {
				t.Fatal(err)
			}
			tab.Await(`document.querySelector(".full-page").search.startsWith(%q) && "settled" in document.documentElement.dataset`, "?"+e.Core())
			tab.AwaitText(stepOnShow+" h3", lesson.In("es").Steps[i].Heading.Plain)
			awaitFormulas(t, tab)
			tab.Await(`"predicting" in document.documentElement.dataset === %t && document.documentElement.dataset.theme === "dark"`, step.Predict)
			if notice := harness.Eval[string](tab, `document.querySelector("[data-notice]")?.textContent ?? ""`); notice != "" {
				t.Errorf("%s: %s", path, notice)
			}
			if q := step.Question; q != nil && q.Kind != protocol.GoalQuestion {
				click(tab, kb.PageDown)
				skipToEnd(tab)
				tab.Centre(stepOnShow + ` [data-action="answer-again"]`)
				tab.Await(columnFits)
			}
			for range step.Advance + 1 {
				click(tab, kb.PageDown)
			}
		}
	}
	tab.Await(`location.pathname + location.search === "/lessons?theme=dark&lang=es"`)
}

func TestTheFullestQuestionFitsAProjectorOnceAnswered(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	for _, language := range experiment.Languages {
		tab := harness.Open(t, harness.Projector, server.URL+"/lessons/race/1?lang="+language)
		awaitLesson(tab, "/lessons/race/1")
		tab.Click(`[data-choice="1"]`)
		tab.Await(`"playing" in document.documentElement.dataset`)
		skipToEnd(tab)
		tab.Await(`document.querySelector(".why-text:not([hidden])") && document.querySelectorAll(".outcome.ended").length === 4`)
		tab.Await(columnFits)
	}
}

func TestALessonKeepsItsSecretItsPlaceAndItsSliders(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/lessons/grid")
	awaitLesson(tab, "/lessons/grid/1")
	const told = `[".outcome", "[data-counter]", "[role=tabpanel]:not([hidden])"].filter((part) => document.querySelector(part).checkVisibility({ visibilityProperty: true })).length`
	tab.Await(told + " === 0")
	tab.Press("forward")
	tab.Await(told + " === 3")

	tab.Click(".onward")
	awaitLesson(tab, "/lessons/grid/2")
	tab.Type(`[data-number="1.n"]`, "10"+kb.Enter)
	tab.AwaitText(".outcome", "−1.422") // the deep well
	tab.Press("display")
	tab.Click(`[data-switch="present"]`)
	tab.Await(`/,n:10,.*&present=1$/.test(location.search)`)
	click(tab, kb.PageUp)
	click(tab, kb.PageUp)
	awaitLesson(tab, "/lessons/lasso/5")
	tab.Await(`"present" in document.documentElement.dataset`)
	harness.Eval[bool](tab, `(history.back(), true)`)
	awaitLesson(tab, "/lessons/grid/1")
}

func TestTheGalleryAndTheReferenceAreTypeset(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.NewTab(t, harness.Phone)
	for _, path := range []string{"/lessons", "/reference"} {
		tab.Do(chromedp.Navigate(server.URL + path))
		tab.Click(`.languages [lang="ja"]`)
		tab.Await(`document.documentElement.lang === "ja" && document.readyState === "complete"`)
		awaitFormulas(t, tab)
		tab.Await(`document.documentElement.scrollWidth <= %d`, harness.Phone.Width)
		tab.Click(".card-link, .opener")
		tab.Await(`document.documentElement.lang === "ja" && "ready" in document.documentElement.dataset`)
	}
}

func TestAClassFollowsALessonInItsOwnLanguage(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	lecturer, code := startClass(t, server.URL+"/lessons/step-size/4")
	lecturer.Press("close")
	student := joinClass(t, server.URL+"/r/"+code+"?lang=ja")
	course := lessons.BuiltIn()
	heading := func(slug string, n int) string { return course[course.Find(slug)].In("ja").Steps[n-1].Heading.Plain }
	student.AwaitText("#lesson", heading("step-size", 4))
	awaitFormulas(t, student)
	student.Screenshot("lesson-student")

	lecturer.Click(".onward")
	student.AwaitText("#lesson", heading("zigzag", 1))
	student.Await(`"predicting" in document.documentElement.dataset`)
	awaitLesson(lecturer, "/lessons/zigzag/1")
	lecturer.Screenshot("lesson-lecturer")
	lecturer.Click(".onward")
	student.AwaitText("#lesson", heading("zigzag", 2))
	student.Await(`!("predicting" in document.documentElement.dataset) && document.querySelector('[data-number="1.eta"]')?.value === "0.095"`)

	lecturer.Click(".full-page")
	student.Await(`document.querySelector("#lesson").textContent === ""`)
}

func TestALecturersOwnLessons(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(text string) {
		if err := os.WriteFile(filepath.Join(folder, "1 Día uno.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("# Mine\n\n## One\nlink: run=gdd\n")
	refused := exec.CommandContext(t.Context(), harness.Binary(t), "-addr", "127.0.0.1:0", "-lessons", folder)
	if said, _ := refused.CombinedOutput(); refused.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "1 Día uno.md:4: ") {
		t.Errorf("status %d: %s", refused.ProcessState.ExitCode(), said)
	}

	write("# Mine\n\n## One\npredict: run=gd\n\n$x_1$ <img src=x>\n\n## Two\nGo.\n")
	tab := harness.NewTab(t, harness.Projector)
	server := harness.Serve(t, "-lessons", folder, "-no-builtin-lessons")
	tab.Do(chromedp.Navigate(server.URL + "/lessons"))
	tab.Await(`document.querySelectorAll(".card-link").length === 1`)
	tab.Click(".card-link")
	awaitLesson(tab, "/lessons/d%C3%ADa-uno/1")
	tab.AwaitText(stepOnShow, "<img src=x>")
	click(tab, kb.PageDown)
	tab.AwaitText(stepOnShow, "Go.")

	t.Log("a saved change shows, with display mathematics, macros and an image")
	const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>`
	if err := os.WriteFile(filepath.Join(folder, "a.svg"), []byte(picture), 0o600); err != nil {
		t.Fatal(err)
	}
	const first = "# Mine\n\n## One\nlink: run=gd\n\n\\newcommand{\\R}{\\mathbb{R}^2}\\def\\w{w}\n\n"
	write(first + "## Two\nChanged: $$\\w \\in \\R \\tag{1}$$\n\\begin{align*} a &= \\w \\end{align*}\n![](a.svg)")
	tab.AwaitText(stepOnShow, "Changed")
	awaitFormulas(t, tab)
	tab.Await(`document.querySelector(".step img").naturalWidth === 30`)

	t.Log("a reader's own experiment outlasts a change of the words, but not of the step's link")
	tab.Visit(server.URL + "/lessons/día-uno/2?v=1&run=gd,eta:0.0123")
	write(first + "## Two\nChanged again")
	tab.AwaitText(stepOnShow, "again")
	tab.Await(`location.search.includes("eta:0.0123")`)
	write(first + "## Two\nlink: run=cg\n\nChanged")
	tab.Await(`document.querySelector(".full-page").search.includes("run=cg")`)

	t.Log("a mistake is named, and the last good lesson stays")
	write(first + "## Two\nlink: run=gdd\n\n$\\etta$")
	tab.AwaitText(".lesson-problems.fatal", "1 Día uno.md:9")
	tab.AwaitText(".lesson-problems.fatal", `Undefined control sequence: \etta`)
	tab.AwaitText(stepOnShow, "Changed")
	write(first)
	awaitLesson(tab, "/lessons/d%C3%ADa-uno/1")

	t.Log("a copied step shows what was on screen")
	tab.Visit(server.URL + "/?surface=beale&run=cg&theme=dark")
	harness.Eval[bool](tab, `(navigator.clipboard.writeText = async (text) => { window.copied = text },
		addEventListener("copy", () => { window.copied = document.activeElement.value }), true)`)
	tab.Press("share")
	tab.Press("copy-step")
	tab.Await("window.copied")
	write(first + harness.Eval[string](tab, "window.copied"))
	tab.Do(chromedp.Navigate(server.URL + "/lessons/día-uno/1"))
	tab.Await(`/surface=beale.*run=cg/.test(document.querySelectorAll(".step")[1]?.dataset.link)`)
}
