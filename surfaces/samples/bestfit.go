package samples

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/leastsquares"
)

// fitSteps bounds each descent of the search for the best fit.
const fitSteps = 80

// Best looks for the weights of least cost, in whatever units they are, for a few milliseconds.
// It proves nothing. Where the classes are Separable, it fits targets that are a little less sure.
// It reports false if no weights that it tried give the cost a value.
func (b *Fitted) Best() (w r2.Vec, ok bool) {
	if len(b.Known) > 0 {
		return b.Known[0], true
	}
	all := *b.train
	if b.Separable() {
		all.targets = slices.Clone(all.targets)
		for i, y := range all.targets {
			all.targets[i] = 0.05 + 0.9*y
		}
	}
	few, starts := all.thinned(), []r2.Vec{{}}
	if !b.Model.Linear() {
		starts = few.likelyStarts()
	}
	least := math.Inf(1)
	for _, start := range starts {
		end := leastsquares.Minimise(few, start, fitSteps).W
		if math.IsNaN(all.Value(end)) { // a row that was skipped has no value there
			end = start
		}
		// Of fits that are equally good, the one with fewer negative weights is the usual way to write it.
		if cost := all.Value(end); cost < least*(1-1e-6) || cost <= least*(1+1e-6) && negatives(end) < negatives(w) {
			w, least = end, cost
		}
	}
	if ok = least <= math.MaxFloat64; ok {
		w = leastsquares.Minimise(&all, w, min(fitSteps, int(3e7/all.work()))).W
	}
	return w, ok
}

func negatives(w r2.Vec) float64 { return -math.Copysign(1, w.X) - math.Copysign(1, w.Y) }

// LeadsTo reports whether the Levenberg–Marquardt method goes from a start to a fit as good as the best.
func (b *Fitted) LeadsTo(best r2.Vec) func(start r2.Vec) bool {
	few := b.train.thinned()
	goal := leastsquares.Minimise(few, best, fitSteps).Cost
	return func(start r2.Vec) bool {
		return leastsquares.Minimise(few, start, fitSteps).Cost <= goal+1e-6*(few.Value(start)-goal)
	}
}

// WithoutValue returns a point at which the model has no value with any of the weights that it
// tries, large and small, as ln x has none at 0.
func (b *Fitted) WithoutValue() (p r2.Vec, found bool) {
	// None is a whole number, for which alone a negative x has a power.
	sizes := [...]float64{0.7, -0.3, 1e-9, -1e-9, 1e-70, 1e3 + 0.37, -1e3 - 0.37, 1e13 + 0.37, -1e13 - 0.37}
	hasValue := func(x float64) bool {
		for _, first := range &sizes {
			for _, second := range &sizes {
				if math.Abs(b.Model.Value(r2.Vec{X: first, Y: 0.6 * second}, x)) <= math.MaxFloat64 {
					return true
				}
			}
		}
		return false
	}
	i := slices.IndexFunc(b.Points, func(p r2.Vec) bool { return !hasValue(b.input(p.X)) })
	return b.Points[max(i, 0)], i >= 0
}

// Scatter estimates the standard deviation of the targets about the model, in a way that
// outliers do not move: from the median error. It is at least a small share of the targets' own.
func (b *Fitted) Scatter(w r2.Vec) float64 {
	const medianOfNormal = 0.6745
	sizes := make([]float64, len(b.train.inputs))
	for i, x := range b.train.inputs {
		sizes[i] = math.Abs(b.Model.Value(w, x) - b.train.targets[i])
	}
	slices.Sort(sizes)
	targets := slices.Sorted(slices.Values(b.train.targets))
	spread := cmp.Or(targets[3*len(targets)/4]-targets[len(targets)/4], math.Abs(targets[len(targets)/2]), 1)
	return max(sizes[len(sizes)/2]/medianOfNormal, spread/50)
}

// thinned returns the cost over a few rows, spread evenly from the least input to the greatest.
func (c *fitCost) thinned() *fitCost {
	n, most := len(c.inputs), int(min(max(3000/c.model.Work(), 8), 48))
	if n <= most || c.model.Linear() && n <= 10*most {
		return c
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(c.inputs[i], c.inputs[j]) })
	few := &fitCost{model: c.model, loss: c.loss, ridge: c.ridge}
	for k := range most {
		i := order[k*(n-1)/(most-1)]
		few.inputs, few.targets = append(few.inputs, c.inputs[i]), append(few.targets, c.targets[i])
	}
	return few
}

// likelyValues lists what a weight might be, given the sizes of x and y: an amplitude, a rate, a
// power, a place or a width. The coarse list is a part of the fine one.
func (c *fitCost) likelyValues() (coarse, fine []float64) {
	middle, width := meanAndSpread(c.inputs)
	level, height := meanAndSpread(c.targets)
	x, y := cmp.Or(math.Hypot(middle, width), 1), cmp.Or(math.Hypot(level, height), 1)
	width = cmp.Or(width, x)
	for _, size := range []float64{1, x, 1 / x, y, y / x, width, 1 / width} {
		coarse = append(coarse, size, -size)
		for _, times := range []float64{0.01, 0.1, 0.3, 3, 10} {
			fine = append(fine, size*times, -size*times)
		}
	}
	for i := 1.0; i <= 8; i++ {
		fine = append(fine, middle+width*(i-4.5)/2.5, (i+0.5)/width)
	}
	coarse = append(coarse, middle)
	return coarse, append(fine, coarse...)
}

// likelyStarts tries each likely value of one weight with the best value that it finds for the
// other, and returns the best few of these pairs.
func (c *fitCost) likelyStarts() (starts []r2.Vec) {
	const eachWay = 6
	coarse, fine := c.likelyValues()
	for _, free := range [...]r2.Vec{{X: 1}, {Y: 1}} {
		var found []leastsquares.Point
		for _, fixed := range fine {
			base := r2.Vec{X: fixed * free.Y, Y: fixed * free.X}
			best := leastsquares.Point{Cost: math.Inf(1)}
			try := func(w r2.Vec) {
				if cost := c.Value(w); cost < best.Cost {
					best.W, best.Cost = w, cost
				}
			}
			for _, value := range coarse {
				try(plane.Along(base, value, free))
			}
			// One Gauss–Newton step is exact for a weight in which the model is linear.
			if p := c.linearise(best.W); best.Cost <= math.MaxFloat64 {
				try(plane.Along(p.W, -r2.Dot(p.Grad, free)/p.Normal.Form(free, free), free))
				found = append(found, best)
			}
		}
		slices.SortStableFunc(found, func(p, q leastsquares.Point) int { return cmp.Compare(p.Cost, q.Cost) })
		found = slices.CompactFunc(found, func(p, q leastsquares.Point) bool {
			return q.Cost-p.Cost <= 1e-3*q.Cost && p.Cost-q.Cost <= 1e-3*p.Cost
		})
		for _, p := range found[:min(len(found), eachWay)] {
			starts = append(starts, p.W)
		}
	}
	return starts
}
