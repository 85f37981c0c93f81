package mathtext

import (
	"strings"
	"testing"

	"zigzag/server/render/canvas"
)

// place finds each sign of a formula of one line.
func place(t *testing.T, tex string) map[string]canvas.Text {
	t.Helper()
	lines, err := Set(tex, 20, 1000)
	if err != nil || len(lines) != 1 {
		t.Fatalf("%s: %d lines, %v", tex, len(lines), err)
	}
	signs := map[string]canvas.Text{}
	for _, text := range lines[0].texts {
		signs[text.Line] = text
	}
	return signs
}

func TestSignsStandWhereTeXPutsThem(t *testing.T) {
	s := place(t, `\term{move}{\eta}_k^2 \leftarrow \frac{a}{b} - \begin{pmatrix}1.5 & p\\q & r\end{pmatrix}`)
	for name, holds := range map[string]bool{
		"scripts":  s["2"].At.Y < 0 && s["k"].At.Y > 0 && s["k"].At.X == s["2"].At.X && s["k"].Font.Size < s["η"].Font.Size,
		"fraction": s["a"].At.Y < -6 && s["b"].At.Y > 0 && s["←"].At.X < s["a"].At.X && s["a"].At.X < s["−"].At.X,
		"matrix":   s["1.5"].At.Y == s["p"].At.Y && s["q"].At.Y == s["r"].At.Y && s["q"].At.Y > s["p"].At.Y && s["r"].At.X > s["q"].At.X,
		"styles":   s["η"].Font.Style == canvas.Italic && s["1.5"].Font.Style == canvas.Serif,
		"term":     s["m"].Line == "",
	} {
		if !holds {
			t.Errorf("%s: %v", name, s)
		}
	}
	if half := place(t, `\tfrac12 d`); half["1"].At.Y >= half["2"].At.Y || half["d"].At.Y != 0 {
		t.Errorf("a half is set as %v", half)
	}
	if s := place(t, `\operatorname*{arg\,min}_w`); len(s) != 2 || s["arg min"].Font.Style != canvas.Serif {
		t.Errorf("an operator is set as %v", s)
	}
	gapAfterMinus := func(s map[string]canvas.Text) float64 { return s["x"].At.X - s["−"].At.X }
	if gapAfterMinus(place(t, "=-x")) >= gapAfterMinus(place(t, "y-x")) {
		t.Error("a sign is spaced like a subtraction")
	}
}

func TestLongLinesBreakAndUnknownTeXIsRefused(t *testing.T) {
	if lines, err := Set(`a = 1234567,\quad b = 1234567`, 20, 150); err != nil || len(lines) != 2 || lines[1].texts[0].Line != "b" {
		t.Errorf("%d lines, %v", len(lines), err)
	}
	for tex, cause := range map[string]string{`\heartsuit`: `\heartsuit`, `{x`: "}", `x}`: "}", `\begin{tabular}x`: "tabular", `\frac{1}`: "", `\left(x`: `\right`} {
		if _, err := Set(tex, 20, 100); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", tex, err)
		}
	}
}
