package contour

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Vertex is a point of a ring, counted in cells from the grid's least corner.
type Vertex struct {
	r2.Vec
	// Seam says that the edge which ends here is no contour: it runs along the box, a hole, a
	// pole or a jump. It bounds the fill, and is never stroked.
	Seam bool
}

// Ring is a closed polygon.
type Ring []Vertex

// Map is a set of contours. Rings that cut a hole in a group run the other way round, so the
// even-odd and the non-zero rule fill it alike.
type Map struct {
	// Above covers, for each level, where the field is at least that.
	Above [][]Ring
	// Holes covers where the field has no value.
	Holes []Ring
}

// Options say how exactly to trace.
type Options struct {
	// Tolerance is how far, in cells, a simplified ring may stray.
	Tolerance float64
	// Field is asked wherever the grid alone would mislead: in narrow valleys, at corners, poles
	// and the edges of holes. It may be nil; if not, the grid's values are altered.
	Field Field
	// Evaluations is about the most that Field is asked. Progress is told of them.
	Evaluations int
	Progress    Progress
}

// Trace finds the contours of a grid at up to 250 rising levels. It fails only if Progress does.
func Trace(g *Grid, levels []float64, o Options) (Map, error) {
	t := &tracer{Grid: g, levels: append([]float64{math.Inf(-1)}, levels...), tolerance: o.Tolerance}
	if o.Field != nil {
		t.exact = newRefiner(g, o)
		t.exact.moveNodes(levels)
	}
	starts, holed := t.classify()
	m := Map{Above: make([][]Ring, len(levels))}
	for i := range levels {
		m.Above[i] = t.rings(uint8(i+1), starts[i+1])
	}
	if holed {
		// The box, less where there is a value.
		x, y := float64(g.Columns-1), float64(g.Rows-1)
		box := Ring{{r2.Vec{}, true}, {r2.Vec{Y: y}, true}, {r2.Vec{X: x, Y: y}, true}, {r2.Vec{X: x}, true}}
		m.Holes = append(t.rings(0, starts[0]), box)
	}
	if t.exact != nil {
		return m, t.exact.err
	}
	return m, nil
}

type tracer struct {
	*Grid
	// levels begins with −∞, whose region is where there is a value at all.
	levels    []float64
	tolerance float64
	exact     *refiner

	// bands counts the levels that each node reaches. It has a frame of zeros, so all rings close.
	bands []uint8
	// seen holds, plus one, the last level whose ring passed on the left of each node.
	seen []uint8
	ring Ring
}

// classify fills bands, and lists for each level the nodes at which a row enters its region.
func (t *tracer) classify() (starts [][]int32, holed bool) {
	stride := t.Columns + 2
	t.bands = make([]uint8, stride*(t.Rows+2))
	t.seen = make([]uint8, len(t.bands))
	starts = make([][]int32, len(t.levels))
	for j := range t.Rows {
		first := (j+1)*stride + 1
		values := t.Values[j*t.Columns:][:t.Columns]
		bands := t.bands[first:][:len(values)]
		band := 0
		for i := 0; i < len(values); {
			v := values[i]
			for ; band < len(t.levels) && v >= t.levels[band]; band++ {
				starts[band] = append(starts[band], int32(first+i))
			}
			for band > 0 && !(v >= t.levels[band-1]) {
				band--
			}
			bands[i] = uint8(band)
			i++
			if band == 0 {
				holed = true
				continue
			}
			low, high := t.levels[band-1], math.Inf(1)
			if band < len(t.levels) {
				high = t.levels[band]
			}
			i += fillWhile(bands[i:], values[i:], low, high, uint8(band))
		}
	}
	return starts, holed
}

// fillWhile gives the band to the leading values that lie in [low, high), and counts them.
func fillWhile(bands []uint8, values []float64, low, high float64, band uint8) int {
	bands = bands[:len(values)]
	for i, v := range values {
		if !(v >= low && v < high) {
			return i
		}
		bands[i] = band
	}
	return len(values)
}

func (t *tracer) rings(level uint8, starts []int32) []Ring {
	var rings []Ring
	for _, start := range starts {
		if t.seen[start] == level+1 {
			continue
		}
		ring := t.walk(level, int(start))
		if t.exact != nil {
			ring = t.exact.sharpen(ring, t.levels[level])
		}
		if ring = simplify(ring, t.tolerance); len(ring) > 2 {
			rings = append(rings, ring)
		}
	}
	return rings
}

// walk goes once round a region, from one grid edge that leaves it to the next. The ring is valid
// until the next walk. Its Seam flags mark the vertices that are not on the level.
func (t *tracer) walk(level uint8, start int) Ring {
	stride, bands, ring, height := t.Columns+2, t.bands, t.ring[:0], t.levels[level]
	// The node (x, y) is inside, and its neighbour at (x+dx, y+dy) outside.
	x, y, dx, dy := start%stride-1, start/stride-1, -1, 0
	for at := start; ; {
		if dx < 0 {
			if t.seen[at] == level+1 {
				t.ring = ring
				return ring
			}
			t.seen[at] = level + 1
		}
		here := r2.Vec{X: float64(x), Y: float64(y)}
		switch {
		case uint(x+dx) >= uint(t.Columns) || uint(y+dy) >= uint(t.Rows):
			ring = append(ring, Vertex{here, true})
		case t.exact != nil && t.exact.bent(x, y, dx, dy):
			ring = append(ring, t.exact.crossing(x, y, dx, dy, height))
		default:
			i := y*t.Columns + x
			ring = append(ring, between(here, r2.Vec{X: float64(x + dx), Y: float64(y + dy)},
				t.Values[i], t.Values[i+dy*t.Columns+dx], height))
		}

		side, ahead := dy*stride+dx, dx*stride-dy
		straight, across := bands[at+ahead] > level, bands[at+ahead+side] > level
		if across && !straight {
			across = t.centre(min(x, x+dx-dy), min(y, y+dy+dx)) >= height
		}
		switch {
		case across:
			at, x, y, dx, dy = at+ahead+side, x-dy+dx, y+dx+dy, dy, -dx
		case straight:
			at, x, y = at+ahead, x-dy, y+dx
		default:
			dx, dy = -dy, dx
		}
	}
}

// between places a level on the line from a point inside its region to one outside.
func between(in, out r2.Vec, inside, outside, level float64) Vertex {
	share := (inside - level) / (inside - outside)
	if !(share >= 0 && share <= 1) {
		return Vertex{in, true}
	}
	return Vertex{Vec: r2.Vec{X: in.X + share*(out.X-in.X), Y: in.Y + share*(out.Y-in.Y)}}
}

// centre gives the value in the middle of a cell, which says which opposite corners are joined.
func (t *tracer) centre(x, y int) float64 {
	if t.exact != nil {
		return t.exact.centre(x, y)
	}
	v := t.Values[y*t.Columns+x:]
	return (v[0] + v[1] + v[t.Columns] + v[t.Columns+1]) / 4
}
