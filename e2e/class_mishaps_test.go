package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/server/socket/sockettest"
)

// lectureHall is a class with its lecturer and one student.
type lectureHall struct {
	server            *harness.Server
	lecturer, student *harness.Tab
	code              string
}

func openHall(t *testing.T, path string, args ...string) lectureHall {
	h := lectureHall{server: harness.Serve(t, args...)}
	h.lecturer, h.code = startClass(t, h.server.URL+path)
	h.lecturer.Press("close")
	h.student = joinClass(t, h.address())
	h.student.AwaitText("[data-class-status]", "Following")
	return h
}

func (h lectureHall) address() string { return h.server.URL + "/r/" + h.code }

func (h lectureHall) openChallenge() {
	h.lecturer.Press("challenge")
	h.lecturer.Press("open-challenge")
	awaitPhase(h.lecturer, "open")
	h.student.AwaitText("[data-class-status]", "In the challenge")
	h.student.Frames()
	h.student.Await(`"settled" in document.documentElement.dataset`)
}

func awaitPhase(tab *harness.Tab, phase string) {
	tab.Await(`document.querySelector('.class-panel[data-phase=%q]:not([aria-busy="true"])')`, phase)
}

// leave goes to a page by a link, so that the back/forward cache keeps this one.
func leave(tab *harness.Tab) {
	tab.Run("window.cached = true")
	tab.Click(`.site-header nav a`)
	tab.Await(`document.querySelector(".gallery")`)
}

// comeBack presses Back, and reports whether the page came from the back/forward cache.
func comeBack(tab *harness.Tab) bool {
	tab.Back()
	tab.Await(`document.querySelector("#plot[data-painted]")`)
	return harness.Eval[bool](tab, "window.cached === true")
}

func tapPlot(tab *harness.Tab, dx, dy float64) {
	x, y := tab.Centre("#plot")
	tab.Do(chromedp.TapXY(x+dx, y+dy))
}

// inView is true when an element is on screen, and nothing covers its middle.
const inView = `((e, box = e?.getBoundingClientRect()) => box && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + Math.min(box.height / 2, 30))))(document.querySelector(%q))`

func TestAClassOutlivesItsLecturersTabs(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=rosenbrock&run=gd&run=bfgs")
	first, student := h.lecturer, h.student
	h.openChallenge()
	enter(student, "bfgs", "Rude")

	t.Log("entries are taken while she is on the list of lessons, and Back returns to the challenge")
	leave(first)
	enter(joinClass(t, h.address()), "gd", "Late")
	if !comeBack(first) {
		t.Error("the back/forward cache was not used")
	}
	first.Await(board, "Rude,Late")

	t.Log("she opens the site again, after a restart too, and resumes")
	leave(first)
	h.server.Kill()
	h.server.Start()
	student.AwaitText("[data-class-status]", "is not running now")
	second := first.Sibling(harness.Projector)
	second.Visit(h.server.URL)
	second.AwaitText(`[data-action="start-class"]`, "Resume")
	second.Screenshot("class-resume")
	second.Press("start-class")
	second.Await(board, "Rude,Late")
	awaitSurface(second, "rosenbrock")
	second.Press("hide-name")
	second.Await(board, "Anonymous,Late")
	second.Press("toggle-entries")
	awaitPhase(student, "closed")

	t.Log("the first tab returns from the cache and reloads, and undoes nothing, though it is first at a new server")
	leave(second)
	h.server.Kill()
	h.server.Start()
	first.Front()
	comeBack(first)
	for range 2 {
		first.Await(board, "Anonymous,Late")
		awaitPhase(first, "closed")
		first.Reload()
	}
	student.AwaitText("[data-class-status]", "Following")
	student.Await(board, "Anonymous,Late")
	awaitPhase(student, "closed")

	t.Log("once it has ended, the other tab cannot bring it back")
	first.Press("finish")
	first.Press("end-class")
	student.AwaitText("[data-class-status]", "has ended")
	second.Front()
	comeBack(second)
	second.AwaitText(`[data-action="start-class"]`, "Start a class")
	second.Await(forgotten)
}

