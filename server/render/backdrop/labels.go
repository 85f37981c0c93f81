package backdrop

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/contour"
)

// Label is the cost of one contour, to be written across its line.
type Label struct {
	Text string
	// Places lie on the line, the best first. The painter takes the first that nothing else covers.
	Places []r2.Vec
}

// Lengths for labels, in CSS pixels.
const (
	// pixelsPerLabel of the view's shorter side make room for one label.
	pixelsPerLabel = 90
	// edgeMargin is kept from the view's edges, and leastRing is the least width of a ring that a label leaves in sight.
	edgeMargin, leastRing = 22, 36
	placesApart           = 60
)

// Labels names a few evenly spaced contours of a view whose size in CSS pixels is given.
func (b *Backdrop) Labels(view r2.Box, size r2.Vec) (labels []Label) {
	const mostLabels = 6
	cost, _ := b.Rings()
	stride := int(math.Ceil(float64(len(b.Levels)) / min(max(min(size.X, size.Y)/pixelsPerLabel, 2), mostLabels)))
	for i := stride / 2; i < len(b.Levels); i += stride {
		if places := labelPlaces(cost.Above[i], view, size); len(places) > 0 {
			labels = append(labels, Label{levelText(b.Levels, i), places})
		}
	}
	return labels
}

// levelText writes a level with three digits, or with enough to be right to a twentieth of the gap to its neighbours.
func levelText(levels []float64, i int) string {
	gap := math.Inf(1)
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(levels) {
			gap = min(gap, math.Abs(levels[j]-levels[i]))
		}
	}
	if math.Abs(levels[i]) < 1e-9*gap && len(levels) > 1 {
		return "0"
	}
	needed := math.Floor(math.Log10(math.Abs(levels[i]))) - math.Floor(math.Log10(gap/10)) + 1
	if !(needed > 3) {
		needed = 3
	}
	return msg.Digits(levels[i], int(min(needed, 16)))
}

// labelPlaces picks points far apart where the line is most nearly level, so that text lies along it.
func labelPlaces(rings []contour.Ring, view r2.Box, size r2.Vec) (places []r2.Vec) {
	const mostPlaces = 5
	type candidate struct {
		w, pixel r2.Vec
		penalty  float64
	}
	pixelOf := func(w r2.Vec) r2.Vec {
		return r2.Vec{X: (w.X - view.Min.X) / view.Size().X * size.X, Y: (w.Y - view.Min.Y) / view.Size().Y * size.Y}
	}
	inner := r2.Box{Min: r2.Vec{X: edgeMargin, Y: edgeMargin}, Max: r2.Vec{X: size.X - edgeMargin, Y: size.Y - edgeMargin}}
	byX := func(a, b contour.Vertex) int { return cmp.Compare(a.X, b.X) }
	var candidates []candidate
	for _, ring := range rings {
		if pixelOf(slices.MaxFunc(ring, byX).Vec).X-pixelOf(slices.MinFunc(ring, byX).Vec).X < leastRing {
			continue
		}
		for i, to := range ring {
			from := ring[(i+len(ring)-1)%len(ring)]
			along := r2.Sub(pixelOf(to.Vec), pixelOf(from.Vec))
			// A straight contour may be one edge across the whole view.
			parts := math.Min(math.Ceil(r2.Norm(along)/placesApart), 64)
			for part := 0.5; part < parts && !to.Seam; part++ {
				w := r2.Add(from.Vec, r2.Scale(part/parts, r2.Sub(to.Vec, from.Vec)))
				if at := pixelOf(w); inner.Contains(at) {
					offCentre := r2.Norm(r2.Sub(at, inner.Center())) / r2.Norm(size)
					candidates = append(candidates, candidate{w, at, math.Abs(along.Y)/r2.Norm(along) + offCentre})
				}
			}
		}
	}
	for len(candidates) > 0 && len(places) < mostPlaces {
		best := slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.penalty, b.penalty) })
		places = append(places, best.w)
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return r2.Norm(r2.Sub(c.pixel, best.pixel)) < placesApart })
	}
	return places
}
