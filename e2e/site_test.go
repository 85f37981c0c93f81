package e2e

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/browsers"
	"zigzag/e2e/harness"
	"zigzag/server/render/style"
)

// longLink is past the 8 KiB that many hosts allow a query.
var longLink = "run=gd,eta:0.1&at=3&path=own:" + func() string {
	var points []string
	for i := range 700 {
		points = append(points, fmt.Sprintf("%.4f,%.4f", -4+float64(i)/177, 1-float64(i)/701))
	}
	return strings.Join(points, ";")
}() + "&run=own"

// download clicks a link that makes its file in the page, and returns the file.
func download(t *testing.T, tab *harness.Tab, selector string) []byte {
	harness.Eval[bool](tab, `(window.saved = null, window.createURL ??= URL.createObjectURL, URL.createObjectURL = (blob) => {
		window.saved = blob;
		return createURL(blob);
	}, HTMLAnchorElement.prototype.click = () => {}, true)`)
	tab.Click(selector)
	tab.Await(`window.saved && !document.querySelector("[aria-busy]")`)
	file, err := base64.StdEncoding.DecodeString(harness.Eval[string](tab, `new Promise((done) => {
		const reader = new FileReader();
		reader.onload = () => done(reader.result.split("base64,")[1]);
		reader.readAsDataURL(saved);
	})`))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheSiteShowsAPictureUntilItsEngineArrives(t *testing.T) {
	t.Parallel()
	files := harness.FileServer(t, harness.SiteFolder(t), "")
	release := make(chan struct{})
	site := harness.Listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/engine/core") {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}))
	const poster = `document.querySelector("#loading .poster")`
	var tab *harness.Tab
	for _, screen := range []harness.Screen{harness.Phone, harness.Projector} {
		tab = harness.NewTab(t, screen)
		for name, path := range map[string]string{"page": "/", "lesson": "/lessons/zigzag/?theme=dark"} {
			tab.Do(chromedp.Navigate(site + path))
			tab.Await(poster + `.naturalWidth > 0 && ` + poster + `.checkVisibility() && document.querySelector("#loading progress").checkVisibility()`)
			tab.Screenshot(fmt.Sprint("site-loading-", name, "-", screen.Width))
		}
	}
	// The picture of one experiment must not stand for another. A built-in surface has a picture with no runs.
	for _, link := range []string{"f=x^2", "surface=rosenbrock,b:2", "surface=camel&domain=0,1,0,1", "surface=camel&st=x<=0"} {
		tab.Do(chromedp.Navigate(site + "/?" + link))
		tab.Await(`!` + poster + `.checkVisibility() && document.querySelector("#loading progress").checkVisibility()`)
	}
	for _, c := range [][2]string{{"run=adam", "Quadratic"}, {"surface=rosenbrock,a:1,b:100&domain=-2,2,-1,3", "Rosenbrock"}, {"surface=camel&at=2", "camel"}} {
		tab.Do(chromedp.Navigate(site + "/?" + c[0]))
		tab.Await(poster + `.naturalWidth > 0 && ` + poster + `.checkVisibility()`)
		_, picture := fetchText(t, harness.Eval[string](tab, poster+".src"))
		if !strings.Contains(picture, c[1]) || strings.Contains(picture, style.Default.Light.Runs[0]) {
			t.Errorf("%s has the picture %.600s", c[0], picture)
		}
	}
	tab.Screenshot("site-loading-other")
	close(release)
	settle(tab, "surface=camel")
	tab.Await(`!document.querySelector("#loading").checkVisibility()`)
	// Another picture on the stage takes the plot's place in the page.
	tab.Visit(site + "/?run=gd&stage=chart")
	tab.Centre(`[data-chart="convergence"] canvas`)
	tab.Await(`!document.querySelector("#loading").checkVisibility()`)
}

func TestTheSiteSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	files := harness.FileServer(t, harness.SiteFolder(t), "")
	site := harness.Listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/engine/core") {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			files.ServeHTTP(w, r)
		}
	}))
	tab := harness.NewTab(t, harness.Projector)
	tab.Forgive("502", "CORS", "ERR_FAILED")
	tab.Do(chromedp.Navigate(site))
	tab.AwaitText("#loading", "did not arrive")
	tab.Centre(`[data-action="reload"]`)

	script := page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete window.WebAssembly"}
	if _, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, script); err != nil {
		t.Fatal(err)
	}
	tab.Do(chromedp.Navigate(site + "/?lang=es"))
	tab.AwaitText("#loading", "necesita WebAssembly")
	tab.Screenshot("site-no-wasm")

	tab.Do(chromedp.Navigate("file://" + harness.SiteFolder(t) + "/index.html"))
	tab.Centre("#loading .from-disk")
}

