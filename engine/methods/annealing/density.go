package annealing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

const (
	// A patch is quartered while the cost changes across it by more than maxChange × T, unless it
	// lies more than negligibleCost × T above the lowest point, where the probability is almost 0.
	maxChange, negligibleCost = 2.5, 9
	// refineBudget bounds the quartering of one picture, in about nanoseconds and in levels.
	refineBudget, maxDepth = 1.5e6, 24
)

// costGrid holds the costs on a grid over the domain, from which the density at any T follows.
type costGrid struct {
	of      *surfaces.Surface
	box     r2.Box
	side    int
	patches []patch
	// Buffers for the patches of one level, the next, and those that need no quartering.
	level, next, settled []patch
}

// patch is a cell of the grid, or a part of one.
type patch struct {
	centre r2.Vec
	cost   float64
	change float64 // about how much the cost varies across it
	area   float64 // in cells
	cell   int
}

// fill covers the surface with cells: two to a bar of the histograms, or one if the cost is expensive.
func (f *costGrid) fill(s *surfaces.Surface, box r2.Box) {
	f.of, f.box, f.side = s, box, 2*bins
	if s.Work*float64(f.side*f.side) > refineBudget {
		f.side = bins
	}
	n, size := f.side, box.Size()
	xs, costs := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i] = box.Min.X + size.X*(float64(i)+0.5)/float64(n)
	}
	f.patches = f.patches[:0]
	for j := range n {
		y := box.Min.Y + size.Y*(float64(j)+0.5)/float64(n)
		s.Row(costs, xs, y)
		for i, cost := range costs {
			cell := len(f.patches)
			f.patches = append(f.patches, patch{centre: r2.Vec{X: xs[i], Y: y}, cost: engine.Worst(cost), area: 1, cell: cell})
			if i > 0 {
				compare(&f.patches[cell], &f.patches[cell-1])
			}
			if j > 0 {
				compare(&f.patches[cell], &f.patches[cell-n])
			}
		}
	}
}

func compare(a, b *patch) {
	if change := math.Abs(a.cost - b.cost); engine.Finite(change) {
		a.change, b.change = max(a.change, change), max(b.change, change)
	}
}

// density is the probability of each cell under exp(−C/T)/Z.
type density struct {
	side   int
	shares []float64
}

// density integrates exp(−C/T) over each cell. A cold density is narrower than a cell, and the
// cells' centres alone would give it to the wrong well. It is nil if the cost has no value anywhere.
func (f *costGrid) density(s *surfaces.Surface, box r2.Box, t float64) *density {
	if f.of != s {
		f.fill(s, box)
	}
	lowest := f.refine(t)
	if !engine.Finite(lowest) {
		return nil
	}
	d := &density{f.side, make([]float64, f.side*f.side)}
	total := 0.0
	for i := range f.settled {
		if p := &f.settled[i]; p.cost-lowest <= 2*negligibleCost*t && engine.Finite(p.cost) {
			mass := p.area * acceptProbability(p.cost-lowest, t)
			d.shares[p.cell] += mass
			total += mass
		}
	}
	for i := range d.shares {
		d.shares[i] /= total
	}
	return d
}

// refine fills settled with patches fine enough for temperature t, and returns their lowest cost.
func (f *costGrid) refine(t float64) (lowest float64) {
	f.level, f.settled = append(f.level[:0], f.patches...), f.settled[:0]
	offset := r2.Scale(0.25/float64(f.side), f.box.Size())
	budget := int(refineBudget / (f.of.Work + 40))
	lowest = math.Inf(1)
	for depth := 0; len(f.level) > 0; depth++ {
		floor := min(lowest, lowestCost(f.level))
		coarse := f.level[:0]
		for _, p := range f.level {
			if p.change > maxChange*t && p.cost-p.change <= floor+negligibleCost*t {
				coarse = append(coarse, p)
			} else {
				f.settled, lowest = append(f.settled, p), min(lowest, p.cost)
			}
		}
		if budget -= 4 * len(coarse); budget < 0 || depth == maxDepth {
			f.settled = append(f.settled, coarse...)
			return floor
		}
		f.next = f.next[:0]
		for _, p := range coarse {
			f.quarter(p, offset)
		}
		f.level, f.next, offset = f.next, f.level, r2.Scale(0.5, offset)
	}
	return lowest
}

func lowestCost(patches []patch) float64 {
	lowest := math.Inf(1)
	for i := range patches {
		if patches[i].cost < lowest {
			lowest = patches[i].cost
		}
	}
	return lowest
}

func (f *costGrid) quarter(p patch, offset r2.Vec) {
	var parts [4]patch
	for i := range parts {
		centre := r2.Add(p.centre, r2.Vec{X: offset.X * float64(i&1*2-1), Y: offset.Y * float64(i&2-1)})
		// At the bottom of a bowl the parts cost the same, but the change only falls fourfold.
		parts[i] = patch{centre, engine.Worst(f.of.Value(centre)), p.change / 4, p.area / 4, p.cell}
		for j := range i {
			compare(&parts[i], &parts[j])
		}
	}
	f.next = append(f.next, parts[:]...)
}

// marginal gives the probability of each bar of a histogram.
func (d *density) marginal(a axis) (shares [bins]float64) {
	for cell, share := range d.shares {
		along := [2]int{cell % d.side, cell / d.side}[a]
		shares[along*bins/d.side] += share
	}
	return shares
}

// marks shades each cell by its probability, and circles those that hold a peak too fine to shade.
func (d *density) marks(box r2.Box) []draw.Mark {
	shading := draw.New(draw.Cells, draw.Density, box.Min, box.Max).Named(msg.Raw("exp(−C/T)/Z"))
	shading.Columns, shading.Cells = d.side, make([]byte, len(d.shares))
	peaks := draw.New(draw.Ellipses, draw.Density).Named(msg.T("a peak too narrow to shade"))
	most, cell := slices.Max(d.shares), r2.Scale(1/float64(d.side), box.Size())
	for i, share := range d.shares {
		shading.Cells[i] = byte(math.Round(255 * share / most))
		if share > 0.12 {
			centre := r2.Add(box.Min, r2.Vec{X: cell.X * (float64(i%d.side) + 0.5), Y: cell.Y * (float64(i/d.side) + 0.5)})
			peaks.At = append(peaks.At, centre, r2.Vec{X: 2 * cell.X}, r2.Vec{Y: 2 * cell.Y})
		}
	}
	if len(peaks.At) == 0 {
		return []draw.Mark{shading}
	}
	return []draw.Mark{shading, peaks}
}
