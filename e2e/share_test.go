package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
)

// keepSaved holds each file that the page saves in window.saved, and starts no download.
const keepSaved = `{
	const createObjectURL = URL.createObjectURL;
	URL.createObjectURL = (file) => createObjectURL((window.saved = file));
	HTMLAnchorElement.prototype.click = () => {};
}`

// coloured is a function that gives the share of a picture's pixels that are clearly not grey.
const coloured = `((picture, width, height) => {
	const context = new OffscreenCanvas(width, height).getContext("2d");
	context.drawImage(picture, 0, 0);
	const { data } = context.getImageData(0, 0, width, height);
	return data.filter((red, i) => i %% 4 === 0 && Math.abs(red - data[i + 2]) > 12).length / (width * height);
})`

func TestShareSavesTheStageAtTheStepOnScreen(t *testing.T) {
	t.Parallel()
	url := harness.Serve(t).URL
	tab := harness.Open(t, harness.Projector, url+"/?run=gd&stage=chart:gone&span=0,20&at=7")
	playSlowly(tab)
	tab.Press("share")
	tab.Await(`decodeURIComponent(document.querySelector("[data-preview] img")?.src).includes("Convergence")`)
	tab.Await(`((link) => link.get("at") === document.querySelector("[data-scrubber]").value && link.get("stage") === "chart" && link.get("span") === "0,20")(
		new URL(document.querySelector("[data-download=pdf]").href).searchParams)`)
	tab.Await(`!document.querySelector("[data-download=gif]")`)

	for link, mapped := range map[string]bool{"run=gd&map=seeds": false, "run=anneal&steps=5&map=seeds,n:4": true, "run=newton&map=basins,n:4": true} {
		tab.Visit(url + "/?at=1&" + link)
		tab.Centre(map[bool]string{false: `.map[data-state="refused"]`, true: ".map-key li"}[mapped])
		tab.Press("share")
		tab.Await(`document.querySelector("[data-preview] img") && document.querySelector("[data-download=pdf]").href.includes("map=") === %t`, mapped)
	}

	tab.Forgive("400")
	tab.Visit(url + "/?run=gd&stage=views&at=1")
	tab.Press("share")
	tab.AwaitText("[data-preview] .problem", "view")
	tab.Await(`!document.querySelector("[data-download=svg]")`)
}

func TestShareOutlastsSlipsAndNeverHoldsAnOldLink(t *testing.T) {
	t.Parallel()
	const dialogs = `document.querySelectorAll("dialog.share[open]").length`
	url := harness.Serve(t).URL
	for _, screen := range []harness.Screen{harness.Phone, harness.Projector} {
		tab := harness.Open(t, screen, url+"/?run=gd&at=3")
		for range 2 { // the first time, its code has yet to arrive
			tab.DoubleClick(`[data-action="share"]`)
			tab.Centre("[data-preview] img")
			tab.Await(dialogs + " === 1")
			tab.DragBy(`[data-share="copy-address"]`, -float64(screen.Width)/2+5, 0)
			tab.Frames()
			tab.Await(dialogs + " === 1")
			tab.Do(chromedp.MouseClickXY(3, 300))
			tab.Await(`!document.querySelector("dialog.share")`)
		}
		tab.Type(`[data-number="1.eta"]`, "0.05"+kb.Enter)
		settle(tab, "eta:0.05")
		tab.Press("share")
		tab.Await(dialogs + " === 1")
		tab.Back()
		tab.Await(dialogs + " === 0")
	}
}

func playSlowly(tab *harness.Tab) {
	tab.Await(isComplete)
	tab.Frames()
	tab.Choose("[data-speed]", "0.1")
	tab.Press("play")
	tab.Await(`"playing" in document.documentElement.dataset`)
}

func TestSharedLinksHaveAPresentersStageAndPlayIfThePageDid(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&at=2&present=1&panel=why")
	tab.Centre("#panel-why .katex") // the stage comes after the first picture, and moves the buttons
	playSlowly(tab)
	tab.Press("share")
	tab.Await(`((links) => links.length === 3 && links.every((link) => link.includes("stage=why") && !/[&;]at=/.test(link)))(
		[...document.querySelectorAll("[data-share], [data-download=html]")].map((e) => e.value ?? e.href))`)
}

func TestADownloadSaysWhyItFails(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?run=gd,label:경사&at=2")
	tab.Forgive(append(outage, "400")...)
	tab.Press("share")
	tab.Centre("[data-preview] img")
	tab.Click("[data-download=pdf]")
	tab.AwaitText("[data-download-error]", "no typeface")
	if file := download(t, tab, "[data-download=svg]"); !strings.Contains(string(file), "경사") {
		t.Errorf("the SVG is %.100q", file)
	}
	server.Kill()
	tab.Click("[data-download=csv]")
	tab.AwaitText("[data-download-error]", "did not answer")
}

func TestAVideoOfAChartNamesItsRuns(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(keepSaved + `{
		const { fillText } = CanvasRenderingContext2D.prototype;
		window.recorded = new Set();
		CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
			if (!this.canvas.isConnected) recorded.add(text);
			fillText.call(this, text, ...place);
		};
	}`)
	tab.Visit(harness.Serve(t).URL + "/?run=cg,label:First&run=newton,label:Second&at=1&stage=chart")
	tab.Centre("[data-chart=convergence] canvas")
	tab.Press("share")
	tab.Run("recorded.clear()")
	tab.Click("[data-download=video]")
	tab.Await(`window.saved && ["Convergence", "First", "Second", "Step 2"].every((text) => recorded.has(text))`)
}

func TestThe3DViewSavesAsAPicture(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(keepSaved)
	tab.Visit(harness.Serve(t).URL + "/?surface=himmelblau&run=cg&camera=-25,38,5&at=3")
	tab.Await(`document.querySelector("[data-three]")`)
	tab.Press("share")
	tab.Click("[data-download=png]")
	tab.Await(`window.saved?.type === "image/png"`)
	if share := harness.Eval[float64](tab, `createImageBitmap(saved).then((p) => `+coloured+`(p, p.width, p.height))`); share < 0.1 || share > 0.6 {
		t.Errorf("the surface covers %.2f of the picture", share)
	}
}

func TestAPlaybackSavesAsAnH264Video(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(keepSaved)
	tab.Visit(harness.Serve(t).URL + "/?run=cg&at=1")
	tab.Press("share")
	tab.Click("[data-download=video]")
	tab.Await(`window.saved?.type === "video/mp4"`)
	tab.AwaitText("[data-counter]", "2 / 2")
	tab.Await(`!document.querySelector("[data-notice=recording]")`)
	if !harness.Eval[bool](tab, `saved.text().then((bytes) => ["ftyp", "avcC", "mdat"].every((box) => bytes.includes(box)) && !bytes.includes("mvex"))`) {
		t.Error("the file is no MP4 with H.264 in one piece")
	}
	// The page's policy lets it play no video, so a blank page does.
	video := harness.Eval[string](tab, `new Promise((done) => Object.assign(new FileReader(), { onload() { done(this.result) } }).readAsDataURL(saved))`)
	player := harness.NewTab(t, harness.Projector)
	share := harness.Eval[float64](player, `new Promise((done, onerror) => Object.assign(document.createElement("video"), {
		muted: true, autoplay: true, src: %q, onerror, onloadeddata() { this.play() },
		onended() { done(`+coloured+`(this, this.videoWidth, this.videoHeight)) },
	}))`, video)
	if share < 0.4 {
		t.Errorf("the contours cover %.2f of the last frame", share)
	}
}
