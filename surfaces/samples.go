package surfaces

import "gonum.org/v1/gonum/spatial/r2"

var sampled []*Entry

// Samples is the data behind a cost that is a mean over rows.
type Samples struct {
	Train, Validation [][]float64
	// Held is the cost over the validation rows; it is nil when there are none.
	Held Cost
	// One returns the cost of one training row and its gradient. Their means over the rows are
	// the surface's cost and gradient.
	One func(row int, w r2.Vec) (float64, r2.Vec)
}
