package minima

import (
	"math"
	"slices"

	"zigzag/surfaces/bound"
	"zigzag/surfaces/classify"
)

// The work that each part of a survey may take, in about nanoseconds.
const boundWork, gridWork, listWork = 3e8, 4e7, 6e7

const (
	// mostBoxes bounds the queue, and so the memory: under 1 MB.
	mostBoxes = 16_000
	// A box that has no lower bound after so many cuts, at a thousandth of the domain, holds a pole or a 0/0.
	unboundedDepth = 20
	// mostLowest is the most points that are listed for having the least cost.
	mostLowest = 64
)

// prover is a search for the least cost, with bounds.
type prover struct {
	*searcher
	// best is the lowest point so far. Rise and blur are the relief and the rounding where it was last settled.
	best       Minimum
	rise, blur float64
	// open holds the boxes that may hold a point as low as best, and aside those that cannot usefully be cut.
	open  bound.Queue
	aside []bound.Box
}

// within returns a share of the rise round the best point, allowing for rounding.
func (p *prover) within(share float64) float64 { return share*p.rise + p.blur }

// proved reports whether no box can be much lower than the best point.
func (p *prover) proved() bool {
	floor := p.best.Cost - p.within(provedShare)
	return (len(p.open) == 0 || p.open[0].Lower >= floor) && !slices.ContainsFunc(p.aside, func(b bound.Box) bool { return b.Lower < floor })
}

func (p *Problem) newProver(goOn func() bool) *prover {
	s := p.newSearcher()
	s.ask = goOn
	return &prover{searcher: s, best: Minimum{Cost: math.Inf(1)}}
}

// tighten bounds a box and tries a point in it. It reports whether the box may hold a lowest point.
func (p *prover) tighten(box bound.Box) (bound.Box, bool) {
	box, try, hasValue := box.Tighten(p.searcher)
	if hasValue && box.Lower < p.best.Cost {
		p.best = lower(p.best, Minimum{W: try, Cost: p.height(try, p.domain)})
	}
	return box, hasValue && box.Lower <= p.best.Cost+p.within(equalShare)
}

// settleBest takes the best point to the bottom of its well, which prunes boxes sooner than cutting would.
func (p *prover) settleBest() {
	if finite(p.best.Cost) {
		p.best = lower(p.best, p.settle(p.best.W, p.domain, 1e-4*p.width))
		p.rise, p.blur = p.relief(p.best), p.rounding(p.best.W)
	}
}

// closeGap halves the box with the lowest bound, until none is lower than the best point or the work is spent.
func (p *prover) closeGap(work float64) {
	if whole, mayHold := p.tighten(bound.Whole(p.domain)); mayHold || finite(p.best.Cost) {
		p.open.Push(whole)
	}
	p.settleBest()
	settled, nextSettling := p.best.Cost, p.spent
	for len(p.open) > 0 && len(p.open)+len(p.aside) < mostBoxes && p.spent < work && p.goOn() {
		// A proof is enough once it has been slow in coming.
		closed := p.open[0].Lower >= p.best.Cost-p.within(equalShare) || p.spent > work/10 && p.proved()
		if p.best.Cost < settled && (closed || p.spent > nextSettling) {
			p.settleBest()
			settled, nextSettling = p.best.Cost, 1.5*p.spent
			continue
		}
		if closed {
			break
		}
		box := p.open.Pop()
		left, right, ok := box.Halve()
		if !ok || math.IsInf(box.Lower, -1) && box.Depth >= unboundedDepth {
			p.aside = append(p.aside, box)
			continue
		}
		for _, half := range [...]bound.Box{left, right} {
			if half, mayHold := p.tighten(half); mayHold {
				p.open.Push(half)
			}
		}
	}
	p.settleBest()
}

// searchGrid descends from the dips of a fine grid. Where bounds are too loose for a proof, they
// may also have misled the search.
func (p *prover) searchGrid() {
	n, limit := int(min(max(math.Sqrt(gridWork/2/p.price), 7), 400)), p.spent+gridWork
	for _, dip := range p.gridDips(p.domain, n) {
		if p.spent > limit || !p.goOn() {
			break
		}
		p.best = lower(p.best, p.settle(dip.W, p.domain, p.width/float64(n)))
	}
	p.settleBest()
}

