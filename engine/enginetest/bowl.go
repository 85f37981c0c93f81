package enginetest

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
)

// Bowl is a quadratic with its minimum at the origin, and a start.
type Bowl struct {
	// Link holds the surface and the start.
	Link     string
	Min, Max float64 // the eigenvalues
}

// Bowls returns the same n random bowls every time: of any tilt, up to 1,000 times steeper one way
// than the other, and with costs of any scale over six powers of ten.
func Bowls(n int) []Bowl {
	random := rand.New(rand.NewPCG(1, 2))
	bowls := make([]Bowl, n)
	for i := range bowls {
		b := &bowls[i]
		b.Min = math.Pow(10, 6*random.Float64()-4)
		b.Max = b.Min * math.Pow(10, 3*random.Float64())
		b.Link = "surface=quadratic,l1:" + param.Format(b.Min) + ",l2:" + param.Format(b.Max) +
			",angle:" + param.Format(90*random.Float64()) +
			"&start=" + param.Format(8*random.Float64()-4) + "," + param.Format(8*random.Float64()-4)
	}
	return bowls
}

// Near reports whether two points are within a tolerance, relative to 1 + the size of the second.
func Near(got, want r2.Vec, tolerance float64) bool {
	return r2.Norm(r2.Sub(got, want)) <= tolerance*(1+r2.Norm(want))
}
