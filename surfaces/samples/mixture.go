package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Mixture returns the negative log-likelihood of draws from two unit Gaussians, as a function of their means.
func Mixture(d Draw, separation float64) (objective.Cost, *Set) {
	rows, half := d.rows(1), separation/2
	for i, row := range rows {
		row[0] += half * float64(i%2*2-1)
	}
	cost := &meanLoss{loss: mixtureLoss{}, rows: rows}
	return cost, &Set{Train: rows, One: cost.one, Model: MixtureModel}
}

// mixtureConstant is −ln of the peak of one of the two Gaussians, whose weight is ½.
var mixtureConstant = math.Log(2 * math.Sqrt(2*math.Pi))

// Responsibilities returns the probabilities that x came from the first and from the second
// Gaussian of a MixtureModel. Each keeps its digits however small it is.
func Responsibilities(x float64, w r2.Vec) r2.Vec {
	logOdds := (w.X - w.Y) * (x - (w.X+w.Y)/2)
	e := math.Exp(-math.Abs(logOdds))
	likelier := 1 / (1 + e)
	if logOdds < 0 {
		return r2.Vec{X: e * likelier, Y: likelier}
	}
	return r2.Vec{X: likelier, Y: e * likelier}
}

// mixtureLoss is −ln(½φ(x − w1) + ½φ(x − w2)) for the row [x].
type mixtureLoss struct{}

func (mixtureLoss) at(row []float64, w r2.Vec) (float64, r2.Vec) {
	r, a, b := Responsibilities(row[0], w), w.X-row[0], w.Y-row[0]
	// The density is the nearer Gaussian's over its responsibility, which cannot underflow.
	return mixtureConstant + min(a*a, b*b)/2 + math.Log(max(r.X, r.Y)), r2.Vec{X: r.X * a, Y: r.Y * b}
}

func (mixtureLoss) hessian(row []float64, w r2.Vec) plane.Sym {
	r := Responsibilities(row[0], w)
	return plane.Sym{XX: r.X, YY: r.Y}.Add(plane.Outer(r2.Vec{X: w.X - row[0], Y: row[0] - w.Y}).Scale(-r.X * r.Y))
}

// sweep multiplies the rows' densities, and takes a logarithm only before a product underflows.
// It splits exp(−(x − w1)²/2) into exp(x·w1 − x²/2), which is geometric, and exp(−w1²/2).
func (mixtureLoss) sweep(sums []float64, rows [][]float64, xs []float64, y float64) bool {
	spacing, reach, ok := evenly(xs)
	if !ok || reach+widestInput(rows) > 25 { // so that a density is at least 1e-136
		return false
	}
	columns := make([]struct{ bell, product float64 }, len(sums))
	for i, w1 := range xs {
		columns[i].bell, columns[i].product = math.Exp(-w1*w1/2), 1
	}
	for _, row := range rows {
		x := row[0]
		e, ratio, second := math.Exp(x*(xs[0]-x/2)), math.Exp(x*spacing), math.Exp(-(x-y)*(x-y)/2)
		for i := range columns {
			c := &columns[i]
			if c.product *= (e*c.bell + second) / 2; c.product < 1e-150 {
				sums[i] -= math.Log(c.product)
				c.product = 1
			}
			e *= ratio
		}
	}
	for i, c := range columns {
		sums[i] += float64(len(rows))*(mixtureConstant-math.Ln2) - math.Log(c.product)
	}
	return true
}
