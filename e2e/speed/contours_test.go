package speed

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/surfaces/contour"
)

// sample evaluates a link's surface over its domain.
func sample(b *testing.B, link string, side int) *contour.Grid {
	surface := enginetest.Parse(b, link).Surface
	grid, err := contour.Sample(surface, surface.Domain, side, side, func(int) error { return nil })
	check(b, err)
	return grid
}

func contours(b *testing.B, t *table) {
	const side, count = 512, 24
	for _, c := range []struct {
		name   string
		levels []float64
		target float64
	}{
		{"Rosenbrock", floats.LogSpan(make([]float64, count), 0.1, 2000), 10},
		{"Rastrigin", floats.Span(make([]float64, count), 3, 75), 5},
	} {
		grid := sample(b, "surface="+c.name, side)
		ours := func() measurement {
			var traced contour.Map
			var err error
			time := meanTime(1, func() { traced, err = contour.Trace(grid, c.levels, contour.Options{Tolerance: 0.1}) })
			check(b, err)
			return measurement{time, lengths(traced)}
		}
		input := object{"values": grid.Values, "side": side, "levels": c.levels}
		results := bestOf(20, ours, foreignPeer(b, python, "contour", input), foreignPeer(b, node, "contour", input))
		agree(b, "contourpy", results[0].Result, results[1].Result, 0.01)
		agree(b, "d3-contour", results[0].Result, results[2].Result, 0.01)
		t.compare("Contours, 512², 24 levels, "+c.name, c.target, results[0].Time, timing{"contourpy", results[1].Time}, timing{"d3-contour", results[2].Time})
	}
}

// lengths gives the length of the lines at each level, in cells.
func lengths(traced contour.Map) []float64 {
	sums := make([]float64, len(traced.Above))
	for level, rings := range traced.Above {
		for _, ring := range rings {
			for i, to := range ring {
				if !to.Seam {
					sums[level] += r2.Norm(r2.Sub(to.Vec, ring[(i+len(ring)-1)%len(ring)].Vec))
				}
			}
		}
	}
	return sums
}