func TestAPredictionCannotBeSeenOrDeletedByAccident(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&run=gd&map=basins,n:16&panel=map")
	lecturer, student := h.lecturer, h.student
	const plot = `[...document.querySelectorAll("#plot canvas")].map((c) => c.toDataURL()).join()`
	lecturer.Await(`document.querySelector("#panel-map canvas, #panel-map li")`)
	lecturer.Press("three")
	lecturer.Press("predict")
	for _, tab := range []*harness.Tab{lecturer, student} {
		awaitPhase(tab, "open")
		tab.Click(`[data-action="play"]`)
		tab.Keys(" " + kb.End + kb.PageDown)
		tab.Frames()
		tab.Await(`document.querySelector("[data-scrubber]").value === "0" && !document.querySelector("[data-three], [data-playing]")`)
		// Himmelblau's minima are at about (3, 2), (−2.8, 3.1), (−3.8, −3.3) and (3.6, −1.8).
		if text := harness.Eval[string](tab, `document.querySelector(".layout").innerText`); strings.Contains(text, "minimum at") || strings.Contains(text, "Converged") || strings.Contains(text, "%") {
			t.Errorf("the answer is on show:\n%s", text)
		}
	}
	lecturer.Screenshot("class-held")
	student.Screenshot("class-held-phone")
	student.AwaitText("[data-class-status]", "Following")
	student.AwaitText(`[data-action="scroll-to"]`, "Question ↑") // End has scrolled the page
	student.Press("scroll-to")
	student.Await(inView, ".class-panel")

	t.Log("the map of basins is not drawn: the plot is as it is without one")
	plain := openHall(t, "/?surface=himmelblau&run=gd&panel=map")
	plain.lecturer.Press("predict")
	awaitPhase(plain.lecturer, "open")
	lecturer.Await(`document.querySelector("#plot canvas").toDataURL() === %q`, harness.Eval[string](plain.lecturer, `document.querySelector("#plot canvas").toDataURL()`))

	before := harness.Eval[string](lecturer, plot)
	tapPlot(student, 40, -40)
	student.AwaitText("[data-receipt]", "Your guess is in")
	lecturer.Await(plot+" !== %q", before)
	lecturer.DoubleClick(`[data-action="reveal"]`)
	student.AwaitText("[data-receipt]", "The answer is (")
	lecturer.Await(`document.querySelector("[data-scrubber]").valueAsNumber > 0`)
	lecturer.AwaitText("[data-tally]", "of 1")
	lecturer.Screenshot("class-revealed")
}

func TestAStudentsPhoneShowsTheTruthAboutTheirEntry(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=rosenbrock&run=gd&run=bfgs&run=ga")
	lecturer, student := h.lecturer, h.student
	const problem, eta = `document.querySelector(".class-foot .problem").textContent`, `[data-number="1.eta"]`
	h.openChallenge()
	enter(joinClass(t, h.address()), "bfgs", "Winner")
	student.Type(eta, "0.0011"+kb.Enter)
	student.Await(inView, `[data-action="submit-entry"]`)

	t.Log("back to the lecturer, who shows the winner, and then Submit")
	lecturer.Press("open-entry")
	student.Press("rejoin")
	student.AwaitValue(`[data-method="1"]`, "bfgs")
	student.Type("[data-nickname]", "Me")
	student.Press("submit-entry")
	student.AwaitText("[data-receipt]", "place 2 of 2")
	student.AwaitValue(eta, "0.0011")
	lecturer.AwaitText(".board li:last-child", "Gradient descent")

	t.Log("a second scan of the code is the same student, with the same run")
	again := student.Sibling(harness.Phone)
	again.Visit(h.address())
	again.AwaitText("[data-receipt]", "place 2 of 2")
	again.AwaitValue(eta, "0.0011")
	again.Type(eta, "0.0012"+kb.Enter)
	again.Press("submit-entry")
	lecturer.AwaitText("[data-following]", "of 2")
	student.Front()
	student.AwaitValue(eta, "0.0012")

	t.Log("a refused Submit keeps the receipt, and its message goes when entries reopen")
	student.Run(`document.querySelector("[data-nickname]").value = "x".repeat(30)`)
	student.Press("submit-entry")
	student.Await(problem + `.includes("at most 24")`)
	student.AwaitText("[data-receipt]", "place 2 of 2")
	lecturer.Press("toggle-entries")
	awaitPhase(student, "closed")
	lecturer.Press("toggle-entries")
	awaitPhase(student, "open")
	student.Await(problem + ` === "" && !document.querySelector("[data-receipt]").textContent.includes("Sending")`)

	t.Log("a removed entry, a reload, and the removal undone")
	lecturer.DoubleClick(`.board li:last-child [data-action="remove-entry"]`)
	student.AwaitText("[data-receipt]", "has removed your entry")
	lecturer.Await(board, "Winner")
	student.Reload()
	student.AwaitText("[data-receipt]", "has removed your entry")
	lecturer.Press("undo-removal")
	student.AwaitText("[data-receipt]", "place 2 of 2")
	student.AwaitValue(eta, "0.0012")

	t.Log("an entry made while the server is away arrives with it")
	h.server.Kill()
	student.Type("[data-nickname]", "Offline")
	student.Press("submit-entry")
	student.AwaitText("[data-receipt]", "Sending")
	h.server.Start()
	lecturer.Await(board, "Winner,Offline")
}