func TestTheSiteKeepsItsReadersChoicesAndLongLinks(t *testing.T) {
	t.Parallel()
	site := harness.ServeSite(t)
	tab := harness.Open(t, harness.Projector, site+"/#"+longLink)
	tab.Await(`location.hash.startsWith("#v=1&") && location.hash.length > 9000 && document.querySelector('[data-run="2"]')`)
	tab.Await(`!document.querySelector('[data-action="start-class"]')`)
	tab.Press("display")
	tab.Click(`[data-switch="theme"]`)
	tab.Choose("[data-language]", "ja")
	tab.Await(`document.documentElement.lang === "ja" && document.querySelector('[data-run="2"]') && location.href.startsWith(%q)`, site+"/?lang=ja#v=1&")

	// Some hosts do not find a folder's index.html.
	tab.Visit(site + "/index.html?lang=es&theme=dark")
	tab.Click(".site-header nav a")
	const kept = `document.documentElement.lang === "es" && document.documentElement.dataset.theme === "dark" && location.pathname.endsWith(%q)`
	tab.Await(kept+` && document.querySelector(".gallery img").naturalWidth > 0`, "/course/lessons/index.html")
	tab.Screenshot("site-gallery")
	tab.Click(`.card-link[href*="/zigzag/"]`)
	tab.Await(`document.querySelector("#plot[data-painted]") && document.querySelector(".steps[aria-live]")`)
	tab.Click("[rel=next]")
	tab.Await(kept, "/course/lessons/zigzag/2/index.html")
	tab.Click(".site-header nav a:last-child")
	tab.Await(kept+` && document.querySelector(".katex")`, "/course/reference/index.html")
	tab.Click(`.languages [lang="en"]`)
	tab.Await(`document.documentElement.lang === "en" && document.documentElement.dataset.theme === "dark"`)

	tab.Visit(site + "/embed/?sliders=1.eta&run=bfsg&lang=es")
	tab.AwaitText("[data-notice]", "«bfgs»")
}

func TestTheSitesDownloadsAreTheServers(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.ServeSite(t)+"/?run=gd,eta:0.125&steps=5&at=5")
	settle(tab, "")
	tab.Press("share")
	tab.Await(`document.querySelector(".qr img")?.naturalWidth > 0`)
	tab.Screenshot("site-share")
	link := harness.Eval[string](tab, `document.querySelector('[data-share="copy-address"]').value.split("?")[1]`)
	if _, want := fetchText(t, harness.ServeBinary(t, harness.Binary(t)).URL+"/api/run.csv?"+link); string(download(t, tab, `[data-download="csv"]`)) != want {
		t.Error("the CSV file is not the server's")
	}
	for kind, begins := range map[string]string{"json": "{", "png": "\x89PNG", "pdf": "%PDF"} {
		if file := download(t, tab, `[data-download="`+kind+`"]`); !strings.HasPrefix(string(file), begins) {
			t.Errorf("%s: %.20q", kind, file)
		}
	}
}

