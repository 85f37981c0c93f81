package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/server/render/figure"
)

// plotWithoutWords flattens the plot's canvases and cuts out the framed area, which is the part
// that the lowest canvas fills. A figure as small as a phone's plot has no words, so the page is
// made to paint none: resizing it repaints it.
const plotWithoutWords = `(async () => {
	const canvases = [...document.querySelectorAll(".plot-sheet > canvas")];
	if (!window.wordless) {
		window.wordless = CanvasRenderingContext2D.prototype.fillText = CanvasRenderingContext2D.prototype.strokeText = () => {};
		document.querySelector(".plot-root").style.right = "4px";
		await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
	}
	const { width, height } = canvases[0];
	const flat = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true });
	flat.drawImage(canvases[0], 0, 0);
	const { data } = flat.getImageData(0, 0, width, height);
	const filled = (length, across, at) => [...Array(length).keys()].filter((i) => [...Array(across).keys()].filter((j) => data[4 * at(i, j) + 3] > 250).length > across / 2);
	const [xs, ys] = [filled(width, height, (x, y) => y * width + x), filled(height, width, (y, x) => y * width + x)];
	const area = Object.assign(document.createElement("canvas"), { width: xs.length - 2, height: ys.length - 2 });
	for (const canvas of canvases) area.getContext("2d").drawImage(canvas, -xs[1], -ys[1]);
	const [handle, sheet] = [document.querySelector(".plot-start"), canvases[0]].map((e) => e.getBoundingClientRect());
	const start = { X: Math.round(handle.x + handle.width / 2 - sheet.x - xs[1]), Y: Math.round(handle.y + handle.height / 2 - sheet.y - ys[1]) };
	return { png: area.toDataURL().split(",")[1], start };
})()`

func decodeRGBA(t *testing.T, file []byte) *image.RGBA {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	pixels := image.NewRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}

// unmatched counts the pixels of a that are much darker or lighter than all those near them in b.
func unmatched(a, b *image.RGBA, skipped ...image.Rectangle) (count int) {
	// Dashes may start at other places along their lines, and full ink may be 3 pixels from the middle of a gap.
	const tolerance, reach = 48, 3
pixels:
	for i := 0; i < len(a.Pix); i += 4 {
		at := image.Pt(i%a.Stride/4, i/a.Stride)
		// A line along the edge is cut in half on the page, and not in a figure.
		if !at.In(a.Rect.Inset(reach)) {
			continue
		}
		for _, box := range skipped {
			if at.In(box) {
				continue pixels
			}
		}
		near := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-reach).Intersect(b.Rect)
		for channel := range 3 {
			if difference := int(a.Pix[i+channel]) - int(b.Pix[i+channel]); max(difference, -difference) <= tolerance {
				continue
			}
			low, high := 255, 0
			for j := range near.Dx() * near.Dy() {
				value := int(b.Pix[b.PixOffset(near.Min.X+j%near.Dx(), near.Min.Y+j/near.Dx())+channel])
				low, high = min(low, value), max(high, value)
			}
			if value := int(a.Pix[i+channel]); value < low-tolerance || value > high+tolerance {
				count++
				break
			}
		}
	}
	return count
}

// difference counts the pixels in which the page's plot and a link's figure disagree.
func difference(t *testing.T, tab *harness.Tab, link string) int {
	t.Helper()
	shown := harness.Eval[struct {
		PNG   string
		Start image.Point
	}](tab, "%s", plotWithoutWords)
	file, err := base64.StdEncoding.DecodeString(shown.PNG)
	if err != nil {
		t.Fatal(err)
	}
	page, e := decodeRGBA(t, file), enginetest.Parse(t, link)
	var saved bytes.Buffer
	if err := figure.Write(t.Context(), &saved, e, "png", figure.Options{Width: page.Rect.Dx(), Height: page.Rect.Dy()}); err != nil {
		t.Fatal(err)
	}
	if folder := os.Getenv("ZIGZAG_SHOTS"); folder != "" {
		for name, picture := range map[string][]byte{"-page.png": file, "-figure.png": saved.Bytes()} {
			if err := os.WriteFile(filepath.Join(folder, filepath.Base(t.Name())+name), picture, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	// The page's start is a button over the canvas, and its corner has a glyph beside each run that it lists.
	skipped := []image.Rectangle{image.Rectangle{shown.Start, shown.Start}.Inset(-9), image.Rect(0, 0, 24, 8+20*len(e.Runs))}
	drawn := decodeRGBA(t, saved.Bytes())
	return unmatched(page, drawn, skipped...) + unmatched(drawn, page, skipped...)
}

func TestAFigureShowsWhatThePageShows(t *testing.T) {
	t.Parallel()
	// mostUnmatched is less than the ink of one small glyph.
	const mostUnmatched = 12
	links := map[string]string{
		"unfocused": "surface=himmelblau&run=newton&run=nesterov&run=pso&focus=2&at=2",
		"crowded":   "surface=himmelblau&run=gd&run=newton&run=trust-region&run=de&at=2",
		"phase":     "surface=himmelblau&run=ga&at=2&phase=1",
		"dark":      "run=cg&at=2&layers=field&theme=dark",
		"tabu-walk": "surface=himmelblau&run=tabu&at=40",
		"leaving":   "run=gd,eta:0.25&at=9&pin=run%3Dmomentum",
		"long-walk": "surface=rastrigin&run=anneal&at=900",
		"skewed":    "f=(x-500)^2/1e4%2B100*y^2&domain=0,1000,-1,1&run=steepest&at=2",
		"holes":     "f=x*ln(x)%2By^2&domain=-1,3,-2,2&start=2,1&run=gd&at=4",
	}
	for _, m := range methods.Methods() {
		links[m.ID] = methods.Home(m) + "&steps=5&at=2&run=" + m.ID
	}
	url, tab := harness.Serve(t).URL, harness.NewTab(t, harness.Phone)
	for name, link := range links {
		tab.Visit(url + "/?" + link)
		t.Run(name, func(t *testing.T) {
			// The marks arrive after the first picture.
			for deadline := time.Now().Add(15 * time.Second); ; time.Sleep(50 * time.Millisecond) {
				count := difference(t, tab, link)
				if count <= mostUnmatched {
					return
				} else if time.Now().After(deadline) {
					t.Fatalf("%s: %d pixels differ", link, count)
				}
			}
		})
	}
	tab.Visit(url + "/?run=nesterov&at=2&layers=no-moves")
	if count := difference(t, tab, "run=nesterov&at=2"); count <= mostUnmatched {
		t.Errorf("the comparison misses a step's arrows: only %d pixels differ", count)
	}
}

func TestARunKeepsItsLabelAndStartWhileItsSliderMoves(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=himmelblau&run=gd,eta:0.001,start.x:3,label:Slow, <b>sure&run=cg")
	tab.AwaitText("#controls", "Slow, <b>sure")
	tab.Click(`#controls input[type=range]`)
	tab.Await(`/run=gd,eta:(?!0\.001,)[^&]*start\.x:3,label:Slow%%2C%%20%%3Cb%%3Esure&/.test(location.search)`)
	tab.Screenshot("label")
}