func TestAnAnswerThatTheLecturerNeverSawOutlivesARestart(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&run=bfgs")
	lecturer, student := h.lecturer, h.student
	lecturer.Press("predict")
	student.AwaitText(".class-panel", "Tap the plot")
	lecturer.Do(chromedp.Navigate(h.server.URL + "/lessons"))
	student.AwaitText("[data-class-status]", "away")
	tapPlot(student, 40, 40)
	student.AwaitText("[data-receipt]", "Keep this page open")
	student.Do(chromedp.Navigate(h.server.URL + "/lessons"))
	h.server.Kill()
	h.server.Start()

	lecturer.Visit(h.server.URL)
	awaitPhase(lecturer, "open")
	lecturer.Press("reveal")
	awaitPhase(lecturer, "revealed")
	student.Visit(h.address())
	lecturer.AwaitText("[data-tally]", "of 1.")
	student.AwaitText("[data-receipt]", "The answer is")
	student.Await(`!document.querySelector("[data-receipt]").textContent.includes("in time")`)
}

func TestAStudentWhoLeavesWhenToldThatTheAnswerIsInLosesNothing(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&run=bfgs")
	lecturer, student := h.lecturer, h.student
	lecturer.Press("predict")
	student.AwaitText(".class-panel", "Tap the plot")
	leave(lecturer)
	student.AwaitText("[data-class-status]", "away")
	tapPlot(student, 40, 40)
	student.AwaitText("[data-receipt]", "Keep this page open")
	student.Screenshot("class-not-safe-yet")
	h.server.Kill()
	h.server.Start()
	student.AwaitText("[data-class-status]", "is not running now")
	student.AwaitText("[data-receipt]", "Keep this page open")

	comeBack(lecturer)
	student.AwaitText("[data-receipt]", "Your guess is in")
	student.Do(chromedp.Navigate(h.server.URL + "/lessons"))
	lecturer.Press("reveal")
	lecturer.AwaitText("[data-tally]", "of 1.")
}

func TestAQuestionThatIsTooLongIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?run=gd")
	longest := strings.Repeat("w", 300)
	h.lecturer.Press("question")
	h.lecturer.Paste("[data-prompt]", longest+"w")
	h.lecturer.Press("open-question")
	h.lecturer.AwaitText(".class-panel", "at most 300 characters")
	h.lecturer.AwaitValue("[data-prompt]", longest+"w")
	h.lecturer.Paste("[data-prompt]", longest)
	h.lecturer.Press("open-question")
	h.student.AwaitText(".class-panel h2", longest)
	h.student.Screenshot("class-longest-question")
	h.student.Await(`document.documentElement.scrollWidth <= %d`, harness.Phone.Width)
	h.lecturer.Await(`((column) => column.scrollWidth <= column.clientWidth)(document.querySelector(".controls-column"))`)
}