func TestEveryAddressInTheSiteLeadsToOneOfItsFiles(t *testing.T) {
	t.Parallel()
	folder := harness.SiteFolder(t, "-lessons", ownLesson(t), "-no-builtin-lessons")
	pages := 0
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(filepath.Base(path), "index.") {
			return err
		}
		pages++
		text, err := os.ReadFile(path)
		if strings.Contains(string(text), `"families":[`) {
			t.Errorf("%s repeats the menus", path)
		}
		for _, match := range addressInPage.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil || !strings.HasPrefix(match[1], ".") {
				t.Errorf("%s names %s", path, match[1])
			}
		}
		return err
	})
	// The page, the embed, the gallery, the reference, the lesson and its two steps.
	if err != nil || pages != 7*3 {
		t.Errorf("%d pages, error %v", pages, err)
	}
}

func TestAMapHoldsUpNoSliderInTheSite(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.ServeSite(t)+"/?surface=rosenbrock&run=gd,eta:0.001&steps=10000&at=10000&map=basins")
	settle(tab, "")
	tab.Centre(`#panel-map [data-state="working"], #panel-map[data-state="working"]`)
	// The map takes a minute. The answer to this edit can only come in the middle of it.
	tab.Type(`[data-number="1.eta"]`, "0.0005"+kb.Enter)
	settle(tab, "eta:0.0005")
	tab.Centre(`#panel-map [data-state="working"], #panel-map[data-state="working"]`)
}

func TestTheSiteAndTheFileInWebKitAndFirefox(t *testing.T) {
	t.Parallel()
	site := harness.ServeSite(t)
	file := harness.Export(t, "figure.html", "figure", "run=gd,eta:0.1&panel=chart")
	deck := deckWith(t, file)
	browsers.Each(t, func(t *testing.T, browser browsers.Browser) {
		w := browser.Open(t, harness.Projector, site+"/lessons/?lang=es")
		use := func(name string) {
			t.Helper()
			w.Await(`document.querySelector("#plot[data-painted]") && document.querySelector("#panels canvas") && document.querySelector(".katex")`)
			w.Type(`[data-number="1.eta"]`, "0.25"+browsers.Enter)
			w.Await(`location.href.includes("eta:0.25") && document.querySelector('[data-verdict="diverged"]')`)
			w.Screenshot(name)
			if thrown := w.Errors(); len(thrown) > 0 {
				t.Errorf("%s: %q", name, thrown)
			}
		}
		w.Await(`document.documentElement.lang === "es"`)
		w.Visit(site + "/#run=gd,eta:0.1&panel=chart")
		use("site")
		w.Visit(site + "/lessons/zigzag/2/")
		w.Await(`document.querySelector(".steps[aria-live] .katex") && document.querySelector("#plot[data-painted]")`)
		w.Keys(browsers.PageDown)
		w.Await(`location.pathname.endsWith("/lessons/zigzag/3/")`)
		w.Visit("file://" + file)
		use("file")
		w.Visit(deck)
		w.Await(deckIsLive)
	})
}

// A later step's image is fetched only when it shows, and by then the address is one folder deeper.
func TestASitesLessonShowsTheImagesOfItsLaterSteps(t *testing.T) {
	t.Parallel()
	lessons := ownLesson(t)
	save(t, filepath.Join(lessons, "own.md"), []byte("# Own\n\nA summary.\n\n## First\n\nlink: run=gd\n\nWords.\n\n"+
		"## Second\n\nlink: run=cg\n\n![sketch](sketch.png)\n"))
	folder := harness.SiteFolder(t, "-lessons", lessons, "-no-builtin-lessons")
	tab := harness.Open(t, harness.Projector, harness.Listen(t, harness.FileServer(t, folder, "/course"))+"/course/lessons/own/")
	tab.Centre(".steps[aria-live]")
	tab.Click("[rel=next]")
	tab.Await(`document.querySelector(%q)?.naturalWidth === 30`, stepOnShow+" img")
}
