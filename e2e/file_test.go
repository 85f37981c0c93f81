package e2e

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

// markup would end a script, open a comment and make an element, if it did not stay text.
const markup = `</script><!--<script><b id=made>`

var addressInPage = regexp.MustCompile(`<(?:a|img|link|script)\b[^>]* (?:href|src)="([^"?#]+)`)

func save(t *testing.T, path string, content []byte) string {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// ownLesson returns a folder with the lesson "own", which has an image and markup.
func ownLesson(t *testing.T) string {
	folder := t.TempDir()
	var picture strings.Builder
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(folder, "sketch.png"), []byte(picture.String()))
	save(t, filepath.Join(folder, "own.md"), []byte("# Own `"+markup+"`\n\nA summary.\n\n"+
		"## First\n\nlink: run=gd,eta:0.1&at=2&sliders=1.eta\n\n![sketch](sketch.png) `"+markup+"` $\\eta$\n\n"+
		"## Second\n\nlink: surface=camel&run=gd,eta:0.01&at=2&sliders=1.eta\n\nMore.\n"))
	return folder
}

// deckWith serves slides that hold a file in a frame, and returns their address.
func deckWith(t *testing.T, file string) string {
	folder := filepath.Dir(file)
	save(t, filepath.Join(folder, "deck.html"), fmt.Appendf(nil, `<!doctype html><iframe width="960" height="600" src="%s?embed=1"></iframe>`, filepath.Base(file)))
	return harness.Listen(t, harness.FileServer(t, folder, "")) + "/deck.html"
}

const deckIsLive = `frames[0].document.querySelector("#plot[data-painted]") && frames[0].document.querySelector("[data-slider]")`

func openFile(t *testing.T, screen harness.Screen, path string) *harness.Tab {
	t.Helper()
	if info, err := os.Stat(path); err != nil || info.Size() > 5e6 {
		t.Fatalf("the file is %v, error %v", info, err)
	}
	return harness.Open(t, screen, "file://"+path)
}

func TestAFileHoldsItsExperimentAndWhatItsReaderChanges(t *testing.T) {
	t.Parallel()
	label := strings.ReplaceAll(url.QueryEscape(markup), "+", "%20")
	file := harness.Export(t, "figure.html", "figure", "https://example.org/zigzag/#f=x^2%2B5y^2&run=gd,eta:0.1,label:"+label+"&run=cg&at=3")
	openFile(t, harness.Phone, file).Screenshot("file-390")
	tab := openFile(t, harness.Projector, file)
	tab.Await(`document.querySelector('[data-run="1"]').ariaLabel === %q`, markup)
	tab.Await(`!document.querySelector("#made")`)
	awaitStep(tab, 3)
	tab.Await(`document.querySelector('[data-chart="convergence"] canvas') && document.querySelector(".katex") && document.fonts.check("1em KaTeX_Math")`)
	tab.Screenshot("file-1280")
	tab.Type(`[data-number="1.eta"]`, "0.25"+kb.Enter)
	tab.Await(`location.hash.includes("eta:0.25")`)
	tab.Do(chromedp.Reload())
	tab.Centre(`[data-run="1"] [data-number="1.eta"]`)
	tab.Await(`document.querySelector('[data-number="1.eta"]').value === "0.25"`)
	tab.Click(`[data-tab="why"]`)
	tab.Centre("#panel-why .katex")

	tab.Press("share")
	tab.AwaitText("[data-reach]", "Send the file itself")
	tab.Screenshot("file-share")
	if csv := download(t, tab, `[data-download="csv"]`); !strings.Contains(string(csv), "\n") {
		t.Errorf("the CSV file is %q", csv)
	}
	if picture := download(t, tab, `[data-download="png"]`); !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("the picture is %.20q", picture)
	}
	tab.Await(`!document.querySelector('[data-share="copy-embed"]')`)
	tab.Do(chromedp.Navigate(deckWith(t, file)))
	tab.Await(deckIsLive)
	tab.Screenshot("file-deck")
}

// The deck here sends and takes the messages that reveal.js does.
func TestAClickerTurnsTheSlidesRoundAFile(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.Do(chromedp.Navigate(deckWith(t, harness.Export(t, "slide.html", "figure", "embed?run=gd&at=3&sliders=1.eta"))))
	tab.Await(deckIsLive + ` && "settled" in frames[0].document.documentElement.dataset`)
	const atStep4 = `frames[0].document.querySelector("[data-scrubber]").value === "4"`
	tab.Run(`addEventListener("message", ({ data }) => (window.asked = JSON.parse(data).method)), frames[0].document.querySelector("[data-slider]").focus()`)
	tab.Keys(kb.PageDown)
	tab.Await(atStep4)
	tab.Run(`frames[0].addEventListener("message", () => (window.greeted = true)), frames[0].postMessage("slide:start", "*")`)
	tab.Await("window.greeted")
	tab.Keys(kb.PageDown)
	tab.Await(`window.asked === "next" && ` + atStep4)
}

