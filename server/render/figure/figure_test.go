package figure

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/gif"
	"image/png"
	"io"
	"maps"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

func write(t testing.TB, link, format string, o Options) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(t.Context(), &file, enginetest.Parse(t, link), format, o); err != nil {
		t.Fatalf("%s as %s: %v", link, format, err)
	}
	return file.Bytes()
}

func decodePNG(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func identify(t *testing.T, file []byte, format, report string) string {
	t.Helper()
	command := exec.Command("identify", "-regard-warnings", "-format", report, format+":-")
	command.Stdin = bytes.NewReader(file)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("ImageMagick's identify on a %s: %v\n%s", format, err, out)
	}
	return string(out)
}

type svgText struct {
	X, Y   float64
	Anchor string
	Size   float64
	Fill   string
	Words  string
}

// readSVG checks that the file is well formed, and returns its texts and its metadata.
func readSVG(t *testing.T, file []byte) (texts []svgText, source string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts, source
		}
		var element struct {
			X      float64 `xml:"x,attr"`
			Y      float64 `xml:"y,attr"`
			Anchor string  `xml:"text-anchor,attr"`
			Size   float64 `xml:"font-size,attr"`
			Fill   string  `xml:"fill,attr"`
			Words  string  `xml:",chardata"`
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "text":
			err = decoder.DecodeElement(&element, &start)
			if element.Fill != "none" { // not a halo
				texts = append(texts, svgText(element))
			}
		case "source":
			err = decoder.DecodeElement(&source, &start)
		case "script":
			t.Fatal("the figure holds a script")
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func says(texts []svgText, words string) bool {
	return slices.ContainsFunc(texts, func(text svgText) bool { return strings.Contains(text.Words, words) })
}

func TestFilesOpenInImageMagickAndHoldTheLink(t *testing.T) {
	o := Options{Width: 600, Height: 400, Link: "https://example.org/?f=x&run=gd" + strings.Repeat("&a=1", 100)}
	if got := identify(t, write(t, "", "png", o), "png", "%w %h %c"); got != "600 400 "+o.Link {
		t.Errorf("PNG: %s", got)
	}
	if got := identify(t, write(t, "run=gd&steps=3", "gif", o), "gif", "%W %H %c\n"); strings.Count(got, "600 400") != 4 || !strings.Contains(got, o.Link) {
		t.Errorf("GIF: %s", got)
	}
	svg := write(t, "", "svg", o)
	if got := identify(t, svg, "svg", "%w %h"); got != "600 400" {
		t.Errorf("SVG: %s", got)
	}
	if _, source := readSVG(t, svg); source != o.Link {
		t.Errorf("SVG: %s", source)
	}
}

func TestAFigureHasTheSizeAskedFor(t *testing.T) {
	for _, size := range []image.Point{{1200, 630}, {64, 64}, {1001, 777}, {64, 3200}, {420, 280}, {430, 900}} {
		if got := decodePNG(t, write(t, "", "png", Options{Width: size.X, Height: size.Y})).Bounds().Size(); got != size {
			t.Errorf("asked for %v, got %v", size, got)
		}
	}
}

// The axes are read from an SVG's tick labels, as a reader would, and the run from a PNG's pixels.
func TestAStepLiesWhereTheAxesSay(t *testing.T) {
	const link = "f=x^2+2y^2&domain=-5,5,-4,4&start=-4,3&run=gd,eta:0.125&at=1&layers=no-moves,no-axes"
	o := Options{Width: 720, Height: 480}
	texts, _ := readSVG(t, write(t, link, "svg", o))
	var xs, ys [][2]float64
	for _, text := range texts {
		value, err := strconv.ParseFloat(strings.ReplaceAll(text.Words, "−", "-"), 64)
		switch {
		case err != nil:
		case text.Anchor == "middle":
			xs = append(xs, [2]float64{value, text.X})
		default:
			ys = append(ys, [2]float64{value, text.Y - canvas.CapHeight*text.Size/2})
		}
	}
	perUnit := func(ticks [][2]float64) float64 { return (ticks[1][1] - ticks[0][1]) / (ticks[1][0] - ticks[0][0]) }
	if math.Abs(perUnit(xs)/perUnit(ys)+1) > 1e-3 {
		t.Errorf("a unit is %v across and %v down", perUnit(xs), perUnit(ys))
	}
	want := r2.Vec{X: xs[0][1] + (-3-xs[0][0])*perUnit(xs), Y: ys[0][1] + (1.5-ys[0][0])*perUnit(ys)}

	picture := decodePNG(t, write(t, link, "png", o))
	var sum r2.Vec
	count := 0.0
	for y := int(want.Y) - 6; y <= int(want.Y)+6; y++ {
		for x := int(want.X) - 6; x <= int(want.X)+6; x++ {
			if color.NRGBAModel.Convert(picture.At(x, y)) == ink(style.Default.Light.Runs[0], 1) {
				sum, count = r2.Add(sum, r2.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}), count+1
			}
		}
	}
	if got := r2.Scale(1/count, sum); count < 50 || r2.Norm(r2.Sub(got, want)) > 0.75 {
		t.Errorf("step 1, (−3, 1.5), should be at %v, but %v pixels are centred on %v", want, count, got)
	}
}

