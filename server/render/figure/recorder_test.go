package figure

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment/screen"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
)

// recorder is a canvas that keeps what is drawn.
type recorder struct {
	// points holds the vertices and centres by their colour, whatever its opacity.
	points map[string][]r2.Vec
	texts  []canvas.Text
	images []*image.Paletted
}

func (r *recorder) Fill(c color.NRGBA, polygons ...[]r2.Vec) {
	r.points[style.Hex(c)] = append(r.points[style.Hex(c)], slices.Concat(polygons...)...)
}
func (r *recorder) Stroke(pen canvas.Pen, lines ...[]r2.Vec)          { r.Fill(pen.Ink, lines...) }
func (r *recorder) Discs(c color.NRGBA, _ float64, centres ...r2.Vec) { r.Fill(c, centres) }
func (r *recorder) Image(picture *image.Paletted, _ r2.Box)           { r.images = append(r.images, picture) }
func (r *recorder) Text(t canvas.Text)                                { r.texts = append(r.texts, t) }

func (r *recorder) has(colour string, at r2.Vec, within float64) bool {
	return slices.ContainsFunc(r.points[colour], func(p r2.Vec) bool { return distance(p, at) <= within })
}

// says reports whether the text holds some words, wherever its lines break.
func (r *recorder) says(words string) bool {
	var all strings.Builder
	for _, text := range r.texts {
		all.WriteString(text.Line)
	}
	return strings.Contains(strings.ReplaceAll(all.String(), " ", ""), strings.ReplaceAll(words, " ", ""))
}

func record(t *testing.T, link string) (*recorder, *figure) {
	t.Helper()
	e := enginetest.Parse(t, link)
	r, f := &recorder{points: map[string][]r2.Vec{}}, newFigure(t.Context(), e, Options{Width: 900, Height: 600, Dictionary: lang.Match(e.Lang).Words})
	if err := f.paintStill(r); err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r, f
}

func boxOf(text canvas.Text) r2.Box {
	width, height := text.Font.Width(text.Line), canvas.CapHeight*text.Font.Size
	if text.Turned {
		return r2.NewBox(text.At.X-height, text.At.Y+text.Align*width, text.At.X, text.At.Y-(1-text.Align)*width)
	}
	return r2.NewBox(text.At.X-text.Align*width, text.At.Y-height, text.At.X+(1-text.Align)*width, text.At.Y)
}

// checkText fails if any text is cut short, leaves the sheet or covers other text.
func checkText(t *testing.T, link string, r *recorder, f *figure) {
	t.Helper()
	for i, text := range r.texts {
		if box := boxOf(text); !inside(f.sheet, box.Min) || !inside(f.sheet, box.Max) || strings.HasSuffix(text.Line, "…") && len(text.Line) > len("…") {
			t.Errorf("%s: “%s” does not fit", link, text.Line)
		}
		for _, other := range r.texts[:i] {
			// The signs of an equation may reach over one another.
			if f.View.Stage.Picture != screen.Why && overlap(grown(boxOf(text), -0.1), boxOf(other)) {
				t.Errorf("%s: “%s” covers “%s”", link, text.Line, other.Line)
			}
		}
	}
}

func firstSteps(m *engine.Method) string {
	return methods.Home(m) + "&steps=3&at=2&run=" + m.ID
}
