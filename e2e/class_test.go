package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

// outage is what a browser logs while its server is down.
var outage = []string{"WebSocket connection", "Failed to load resource"}

func startClass(t *testing.T, url string) (lecturer *harness.Tab, code string) {
	lecturer = harness.Open(t, harness.Projector, url)
	lecturer.Forgive(outage...)
	lecturer.Press("start-class")
	lecturer.Centre("[data-class-code]")
	lecturer.BeforeEachPage("window.confirm = () => true")
	lecturer.Run("window.confirm = () => true")
	return lecturer, harness.Eval[string](lecturer, `document.querySelector("[data-class-code]").dataset.classCode`)
}

func joinClass(t *testing.T, url string) *harness.Tab {
	student := harness.Open(t, harness.Phone, url)
	student.Forgive(outage...)
	return student
}

// board is true when the leaderboard has these names, with commas between them.
const board = `[...document.querySelectorAll(".board bdi")].map((e) => e.textContent).join() === %q`

// forgotten is true when the browser keeps nothing of a class.
const forgotten = `!("zigzag.hosting" in localStorage || "zigzag.student" in localStorage)`

func awaitSurface(tab *harness.Tab, id string) {
	tab.Await(`document.querySelector("[data-surface]").value === %q`, id)
}

func enter(student *harness.Tab, method, nickname string) {
	student.Choose("[data-challenge-method]", method)
	student.AwaitValue(`[data-method="1"]`, method)
	student.Type("[data-nickname]", nickname)
	student.Press("submit-entry")
	student.AwaitText(".board mark", nickname)
}

func TestAClassFollowsPredictsCompetesAndSurvivesARestart(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	lecturer, code := startClass(t, server.URL+"/?surface=himmelblau&run=gd&run=bfgs")
	lecturer.AwaitText("dialog", "zigzag -addr :")
	lecturer.Screenshot("class-loopback")
	lecturer.Press("close")
	ana := joinClass(t, server.URL+"/r/"+strings.ToLower(code[:4]+"-"+code[4:]))
	ben := joinClass(t, server.URL+"/r/"+code)
	awaitSurface(ana, "himmelblau")
	lecturer.AwaitText("[data-following]", "2 of 2")

	t.Log("follow, break away and come back")
	lecturer.Choose("[data-surface]", "rosenbrock")
	awaitSurface(ben, "rosenbrock")
	lecturer.Type(`[data-number="1.eta"]`, "0.0012"+kb.Enter)
	ana.Await(`document.querySelector('[data-number="1.eta"]').value === "0.0012"`)
	lecturer.Press("first")
	lecturer.Press("forward")
	ana.Await(`document.querySelector("[data-counter]").textContent.startsWith("1 ")`)
	ben.Choose("[data-surface]", "beale")
	lecturer.AwaitText("[data-following]", "1 of 2")
	ben.Screenshot("class-exploring")
	ben.Press("rejoin")
	awaitSurface(ben, "rosenbrock")
	late := joinClass(t, server.URL+"/r/"+code+"?lang=es")
	awaitSurface(late, "rosenbrock")

	t.Log("predict")
	lecturer.Press("predict")
	for i, student := range []*harness.Tab{ana, ben} {
		student.AwaitText(".class-panel", "Tap the plot")
		x, y := student.Centre("#plot")
		student.Do(chromedp.TapXY(x+40*float64(i), y))
		student.AwaitText("[data-receipt]", "Your guess is in")
	}
	lecturer.AwaitText("[data-tally]", "2")
	lecturer.Screenshot("class-predict")
	ana.Screenshot("class-guess")
	lecturer.Press("reveal")
	ana.Await(`!document.documentElement.hasAttribute("data-held") && parseInt(document.querySelector("[data-counter]").textContent) > 1`)
	lecturer.Press("finish")

	t.Log("challenge")
	lecturer.Press("challenge")
	lecturer.Screenshot("class-setup")
	lecturer.Press("open-challenge")
	enter(ana, "bfgs", "<b>Ana</b>")
	enter(ben, "gd", "Rude")
	lecturer.Await(board, "<b>Ana</b>,Rude")
	lecturer.Screenshot("class-board")
	ben.Screenshot("class-challenge")
	lecturer.Click(`.board li:last-child [data-action="hide-name"]`)
	ana.Await(board, "<b>Ana</b>,Anonymous")

	t.Log("the server restarts, one student has left, and the lecturer reloads")
	ana.Do(chromedp.Navigate("about:blank"))
	server.Kill()
	server.Start()
	lecturer.Do(chromedp.Reload())
	lecturer.Await(board, "<b>Ana</b>,Anonymous")
	lecturer.AwaitText("[data-following]", "of 2")
	lecturer.Press("open-entry")
	lecturer.Await(`location.search.includes("run=bfgs")`)
	lecturer.Click(`.board li:last-child [data-action="remove-entry"]`)
	ben.Await(board, "<b>Ana</b>")

	secret := harness.Eval[string](lecturer, `JSON.parse(localStorage.getItem("zigzag.hosting")).secret`)
	if page := harness.Eval[string](lecturer, "location.href + document.documentElement.outerHTML"); strings.Contains(page+server.Log(), secret) {
		t.Error("the lecturer's secret is on show")
	}
	lecturer.Press("finish")
	lecturer.Press("end-class")
	ben.AwaitText("[data-class-status]", "has ended")
	for _, tab := range []*harness.Tab{lecturer, ben} {
		tab.Await(forgotten)
	}
	ben.Screenshot("class-ended")
	ben.Reload()
	ben.AwaitText("[data-class-status]", "has ended")
	awaitSurface(ben, "rosenbrock")
	ben.Await(forgotten)
}

