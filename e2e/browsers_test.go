package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"zigzag/e2e/browsers"
	"zigzag/e2e/harness"
)

func TestThePageALessonAndAClassInWebKitAndFirefox(t *testing.T) {
	t.Parallel()
	const eta = `[data-number="1.eta"]`
	server := harness.Serve(t)
	browsers.Each(t, func(t *testing.T, browser browsers.Browser) {
		w := browser.Open(t, harness.Projector, server.URL+"/?run=gd,eta:0.1&panel=chart")
		finish := func(w *browsers.Window, name string) {
			t.Helper()
			w.Screenshot(name)
			if thrown := w.Errors(); len(thrown) > 0 {
				t.Errorf("%s: %q", name, thrown)
			}
		}

		t.Log("the page")
		w.Await(`document.querySelector("#plot[data-painted]") && document.querySelector("#panels svg path, #panels canvas")`)
		w.Type(eta, "0.25"+browsers.Enter)
		w.Await(`location.search.includes("eta:0.25") && /diverge/i.test(document.querySelector(".outcome").textContent)`)
		finish(w, "page")

		t.Log("a lesson")
		w.Visit(server.URL + "/lessons/zigzag/2")
		w.Await(`document.querySelector(".steps[aria-live] .katex")`)
		w.Keys(browsers.PageDown)
		w.Await(`location.pathname === "/lessons/zigzag/3"`)
		finish(w, "lesson")

		t.Log("a class")
		w.Press("start-class")
		w.Await(`document.querySelector("[data-class-code]")`)
		code := browsers.Eval[string](w, `document.querySelector("[data-class-code]").dataset.classCode`)
		w.Press("close")
		student := browser.Open(t, harness.Phone, server.URL+"/r/"+code)
		student.AwaitText("#lesson", browsers.Eval[string](w, `document.querySelector(%q).textContent`, stepOnShow+" h3"))
		w.Type(eta, "0.05"+browsers.Enter)
		student.Await(`document.querySelector(%q)?.value === "0.05"`, eta)
		w.Press("finish") // the step's own goal
		w.Press("predict")
		student.AwaitText(".class-panel", "Tap the plot")
		student.Click("#plot")
		student.AwaitText("[data-receipt]", "Your guess is in")
		w.AwaitText("[data-tally]", "1")
		finish(student, "student")
		finish(w, "lecturer")

		t.Log("a file")
		file := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(file, []byte(`<button onclick="this.append(location.protocol)">From </button>`), 0o600); err != nil {
			t.Fatal(err)
		}
		student.Visit("file://" + file)
		student.Click("button")
		student.AwaitText("button", "From file:")
	})
}
