package contour

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// refiner asks the field itself wherever straight lines between nodes would not do.
type refiner struct {
	*Grid
	Options
	err error
	// moved indexes places, from 1, for the nodes that have been moved.
	moved   []int32
	places  []r2.Vec
	centres map[int]float64
	// gaps remembers the edges that have one, since many levels may fall into it.
	gaps  map[[4]int32]gap
	spare Ring
}

// gap is a place where the field jumps from one value to another.
type gap struct {
	at              r2.Vec
	inside, outside float64
}

func newRefiner(g *Grid, o Options) *refiner {
	return &refiner{Grid: g, Options: o, moved: make([]int32, len(g.Values)), centres: map[int]float64{}, gaps: map[[4]int32]gap{}}
}

func (r *refiner) affordable() bool { return r.Evaluations > 0 && r.err == nil }

func (r *refiner) value(p r2.Vec) float64 {
	r.Evaluations--
	if r.err == nil {
		r.err = r.Progress(1)
	}
	return r.Field.Value(r.Place(p))
}

func (r *refiner) node(x, y int) r2.Vec {
	if i := r.moved[y*r.Columns+x]; i > 0 {
		return r.places[i-1]
	}
	return r2.Vec{X: float64(x), Y: float64(y)}
}

// moveNodes moves nodes onto the floors of valleys and the crests of ridges that hide a level between
// two nodes. A valley narrower than a cell then stays one ring, not many small ones.
func (r *refiner) moveNodes(levels []float64) {
	type change struct {
		node  int
		value float64
	}
	var changes []change
	v, columns := r.Values, r.Columns
	for y := 1; y < r.Rows-1 && r.affordable(); y++ {
		below, row, above := v[(y-1)*columns:][:columns], v[y*columns:][:columns], v[(y+1)*columns:][:columns]
		for x := 1; x < columns-1; x++ {
			c := row[x]
			inRow, inColumn := (row[x-1]-c)*(row[x+1]-c) > 0, (below[x]-c)*(above[x]-c) > 0
			if !inRow && !inColumn {
				continue
			}
			a, b, axis := row[x-1], row[x+1], r2.Vec{X: 1}
			if !inRow || inColumn && math.Abs(below[x]+above[x]-2*c) > math.Abs(a+b-2*c) {
				a, b, axis = below[x], above[x], r2.Vec{Y: 1}
			}
			// A V-shaped valley falls furthest beyond the node: by half the neighbours' difference.
			sign := math.Copysign(1, a-c)
			here, _ := slices.BinarySearch(levels, c)
			if furthest, _ := slices.BinarySearch(levels, c-sign*math.Abs(a-b)/2); furthest == here {
				continue
			}
			place, value := r.extreme(r2.Vec{X: float64(x), Y: float64(y)}, axis, c, sign)
			r.places = append(r.places, place)
			r.moved[y*columns+x] = int32(len(r.places))
			changes = append(changes, change{y*columns + x, value})
		}
	}
	for _, c := range changes {
		v[c.node] = c.value
	}
}

// extreme seeks the least sign·value within a cell of p along an axis.
func (r *refiner) extreme(p, axis r2.Vec, value, sign float64) (r2.Vec, float64) {
	for reach := 0.4; reach > 1e-3; reach /= 2 {
		for _, way := range [2]float64{reach, -reach} {
			q := plane.Along(p, way, axis)
			if v := r.value(q); sign*v < sign*value {
				p, value = q, v
				break
			}
		}
	}
	return p, value
}

// bent reports whether the field is too far from linear between a node and its neighbour.
func (r *refiner) bent(x, y, dx, dy int) bool {
	i, step := y*r.Columns+x, dy*r.Columns+dx
	if r.moved[i]|r.moved[i+step] != 0 {
		return true
	}
	rise, v := r.Values[i+step]-r.Values[i], r.Values
	// The error of a straight line is an eighth of this ratio, in cells.
	limit := 0.2 * math.Abs(rise)
	if uint(x-dx) < uint(r.Columns) && uint(y-dy) < uint(r.Rows) && !(math.Abs(v[i]-v[i-step]-rise) < limit) {
		return true
	}
	return uint(x+2*dx) < uint(r.Columns) && uint(y+2*dy) < uint(r.Rows) && !(math.Abs(v[i+2*step]-v[i+step]-rise) < limit)
}