func TestTheLegendSaysHowEachRunStands(t *testing.T) {
	const race = "surface=quadratic,l1:1,l2:10&start=-4,1&run=cg&run=gd,eta:0.5"
	for link, wanted := range map[string][]string{
		race:                       {"converged in 2 steps", "diverged by step"},
		race + "&at=1":             {"step 1", "cost "},
		race + "&by=evals&at=3":    {"3 evaluations"},
		race + "&stretch=1":        {"stretched"},
		race + "&pin=run%3Dnewton": {"pinned: Newton"},
		race + "&layers=field":     {"downhill"},
		"f=a*x^2+y^2&let=a:3":      {"(a = 3)", "minimum"},
	} {
		texts, _ := readSVG(t, write(t, link, "svg", Options{}))
		for _, words := range wanted {
			if !says(texts, words) {
				t.Errorf("%s does not say %q: %v", link, words, texts)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `</text><script>"&`
	o := Options{Dictionary: msg.Dictionary{"start": markup + "\x00"}, Link: markup}
	if texts, source := readSVG(t, write(t, "", "svg", o)); !says(texts, markup) || source != markup {
		t.Errorf("got %v and %q", texts, source)
	}
}

func TestEveryCharacterHasAGlyph(t *testing.T) {
	characters := "ηλβσμθξΔ−×⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₊ᵀᵢ√∞≈≤‖→…’ñ¿·"
	for _, l := range lang.All() {
		characters += strings.Join(slices.Collect(maps.Values(l.Words)), "")
	}
	for _, r := range characters {
		if !canvas.CanDraw(r) {
			t.Errorf("no glyph for %c", r)
		}
	}
	inJapanese := func(words string) []byte {
		return write(t, "", "png", Options{Width: 600, Height: 400, Dictionary: msg.Dictionary{"start": words}})
	}
	if bytes.Equal(inJapanese("開始"), inJapanese("終了")) {
		t.Error("different characters are drawn alike")
	}
}

func TestAnAnimationEndsOnTheStill(t *testing.T) {
	const link = "surface=rosenbrock&run=momentum&run=nelder-mead&steps=300&by=evals"
	o := Options{Width: 400, Height: 300}
	film, err := gif.DecodeAll(bytes.NewReader(write(t, link, "gif", o)))
	if err != nil || len(film.Image) != mostFrames {
		t.Fatal(err, len(film.Image))
	}
	screen := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		imagedraw.Draw(screen, frame.Rect, frame, frame.Rect.Min, imagedraw.Over)
	}
	still := decodePNG(t, write(t, link, "png", o)).(*image.RGBA)
	total, worst := 0.0, 0.0
	for i, v := range still.Pix {
		off := math.Abs(float64(v) - float64(screen.Pix[i]))
		total, worst = total+off, max(worst, off)
	}
	if mean := total / float64(len(still.Pix)); mean > 0.25 || worst > 32 {
		t.Errorf("the last frame is off by %v on average, and by %v at worst", mean, worst)
	}
}

func TestEveryMethodIsDrawn(t *testing.T) {
	for _, m := range methods.Methods() {
		link := methods.Home(m) + "&steps=5&run=" + m.ID
		svg := write(t, link, "svg", Options{})
		if texts, _ := readSVG(t, svg); !says(texts, strings.Fields(m.Name.English)[0]) || bytes.Contains(svg, []byte("NaN ")) {
			t.Errorf("%s: %v", link, texts)
		}
	}
}

func TestWildRunsStayOnTheSheet(t *testing.T) {
	for _, link := range []string{
		"surface=rosenbrock&run=gd,eta:1e300&run=momentum,eta:0.01&run=nesterov,eta:5",
		"start=1e100,-1e100&run=newton&run=nelder-mead&run=trust-region",
		"f=sqrt(-1-x^2)&run=gd&run=pso",
		"f=exp(x^2+y^2)&view=-1e100,1e100,-1e100,1e100",
		"surface=rosenbrock&run=bfgs&view=1,1.000000000001,1,1.000000000001",
		"surface=quadratic,l1:1e-4,l2:1e4&stretch=1",
		"surface=rastrigin&run=anneal,sigma:3,t0:1e3,schedule:constant&run=gd,eta:0.1&steps=100000",
	} {
		svg := write(t, link, "svg", Options{})
		readSVG(t, svg)
		if len(svg) > 2<<20 {
			t.Errorf("%s takes %d bytes", link, len(svg))
		}
		for _, path := range strings.Split(string(svg), ` d="`)[1:] {
			path, _, _ = strings.Cut(path, `"`)
			for _, number := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune("MLAZ, ", r) }) {
				if v, err := strconv.ParseFloat(number, 64); err != nil || !(v > -50 && v < 770) {
					t.Fatalf("%s draws at %s", link, number)
				}
			}
		}
	}
}

func TestBadSizesAndFormatsAreRefused(t *testing.T) {
	for size, good := range map[string]bool{"64x64": true, "3200X64": true, "63x64": false, "64x3201": false, "0x0": false, "800": false, "axb": false} {
		if _, _, err := formats["png"].ParseSize(size); (err == nil) != good {
			t.Errorf("%s: %v", size, err)
		}
	}
	if _, refused := errors.AsType[*experiment.InputError](Write(t.Context(), io.Discard, enginetest.Parse(t, ""), "bmp", Options{})); !refused {
		t.Error("bmp was not refused")
	}
}

func TestProgressRisesAndCancellingStops(t *testing.T) {
	var done []float64
	write(t, "steps=20", "gif", Options{Width: 200, Height: 200, Progress: func(share float64) { done = append(done, share) }})
	if !slices.IsSorted(done) || len(done) < 20 || done[len(done)-1] != 1 {
		t.Errorf("progress: %v", done)
	}
	for format := range formats {
		ctx, cancel := context.WithCancel(t.Context())
		if err := Write(ctx, io.Discard, enginetest.Parse(t, ""), format, Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", format, err)
		}
		cancel()
	}
}

func BenchmarkWrite(b *testing.B) {
	for format := range formats {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				write(b, "", format, Options{})
			}
		})
	}
}