// starts returns a point in each small box that may hold a lowest point, lowest first.
func (p *prover) starts() []Minimum {
	const depth, most = 20, 3000
	limit := p.spent + listWork/2
	boxes := slices.DeleteFunc(append(p.open, p.aside...), func(b bound.Box) bool { return b.Lower > p.best.Cost+p.within(equalShare) })
	for level := 0; level < depth && p.spent < limit; level++ {
		var finer, large []bound.Box
		for _, box := range boxes {
			if box.Depth <= level {
				large = append(large, box)
			} else {
				finer = append(finer, box)
			}
		}
		if len(large) > most {
			break
		}
		for _, box := range large {
			left, right, _ := box.Halve()
			for _, half := range [...]bound.Box{left, right} {
				if half, mayHold := p.tighten(half); mayHold && p.goOn() {
					finer = append(finer, half)
				}
			}
		}
		boxes = finer
	}
	var starts []Minimum
	for i := 0; i < len(boxes) && p.goOn(); i += 1 + len(boxes)/int(min(2*most, 1+listWork/4/p.price)) {
		centre := boxes[i].Center()
		starts = append(starts, Minimum{W: centre, Cost: p.height(centre, p.domain)})
	}
	return sortByCost(starts)
}

// addLowest adds to the minima the points that have the least cost, spread out along any valley.
// It reports whether there may be more.
func (p *prover) addLowest(minima []Minimum) (_ []Minimum, partial bool) {
	if p.rise == 0 && p.proved() { // the cost is the same everywhere
		return minima, true
	}
	const apart = 1.0 / 512
	starts, valleySpacing := p.starts(), 1.0/40
	// A valley's floor crosses many parts of the domain, and a level region covers them.
	for p.cellsHolding(starts, valleySpacing) > 2*mostLowest && valleySpacing < 0.2 {
		valleySpacing *= 1.25
	}
	nearValley := func(w Minimum) bool {
		return slices.ContainsFunc(minima, func(m Minimum) bool { return m.Valley && p.share(m.W, w.W) < valleySpacing })
	}
	listed, limit := len(minima), p.spent+listWork
	var tried []Minimum
	for _, start := range append([]Minimum{p.best}, starts...) {
		if len(minima) >= listed+mostLowest || p.spent > limit || !p.goOn() {
			return minima, true
		}
		p.spent += float64(2 * (len(tried) + len(minima)))
		if nearValley(start) || slices.ContainsFunc(tried, func(m Minimum) bool { return p.share(m.W, start.W) < apart }) {
			continue
		}
		tried = append(tried, start)
		m := lower(start, p.settle(start.W, p.domain, apart*p.width/4))
		if m.Cost > p.best.Cost+p.within(equalShare) || nearValley(m) || p.isListed(m, minima) {
			continue
		}
		p.best = lower(p.best, m)
		m.Valley = p.shape(confined{p.searcher}, m.W) == classify.Valley
		minima = append(minima, m)
	}
	return minima, !p.proved() || slices.ContainsFunc(minima, func(m Minimum) bool { return m.Valley })
}

// cellsHolding counts the cells of a grid over the domain that hold a point. Side is a cell's share of the domain.
func (p *prover) cellsHolding(points []Minimum, side float64) int {
	cells := map[[2]float64]bool{}
	for _, m := range points {
		cells[[2]float64{math.Floor((m.W.X - p.domain.Min.X) / p.width / side), math.Floor((m.W.Y - p.domain.Min.Y) / p.width / side)}] = true
	}
	return len(cells)
}

// isListed reports whether one of the minima is m, but for rounding.
func (p *prover) isListed(m Minimum, minima []Minimum) bool {
	return slices.ContainsFunc(minima, func(other Minimum) bool {
		return p.share(m.W, other.W) < NearShare && other.Cost <= m.Cost+p.within(equalShare) && p.fallsAllTheWay(m.W, other.W, p.within(equalShare))
	})
}