// crossing finds by bisection where the region of a level ends between a node and its neighbour.
// If the values on the two sides never close in, it ends at a hole, a pole or a jump.
func (r *refiner) crossing(x, y, dx, dy int, level float64) Vertex {
	edge := [4]int32{int32(x), int32(y), int32(dx), int32(dy)}
	if g, known := r.gaps[edge]; known && g.inside >= level && !(g.outside >= level) {
		return Vertex{g.at, true}
	}
	in, out := r.node(x, y), r.node(x+dx, y+dy)
	inside, outside := r.Values[y*r.Columns+x], r.Values[(y+dy)*r.Columns+x+dx]
	for range 10 {
		if !r.affordable() {
			return between(in, out, inside, outside, level)
		}
		middle, rise := plane.Midpoint(in, out), inside-outside
		v := r.value(middle)
		straight := math.Abs(inside+outside-2*v) < 0.1*rise
		if v >= level {
			in, inside = middle, v
		} else {
			out, outside = middle, v
		}
		if straight {
			return between(in, out, inside, outside, level)
		}
	}
	r.gaps[edge] = gap{plane.Midpoint(in, out), inside, outside}
	return Vertex{plane.Midpoint(in, out), true}
}

// centre gives the value in the middle of a cell: of its diagonal along a valley, if it has one.
func (r *refiner) centre(x, y int) float64 {
	i := y*r.Columns + x
	v, known := r.centres[i]
	if !known {
		a, b := r.node(x, y), r.node(x+1, y+1)
		if min(r.moved[i+1], 1)+min(r.moved[i+r.Columns], 1) > min(r.moved[i], 1)+min(r.moved[i+r.Columns+1], 1) {
			a, b = r.node(x+1, y), r.node(x, y+1)
		}
		v = r.Values[i]
		if r.affordable() {
			v = r.value(plane.Midpoint(a, b))
		}
		r.centres[i] = v
	}
	return v
}

// sharpen restores the corners that the grid has cut off. The result is valid until the next call.
func (r *refiner) sharpen(ring Ring, level float64) Ring {
	sharp, n := r.spare[:0], len(ring)
	a, b, c := ring[n-1], ring[0], ring[1%n]
	for i := range ring {
		d := ring[(i+2)%n]
		sharp = append(sharp, b)
		if !a.Seam && !b.Seam && !c.Seam && !d.Seam {
			if tip, ok := corner(a.Vec, b.Vec, c.Vec, d.Vec); ok && r.passes(level, tip, plane.Midpoint(b.Vec, c.Vec)) {
				sharp = append(sharp, Vertex{Vec: tip})
			}
		}
		a, b, c = b, c, d
	}
	r.spare = sharp
	return sharp
}

// passes reports whether a level crosses the ray from base to tip, within a tenth of a cell of the tip.
func (r *refiner) passes(level float64, tip, base r2.Vec) bool {
	const near = 0.1
	out := r2.Sub(tip, base)
	if r2.Norm2(out) < 4*near*near || !r.affordable() {
		return false
	}
	out = r2.Scale(near, r2.Unit(out))
	return (r.value(r2.Add(tip, out))-level)*math.Copysign(1, r.value(r2.Sub(tip, out))-level) < 0
}

// corner extends the edges ab and dc to where they meet, if they turn by over 30° and meet nearby.
func corner(a, b, c, d r2.Vec) (tip r2.Vec, ok bool) {
	u, v := r2.Sub(b, a), r2.Sub(d, c)
	turn := r2.Cross(u, v)
	if r2.Dot(u, v) > 0 && 4*turn*turn < r2.Norm2(u)*r2.Norm2(v) {
		return tip, false
	}
	gap := r2.Sub(c, b)
	ahead := r2.Scale(r2.Cross(gap, v)/turn, u)
	return r2.Add(b, ahead), r2.Dot(ahead, u) > 0 && r2.Cross(u, gap)/turn > 0 && r2.Norm2(ahead) < 9
}
