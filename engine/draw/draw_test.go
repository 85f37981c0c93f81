package draw_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
)

func TestAWorkedEquationBracketsWhatWouldBeMisread(t *testing.T) {
	for want, e := range map[string]draw.Equation{
		`{1} - {(-2)}`:                              draw.Eq("", "@ - @", 1, -2.0),
		`{-2} + {0.33333}`:                          draw.Eq("", "@ + @", -2.0, 1.0/3),
		`{(-2)}^2 + {2}^2`:                          draw.Eq("", "@^2 + @^2", -2.0, 2.0),
		`{(1{\times}10^{-9})}^2`:                    draw.Eq("", "@^2", 1e-9),
		`-{\begin{pmatrix}-1\\\infty\end{pmatrix}}`: draw.Eq("", "-@", r2.Vec{X: -1, Y: math.Inf(1)}),
	} {
		if got := e.Filled(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnItemHasThePointsThatItsShapeNeeds(t *testing.T) {
	for shape, want := range map[draw.Shape]int{draw.Points: 1, draw.Arrows: 2, draw.Boxes: 2, draw.Ellipses: 3, draw.Corners: 3, draw.Path: 6} {
		if got := draw.New(shape, draw.Step, make([]r2.Vec, 6)...).ItemSize(); got != want {
			t.Errorf("%s: %d points, want %d", shape, got, want)
		}
	}
}

func TestAHistogramIsADensity(t *testing.T) {
	bars, area := dataMarks(t, "surface=mixture,n:1000&run=em", 0, draw.Boxes, draw.Guide)[0].At, 0.0
	for i := 0; i < len(bars); i += 2 {
		area += (bars[i+1].X - bars[i].X) * (bars[i+1].Y - bars[i].Y)
	}
	if math.Abs(area-1) > 1e-12 {
		t.Errorf("its area is %v", area)
	}
}
