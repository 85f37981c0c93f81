package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/server/render/style"
)

// trail is what can be seen of a run's steps, in their order. It is thinned as the page thins it.
type trail struct {
	kind  engine.Trail
	moves []move
	// spots are the steps of a cloud. Only their ends count.
	spots []move
	// density is 0 for a trail that can be followed by eye, and grows by 1 each time that its ink doubles.
	density int
	// sparse says that it is a walk that can be followed by eye.
	sparse bool
}

// move is the visible part of the move that ends at step k.
type move struct {
	k        int
	from, to r2.Vec
	// lands says that to is the step's own point. If not, the path leaves the view there.
	lands bool
}

// newTrail thins a run's steps. Of a cloud it keeps at most so many spots.
func newTrail(pr *projection, steps []step, kind engine.Trail, mostSpots float64) *trail {
	s, t := style.Marks.Trail, &trail{kind: kind}
	var amount float64
	switch kind {
	case engine.Joined:
		amount = t.thinLine(pr, steps, math.MaxInt) / s.DenseLength
	case engine.Walk:
		t.sparse = t.thinLine(pr, steps, s.LongestWalk) < s.SparseLength && len(t.moves) <= s.SparseWalk
		fallthrough
	case engine.Scattered:
		t.thinCloud(pr, steps)
		amount = float64(len(t.spots)) / s.DenseSpots
	}
	if amount >= 1 {
		t.density = 1 + int(math.Log2(amount))
	}
	// An even share of a long walk's visits shows the same density.
	share := min(1, mostSpots/float64(len(t.spots)))
	if kind == engine.Walk {
		share = min(share, math.Ldexp(1, 3-t.density))
	}
	i := 0.0
	t.spots = slices.DeleteFunc(t.spots, func(move) bool {
		_, phase := math.Modf(i * math.Phi) // unlike a stride, this makes no stripes in a lattice
		i++
		return phase >= share
	})
	return t
}

// thinLine keeps up to so many moves, and returns their length. It leaves out those that are out of
// sight, shorter than a pixel or on top of an earlier one.
func (t *trail) thinLine(pr *projection, steps []step, most int) (length float64) {
	drawn := map[[5]int16]bool{}
	last := xy(math.NaN(), math.NaN())
	for k := 0; k < len(steps) && len(t.moves) < most; k++ {
		at := pr.place(steps[k].w)
		if distance(last, at) < 1 {
			continue
		}
		if from, to, seen := clipSegment(pr.area, last, at); seen {
			// The grid on which two moves are the same grows coarser, but not for short ones: a slow crawl would be lost.
			grid := min(len(t.moves)/style.Marks.Trail.MovesPerGrid, int(math.Log2(1+distance(from, to))))
			if cells := [5]int16{int16(from.X) >> grid, int16(from.Y) >> grid, int16(to.X) >> grid, int16(to.Y) >> grid, int16(grid)}; !drawn[cells] {
				drawn[cells], t.moves = true, append(t.moves, move{k, from, to, to == at})
				length += distance(from, to)
			}
		}
		last = at
	}
	return length
}

// thinCloud keeps the 1st, 2nd, 4th, … of the steps on one spot, so that density still shows.
func (t *trail) thinCloud(pr *projection, steps []step) {
	const mostVisits = 128
	visits := map[[2]int16]int{}
	for k, s := range steps {
		if at := pr.place(s.w); inside(pr.area, at) {
			cell := [2]int16{int16(at.X / 2), int16(at.Y / 2)}
			visits[cell]++
			if n := visits[cell]; n&(n-1) == 0 && n <= mostVisits {
				t.spots = append(t.spots, move{k, at, at, true})
			}
		}
	}
}

func upTo(moves []move, k int) []move {
	end, _ := slices.BinarySearchFunc(moves, k+1, func(m move, k int) int { return m.k - k })
	return moves[:end]
}

// paint draws the trail up to step k. Scale multiplies its widths.
func (t *trail) paint(p pen, l look, glyph string, k int, scale float64) {
	s, moves := style.Marks.Trail, upTo(t.moves, k)
	thin := look{l.colour, 1, scale * s.ThinWidth, nil}
	if t.kind != engine.Joined {
		line := thin.faded(s.ThinOpacity / (1 + float64(t.density)/2))
		if t.sparse {
			line = look{l.colour, 1, scale * s.SparseWidth, nil}
		}
		p.strokeMoves(line, moves)
		t.paintCloud(p, l, glyph, k)
		return
	}
	// However dense a path becomes, its first moves are drawn in full.
	full := len(moves)
	if t.density > 0 {
		full = min(full, s.Opening)
	}
	if t.density > 2 {
		thin.opacity = s.ThinOpacity
	}
	p.strokeMoves(thin, moves[full:])
	p.paintIterates(l, glyph, moves[full:], s.DenseDot, scale)
	l.width = scale * s.Width
	p.strokeMoves(l, moves[:full])
	p.paintIterates(l, glyph, moves[:full], s.Dot, scale)
}

func (t *trail) paintCloud(p pen, l look, glyph string, k int) {
	grades := style.Marks.Trail.Dots
	if t.kind == engine.Walk {
		grades = style.Marks.Trail.Walk
	}
	grade := grades[min((t.density+1)/2, len(grades)-1)]
	if t.density > 0 { // too small for a shape to show
		glyph = "circle"
	}
	var points []r2.Vec
	for _, spot := range upTo(t.spots, k) {
		points = append(points, spot.to)
	}
	p.glyphs(l.faded(grade.Opacity), glyph, grade.Radius, 0, points...)
}

func (p pen) strokeMoves(l look, moves []move) {
	for batch := range slices.Chunk(moves, batchSize) {
		var lines [][]r2.Vec
		for i, m := range batch {
			if i == 0 || batch[i-1].to != m.from {
				lines = append(lines, []r2.Vec{m.from})
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], m.to)
		}
		p.stroke(l, lines...)
	}
}

// paintIterates draws a dot for each step. The dots shrink as they close up, and vanish into the
// line rather than thicken it.
func (p pen) paintIterates(l look, glyph string, moves []move, largest, scale float64) {
	s := style.Marks.Trail
	for _, m := range moves {
		if length := distance(m.from, m.to); m.lands && length > s.DotSpacing {
			p.glyphs(l, glyph, min(scale*largest, scale+s.DotGrowth*length), 0, m.to)
		}
	}
}
