package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"zigzag/engine"
)

// trail is what can be seen of a run's steps, in their order.
type trail struct {
	moves []move
	// dots are steps with no other dot on top of them; only their ends count.
	dots []move
	// exits are the first few moves that leave the view, cut at its edge.
	exits []move
}

// move ends at step k.
type move struct {
	k        int
	from, to vg.Point
}

const mostExits = 4

// thin keeps what would show of a run: not moves within a pixel, nor those over earlier ones.
func (f *figure) thin(t *track) (kept trail) {
	type cell struct{ x, y int16 }
	cellOf := func(p vg.Point, side vg.Length) cell { return cell{int16(p.X / side), int16(p.Y / side)} }
	drawn, dotted := map[[2]cell]bool{}, map[cell]bool{}
	view := vgdraw.Canvas{Rectangle: f.data}
	last := f.stepAt(t, f.times[len(f.times)-1])
	if slices.Contains(f.ghosts, t) {
		last = len(t.steps) - 1
	}
	from, ink := f.place(t.steps[0].w), 0.0
	before := vg.Point{X: -100, Y: -100}
	for k, s := range t.steps[:last+1] {
		to := f.place(s.w)
		// Dots on a crawling path would only thicken it.
		if dot := cellOf(to, 2); within(f.data, to) && !dotted[dot] && (distance(before, to) > 3 || t.Method.Trail == engine.Scattered) {
			dotted[dot], kept.dots = true, append(kept.dots, move{k, to, to})
		}
		before = to
		if !isNumber(to) || distance(from, to) < 1 && k < last {
			continue
		}
		line := []vg.Point{from, to}
		if from = to; !isNumber(line[0]) {
			continue
		}
		if !within(f.data, line[0]) || !within(f.data, to) {
			pieces := view.ClipLinesXY(line)
			if len(pieces) == 0 || len(pieces[0]) < 2 {
				continue
			}
			line = pieces[0]
		}
		m := move{k, line[0], line[len(line)-1]}
		if !within(f.data, to) && len(kept.exits) < mostExits && distance(m.from, m.to) > 0 {
			kept.exits = append(kept.exits, m)
		}
		if ends := [2]cell{cellOf(m.from, 0.5), cellOf(m.to, 0.5)}; !drawn[ends] {
			drawn[ends], kept.moves = true, append(kept.moves, m)
			ink += float64(distance(m.from, m.to)) + 12
		}
	}
	// An animation draws its trails in every frame, and a race has many.
	share := 1 / math.Sqrt(float64(len(f.times)*len(f.tracks)))
	kept.moves = sample(kept.moves, 1.2e6*share/ink)
	kept.dots = sample(kept.dots, 20e3*share/float64(len(kept.dots)))
	return kept
}

// sample keeps about a share of the moves: the first ones all, then evenly spread stretches. It
// never joins steps that were not joined.
func sample(moves []move, share float64) []move {
	if !(share < 1) {
		return moves
	}
	const stretch = 4
	first := int(float64(len(moves)) * share / 4)
	kept := slices.Clone(moves[:first])
	for i, m := range moves[first:] {
		if _, phase := math.Modf(float64(i/stretch) * math.Phi); phase < share*0.75 {
			kept = append(kept, m)
		}
	}
	return kept
}

func upTo(moves []move, k int) []move {
	end, _ := slices.BinarySearchFunc(moves, k+1, func(m move, k int) int { return m.k - k })
	return moves[:end]
}