func TestAFileHoldsAWholeLessonWhereverItWasMade(t *testing.T) {
	t.Parallel()
	lessons := ownLesson(t)
	folder := harness.SiteFolder(t, "-lessons", lessons, "-no-builtin-lessons")
	tab := harness.Open(t, harness.Projector, harness.Listen(t, harness.FileServer(t, folder, ""))+"/lessons/own/")
	tab.Centre(".steps[aria-live]")
	tab.Click("[rel=next]")
	tab.Await(`document.querySelector('[data-number="1.eta"]').value === "0.01"`)
	tab.Press("share")
	fromSite := download(t, tab, `[data-download="html"]`)
	if !strings.Contains(string(fromSite), `src="data:image/png;base64,`) {
		t.Error("the site's file does not hold the image")
	}

	tab.Visit(harness.Serve(t, "-lessons", lessons).URL + "/lessons/own/2")
	tab.Centre(".steps[aria-live]")
	tab.Press("share")
	tab.Centre(`[data-download="html"]`)
	status, fromServer := fetchText(t, harness.Eval[string](tab, `document.querySelector('[data-download="html"]').href`))
	if status != http.StatusOK {
		t.Fatal(fromServer)
	}

	for _, file := range []string{
		save(t, filepath.Join(t.TempDir(), "site.html"), fromSite), save(t, filepath.Join(t.TempDir(), "server.html"), []byte(fromServer)),
		harness.Export(t, "command.html", "figure", "lessons/own/2", "-lessons", lessons),
	} {
		tab := openFile(t, harness.Projector, file)
		const shown = `document.querySelector(".steps[aria-live] .step:not([hidden]) h3")?.textContent === %q && document.querySelector('[data-number="1.eta"]')?.value === %q`
		tab.Await(shown, "Second", "0.01")
		tab.Click("[rel=prev]")
		tab.Await(shown+` && location.hash.startsWith("#/lessons/own/1")`, "First", "0.1")
		tab.Do(chromedp.Reload())
		tab.Await(shown+` && document.querySelector(".step img").naturalWidth === 30`, "First", "0.1")
		tab.Await(`document.body.textContent.includes(%q) && !document.querySelector("#made")`, markup)
		tab.Screenshot("file-lesson")
	}
}

func TestCopyLinkSaysWhoCanOpenItOrLeadsToTheSharedSite(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Phone, harness.Serve(t).URL+"/#surface=camel&at=2&lang=es")
	settle(tab, "surface=camel")
	tab.Press("copy-link")
	tab.AwaitText(`[data-notice="reach"]`, "este equipo")
	tab.Screenshot("copy-link")

	const shared = "https://example.org/course"
	server := harness.Serve(t, "-share-url", shared+"/index.html")
	for link, begins := range map[string]string{"/?at=2": "/?v=1&", "/#" + longLink: "/#v=1&", "/lessons/zigzag/2": "/lessons/zigzag/2/"} {
		tab := harness.Open(t, harness.Projector, server.URL+link)
		tab.Await(`"settled" in document.documentElement.dataset && !document.querySelector(".steps:not([aria-live])")`)
		tab.Press("share")
		tab.Await(`document.querySelector('[data-share="copy-address"]')?.value.startsWith(%q) && !document.querySelector("[data-reach]")`, shared+begins)
		tab.Await(`document.querySelector('[data-share="copy-embed"]').value.includes(%q)`, shared+"/embed/")
		if tab.Forgive("400"); len(link) < 100 {
			tab.Await(`decodeURIComponent(document.querySelector(".qr img").src).includes(%q)`, shared+begins)
		}
	}
}

func TestAStudentKeepsTheLessonThatAClassEndsOn(t *testing.T) {
	t.Parallel()
	url := harness.Serve(t).URL
	lecturer, code := startClass(t, url+"/lessons/overfitting/3")
	lecturer.Press("close")
	student := joinClass(t, url+"/r/"+code)
	student.AwaitText("#lesson", "Stop early")
	lecturer.Press("end-class")
	file := download(t, student, "[data-keep] [data-download=html]")
	kept := openFile(t, harness.Phone, save(t, filepath.Join(t.TempDir(), "kept.html"), file))
	kept.AwaitText(".step:not([hidden]) h3", "Stop early")
	kept.Centre("[data-stage] [data-chart=validation] canvas")
}