func TestStudentsSeeThePointerAndASliderInMidDrag(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	lecturer, code := startClass(t, server.URL+"/?run=gd&at=9")
	lecturer.Press("close")
	student := joinClass(t, server.URL+"/r/"+code)
	awaitStep(student, 9)
	changes := func(move ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		before := picture(student)
		lecturer.Do(move...)
		student.Await(`[...document.querySelectorAll("#plot canvas")].map((c) => c.toDataURL()).join() !== %q`, before)
	}
	x, y := lecturer.Centre("#plot")
	changes(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+50, y+50))
	x, y = lecturer.Centre(`[data-slider="1.eta"]`)
	changes(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	changes(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	eta := harness.Eval[string](lecturer, `document.querySelector('[data-number="1.eta"]').value`)
	student.Await(`document.querySelector('[data-number="1.eta"]').value === %q`, eta)
	student.AwaitText("[data-class-status]", "Following")
}

func hosts(t *testing.T, replica *harness.Server, code string) bool {
	response, err := http.Get(replica.URL + "/api/class?class=" + code)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // a few bytes, read at once
	reply := make([]byte, 64)
	n, _ := response.Body.Read(reply)
	return strings.Contains(string(reply[:n]), "true")
}

func TestAClassOutlivesItsReplicaBehindNginx(t *testing.T) {
	t.Parallel()
	addr := harness.FreeAddr(t)
	public := "http://" + addr + "/zigzag"
	replicas := []*harness.Server{harness.Serve(t, "-base-url", public), harness.Serve(t, "-base-url", public)}
	proxy(t, addr, replicas)

	lecturer, code := startClass(t, public+"/?surface=camel&run=bfgs")
	lecturer.AwaitText("dialog", public+"/r/"+code)
	lecturer.Await(`document.querySelector("dialog img").naturalWidth > 0`)
	lecturer.Screenshot("class-invitation")
	lecturer.Press("close")
	student := joinClass(t, public+"/r/"+code)
	lecturer.Press("challenge")
	lecturer.Press("open-challenge")
	enter(student, "bfgs", "kept")
	lecturer.AwaitText(".board", "kept")
	student.Press("rejoin")

	if !hosts(t, replicas[0], code) {
		replicas[0], replicas[1] = replicas[1], replicas[0]
	}
	replicas[0].Kill()
	lecturer.Choose("[data-surface]", "beale")
	awaitSurface(student, "beale")
	if !hosts(t, replicas[1], code) {
		t.Fatal("the other replica did not take the class")
	}

	t.Log("the replica comes back, and nginx sends newcomers to it again")
	replicas[0].Start()
	late := joinClass(t, public+"/r/"+code)
	late.AwaitText(".board", "kept")
	lecturer.AwaitText("[data-following]", "of 2")
	lecturer.Choose("[data-surface]", "ackley")
	awaitSurface(student, "ackley")
}
