package canvas

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"gonum.org/v1/gonum/spatial/r2"
)

var (
	white, black, red = color.NRGBA{255, 255, 255, 255}, color.NRGBA{0, 0, 0, 255}, color.NRGBA{255, 0, 0, 255}
	testPage          = Page{Width: 600, Height: 400, Scale: 2, Title: "題名 (title)", Link: "f=(x)&run=gd"}
)

const mixedScripts = "Año η√2 ≤ 最急降下法"

func box(left, top, right, bottom float64) []r2.Vec {
	return []r2.Vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
}

// drawAll uses every part of a canvas.
func drawAll(c Canvas) {
	c.Fill(white, box(0, 0, 300, 200))
	hole := box(20, 20, 40, 40)
	slices.Reverse(hole)
	c.Fill(color.NRGBA{0, 0, 255, 128}, box(10, 10, 50, 50), hole)
	c.Stroke(Pen{black, 4, []float64{10, 5}}, []r2.Vec{{X: 60, Y: 20}, {X: 80, Y: 20}, {X: 80, Y: 60}})
	c.Discs(red, 8, r2.Vec{X: 120, Y: 30})
	cells := image.NewPaletted(image.Rect(0, 0, 40, 40), color.Palette{color.NRGBA{}, red})
	copy(cells.Pix, bytes.Repeat([]byte{1}, 800))
	c.Image(cells, r2.NewBox(150, 10, 190, 50))
	c.Text(Text{Line: mixedScripts, Font: Font{Regular, 24}, Ink: black, Halo: red, At: r2.Vec{X: 290, Y: 110}, Align: 1})
	c.Text(Text{Line: "Turned", Font: Font{Bold, 24}, Ink: black, At: r2.Vec{X: 30, Y: 150}, Align: 0.5, Turned: true})
}

func TestPixelsAreWhereTheyAreDrawn(t *testing.T) {
	r := NewRaster(testPage)
	drawAll(r)
	for at, want := range map[image.Point]color.NRGBA{
		{15, 15}: {127, 127, 255, 255}, {30, 30}: white, // the fill and its hole
		{65, 20}: black, {72, 20}: white, {80, 23}: black, {80, 27}: white, // dashes go on round a corner
		{126, 30}: red, {127, 37}: white, {170, 15}: red, {170, 45}: white,
	} {
		if got := color.NRGBAModel.Convert(r.Pixels.At(2*at.X, 2*at.Y)); got != want {
			t.Errorf("%v is %v, not %v", at, got, want)
		}
	}
}

// poppler runs one of Poppler's programs on a PDF. Any complaint of it fails the test.
func poppler(t *testing.T, file []byte, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(file), &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, complaints.String())
	}
	return out
}

func TestAPDFLooksLikeThePixelsAndKeepsItsText(t *testing.T) {
	r, d := NewRaster(testPage), NewPDF(testPage)
	drawAll(r)
	drawAll(d)
	var file bytes.Buffer
	if err := d.Encode(&file); err != nil || file.Len() > 32<<10 {
		t.Fatalf("%d bytes: %v", file.Len(), err)
	}
	shown, err := png.Decode(bytes.NewReader(poppler(t, file.Bytes(), "pdftoppm", "-png", "-r", "96", "-singlefile", "-")))
	if err != nil || shown.Bounds() != r.Pixels.Rect {
		t.Fatal(err, shown.Bounds())
	}
	// Blocks of pixels are compared, because the two smooth their edges differently.
	const block = 20
	for corner := range testPage.Width / block * testPage.Height / block {
		left, top, difference := corner%(testPage.Width/block)*block, corner/(testPage.Width/block)*block, 0.0
		for i := range block * block {
			_, theirs, _, _ := shown.At(left+i%block, top+i/block).RGBA()
			difference += float64(theirs>>8) - float64(r.Pixels.RGBAAt(left+i%block, top+i/block).G)
		}
		if mean := math.Abs(difference) / (block * block); mean > 25 {
			t.Errorf("the block at (%d, %d) differs by %.0f of 255", left, top, mean)
		}
	}
	for _, c := range []struct {
		command []string
		want    string
	}{
		{[]string{"pdftotext", "-", "-"}, mixedScripts},
		{[]string{"pdffonts", "-"}, "CID TrueType Identity-H yes"},
		{[]string{"pdfinfo", "-"}, "Title: " + testPage.Title + " Subject: " + testPage.Link},
	} {
		if got := strings.Join(strings.Fields(string(poppler(t, file.Bytes(), c.command[0], c.command[1:]...))), " "); !strings.Contains(got, c.want) {
			t.Errorf("%s says %s", c.command[0], got)
		}
	}
}

func TestAPNGHoldsThePixels(t *testing.T) {
	r := NewRaster(testPage)
	drawAll(r)
	var file bytes.Buffer
	if err := r.EncodePNG(&file, func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	if read, err := png.Decode(&file); err != nil || !bytes.Equal(read.(*image.RGBA).Pix, r.Pixels.Pix) {
		t.Errorf("the file holds other pixels: %v", err)
	}
}

func TestWrapBreaksWhereAReaderWould(t *testing.T) {
	font := Font{Size: 10}
	for _, c := range []struct {
		text  string
		width float64
		most  int
		want  string
	}{
		{"minimum at (3.584, −1.848)", 100, 3, "minimum at|(3.584, −1.848)"},
		{"a step of η = 0.125", 60, 3, "a step of|η = 0.125"},
		{"最急降下法は遅い。", 41, 3, "最急降下|法は遅|い。"},
		{"one two three four five six", 45, 2, "one two|three fo…"},
	} {
		if got := strings.Join(font.Wrap(c.text, c.width, c.most), "|"); got != c.want {
			t.Errorf("got %s, not %s", got, c.want)
		}
	}
}

func TestAPNGStopsAtTheErrorOfItsYield(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for _, allowed := range []int{0, 3, 40} {
		var file bytes.Buffer
		err := NewRaster(Page{Width: 900, Height: 600, Scale: 1}).EncodePNG(&file, func() error {
			if allowed--; allowed < 0 {
				return context.Canceled
			}
			return nil
		})
		if !errors.Is(err, context.Canceled) || file.Len() > 0 {
			t.Errorf("the error is %v, and %d bytes were written", err, file.Len())
		}
	}
}