func TestAStudentSeesTheLecturersMapOrIsToldOtherwise(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&steps=50&run=anneal&run=random&map=seeds,n:20&panel=map")
	lecturer, student := h.lecturer, h.student
	student.AwaitText("#legend", "ended elsewhere")
	before := picture(student)
	x, y := lecturer.Centre("#plot")
	lecturer.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+50, y+50))
	student.Await(`[...document.querySelectorAll("#plot canvas")].map((c) => c.toDataURL()).join() !== %q`, before)
	for _, tab := range []*harness.Tab{lecturer, student} {
		tab.AwaitText("#legend", "ended elsewhere")
	}

	student.AwaitText(`[data-action="scroll-to"]`, "Map ↓")
	student.Screenshot("class-map-below")
	student.Press("scroll-to")
	student.Await(inView, "#panel-map")

	student.Click(`[data-run="2"] [data-action="focus"]`)
	student.AwaitText("[data-class-status]", "Exploring on your own")
	student.Press("rejoin")
	student.Await(`document.querySelector('[data-run="1"].focused')`)
	student.AwaitText("[data-class-status]", "Following")
}

func TestACodeCanBeTypedAndAWrongOneIsNamed(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	_, code := startClass(t, server.URL)
	student := harness.Open(t, harness.Phone, server.URL)
	student.Press("display")
	student.Press("join-class")
	student.Type(`[name="code"]`, "abc"+kb.Enter)
	student.AwaitText("#code-problem", "is not a class code")
	student.Screenshot("class-join")
	student.Type(`[name="code"]`, "zzzz-zzzz"+kb.Enter)
	student.AwaitText("[data-class-status]", "No class has the code ZZZZ-ZZZZ")
	student.Screenshot("class-wrong-code")
	student.Press("retype-code")
	student.Type(`[name="code"]`, strings.ToLower(code[:4]+" "+code[4:])+kb.Enter)
	student.AwaitText("[data-class-status]", "Following")
}

// crowd seats students without browsers, and hands in an answer for each.
func (h lectureHall) crowd(t *testing.T, size int, answer func(i int) sockettest.Request) {
	for i := range size {
		c, err := sockettest.Dial(h.server.URL, "class="+h.code)
		if err != nil {
			t.Fatal(err)
		}
		_, err = c.Send(sockettest.Request{"type": "class-follow", "lane": "class", "token": fmt.Sprintf("%032d", i)})
		for kind := ""; err == nil && kind != "class-done"; {
			var frame sockettest.Frame
			if frame, err = c.Next(); err != nil || frame.Type() == "error" {
				t.Fatalf("%s %v", frame.Header, err)
			}
			if kind = frame.Type(); kind == "class-status" {
				given := answer(i)
				given["version"] = 1
				_, err = c.Send(sockettest.Request{"type": "class-answer", "roundId": sockettest.Header[struct{ RoundID string }](frame).RoundID, "answer": given})
			}
		}
		if _ = c.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTwoHundredEntriesLeaveThePlotReadable(t *testing.T) {
	t.Parallel()
	h := openHall(t, "/?surface=himmelblau&run=gd&run=anneal&run=momentum")
	h.openChallenge()
	// The share of the plot that the paths cover.
	const inked = `Math.max(...[...document.querySelectorAll("#plot canvas")].slice(1).map((c) =>
		c.getContext("2d").getImageData(0, 0, c.width, c.height).data.filter((v, i) => i %% 4 === 3 && v > 0).length / c.width / c.height))`
	h.crowd(t, 200, func(i int) sockettest.Request {
		runs := []string{"gd,eta:%g", "momentum,eta:%g,beta:0.9", "momentum,eta:%g,beta:0.97"}
		return sockettest.Request{"nickname": fmt.Sprint("Student ", i), "run": fmt.Sprintf(runs[i%3], float64(i+5)/8000)}
	})
	h.lecturer.AwaitText("[data-tally]", "200")
	h.lecturer.AwaitText("#legend", "where the other entries ended")
	if share := harness.Eval[float64](h.lecturer, inked); share > 0.06 {
		t.Errorf("the entries cover %.0f%% of the plot", 100*share)
	}
	h.student.Choose("[data-challenge-method]", "anneal")
	h.student.Press("submit-entry")
	h.student.Await(`/place \d\d+ of 201/.test(document.querySelector("[data-receipt]").textContent)`)
	h.lecturer.Screenshot("class-200")
	h.student.Screenshot("class-200-phone")
}
