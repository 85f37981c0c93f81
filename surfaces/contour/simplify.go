package contour

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// simplify drops the vertices that lie within tolerance of a straight edge, in one pass that
// overwrites its input. An edge becomes a seam if either end was off the level.
func simplify(ring Ring, tolerance float64) Ring {
	n := len(ring)
	first, last := ring[0], ring[0]
	anchor, kept := first.Vec, 0
	var s sleeve
	seam := first.Seam || ring[1%n].Seam
	for i := 1; i <= n; i++ {
		next := first
		if i < n {
			next = ring[i]
		}
		nextSeam := last.Seam || next.Seam
		if nextSeam != seam || !s.admit(r2.Sub(next.Vec, anchor), tolerance) {
			ring[kept] = Vertex{last.Vec, seam}
			kept++
			anchor, seam, s = last.Vec, nextSeam, sleeve{}
			s.admit(r2.Sub(next.Vec, anchor), tolerance)
		}
		last = next
	}
	ring[kept] = Vertex{first.Vec, seam}
	return slices.Clone(ring[:kept+1])
}

// sleeve is the fan of directions in which an edge from the origin passes close to every point so
// far (Zhao and Saalfeld). The directions are slopes in the frame of the first of those points.
type sleeve struct {
	axis             r2.Vec
	low, high, reach float64
}

// admit reports whether the edge may end at p, and if so narrows the fan to keep p close.
func (s *sleeve) admit(p r2.Vec, tolerance float64) bool {
	if s.reach == 0 {
		if length := math.Sqrt(r2.Norm2(p)); length > tolerance {
			*s = sleeve{r2.Scale(1/length, p), -tolerance / length, tolerance / length, length}
		}
		return true
	}
	along, across := r2.Dot(s.axis, p), r2.Cross(s.axis, p)
	if along < s.reach || across < s.low*along || across > s.high*along {
		return false
	}
	inverse := 1 / along
	s.low, s.high, s.reach = max(s.low, (across-tolerance)*inverse), min(s.high, (across+tolerance)*inverse), along
	return true
}
