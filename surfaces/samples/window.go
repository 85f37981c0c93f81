package samples

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// Window returns a box of weights about the best fit w, over which the model moves by about twice
// the spread of its outputs: far enough to look plainly wrong, in whatever units the weights are.
func (b *Fitted) Window(w r2.Vec) r2.Box {
	c := *b.train.thinned()
	c.loss, c.ridge = Loss{}, 0
	targets := c.targets
	c.targets = make([]float64, len(targets))
	// With the outputs as targets, the cost is half the mean square of the model's move.
	c.model.Values(w, c.inputs, func(from int, outputs, _, _ []float64) { copy(c.targets[from:], outputs) })

	_, spread := meanAndSpread(c.targets)
	if level, height := meanAndSpread(targets); b.Loss.Kind == Logistic {
		spread = max(spread, 1.5)
	} else {
		spread = cmp.Or(max(spread, height/2), math.Abs(level), 1)
	}
	normal := c.linearise(w).Normal
	valley := 1 / math.Sqrt(max(1-normal.XY/normal.XX*normal.XY/normal.YY, 0))
	side := func(axis r2.Vec) float64 {
		size, strength := math.Abs(r2.Dot(w, axis)), math.Sqrt(normal.Form(axis, axis))
		reach := 2 * spread / strength
		if !(reach > 0 && reach <= math.MaxFloat64) {
			return cmp.Or(size, 1)
		}
		if valley > 1 { // where the weights can make up for each other, follow their valley to about 0
			reach = max(reach, min(reach*valley, 1.2*size))
		}
		return c.tameReach(w, axis, reach, strength)
	}
	return r2.Box{
		Min: r2.Sub(w, r2.Vec{X: side(r2.Vec{X: -1}), Y: side(r2.Vec{Y: -1})}),
		Max: r2.Add(w, r2.Vec{X: side(r2.Vec{X: 1}), Y: side(r2.Vec{Y: 1})}),
	}
}

// tameReach shortens a reach along an axis, to stop before the model explodes or has no value.
// Strength is the model's root-mean-square slope along it.
func (c *fitCost) tameReach(w, axis r2.Vec, reach, strength float64) float64 {
	const parts, mostExcess = 24, 3
	for range 4 {
		for i := 1.0; ; i++ {
			if i > parts {
				return reach
			}
			t := reach * i / parts
			if !(math.Sqrt(2*c.Value(plane.Along(w, t, axis))) <= mostExcess*strength*t) {
				if i > 3 {
					return reach * (i - 1) / parts
				}
				reach = t
				break
			}
		}
	}
	return reach
}
