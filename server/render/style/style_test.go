package style

import (
	"image/color"
	"math"
	"regexp"
	"slices"
	"testing"

	"zigzag/engine/experiment"
)

func TestColoursAreReadAndMixed(t *testing.T) {
	if got := RGB("#0b5cad"); got != (color.NRGBA{11, 92, 173, 255}) {
		t.Errorf("read %v", got)
	}
	if got := Mix(RGB("#000a64"), RGB("#ff0a00"), 0.25); got != (color.NRGBA{64, 10, 75, 255}) {
		t.Errorf("mixed %v", got)
	}
}

func TestEveryRoleHasAColourAndAGlyph(t *testing.T) {
	hex := regexp.MustCompile(`^#[0-9a-f]{6}$`)
	for name, role := range Default.Roles {
		for _, theme := range []Theme{Default.Light, Default.Dark} {
			if role.Colour != "run" && !hex.MatchString(theme.Colours[role.Colour]) {
				t.Errorf("%s has no colour %q", name, role.Colour)
			}
		}
		if len(Marks.Glyphs[role.Glyph].Radii) == 0 || role.Radius <= 0 || role.Width <= 0 && role.Fill <= 0 || role.Opacity <= 0 {
			t.Errorf("%s cannot be seen: %+v", name, role)
		}
	}
}

func TestRunsDifferWithoutColour(t *testing.T) {
	if len(Default.Runs) < experiment.MaxRuns {
		t.Fatalf("only %d runs have a style", len(Default.Runs))
	}
	for i, a := range Default.Runs {
		if len(Marks.Glyphs[a.Glyph].Radii) == 0 {
			t.Errorf("there is no glyph %q", a.Glyph)
		}
		for j, b := range Default.Runs[:i] {
			if a.Glyph == b.Glyph && slices.Equal(a.Dash, b.Dash) {
				t.Errorf("runs %d and %d differ only in colour", j+1, i+1)
			}
		}
	}
}

// contrast is the ratio of relative luminances that WCAG 2 defines.
func contrast(a, b string) float64 {
	linear := func(channel uint8) float64 {
		c := float64(channel) / 255
		if c <= 0.04045 {
			return c / 12.92
		}
		return math.Pow((c+0.055)/1.055, 2.4)
	}
	luminance := func(c color.NRGBA) float64 {
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	ratio := luminance(RGB(a)) / luminance(RGB(b))
	return max(ratio, 1/ratio)
}

func TestAPresentersContoursAndAllLabelsStandOutFromEveryBand(t *testing.T) {
	for _, theme := range []Theme{Default.Light, Default.Dark} {
		for _, band := range []string{theme.Low, theme.High} {
			s := Marks.Contour
			line, label := Blend(theme.Contour, theme.Ink, s.PresenterInk), Blend(theme.Contour, theme.Ink, s.LabelInk)
			if contrast(line, band) < 3 || contrast(label, band) < 4.5 {
				t.Errorf("on %s, lines have a contrast of %.2f and labels of %.2f", band, contrast(line, band), contrast(label, band))
			}
		}
	}
}

func TestRunsAndWordsStandOutFromThePaper(t *testing.T) {
	for _, dark := range []bool{false, true} {
		theme := Default.Theme(dark)
		if isDark := RGB(theme.Paper).G < 128; isDark != dark {
			t.Errorf("Theme(%v) has the paper %s", dark, theme.Paper)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(theme.Runs)))) != len(Default.Runs) {
			t.Errorf("the runs' colours are %v", theme.Runs)
		}
		for _, colour := range append([]string{theme.Ink, theme.Colours["grey"]}, theme.Runs...) {
			if ratio := contrast(colour, theme.Paper); ratio < 4 {
				t.Errorf("%s on %s has a contrast of %.1f", colour, theme.Paper, ratio)
			}
		}
	}
}
