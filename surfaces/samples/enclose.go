package samples

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// enclosure holds the bounds of a cost and of its partial derivatives over a box.
type enclosure struct{ value, dx, dy interval.Interval }

func (e enclosure) plus(f enclosure) enclosure {
	return enclosure{interval.Add(e.value, f.value), interval.Add(e.dx, f.dx), interval.Add(e.dy, f.dy)}
}

func sides(box r2.Box) (x, y interval.Interval) {
	return interval.Interval{Lo: box.Min.X, Hi: box.Max.X}, interval.Interval{Lo: box.Min.Y, Hi: box.Max.Y}
}

func halfSquare(a interval.Interval) interval.Interval { return interval.Scale(0.5, interval.Sqr(a)) }

// penalised adds the penalty's bounds to e.
func (p penalty) penalised(e enclosure, x, y interval.Interval) (value, dx, dy interval.Interval) {
	if weight := float64(p); weight > 0 {
		size := interval.Add(halfSquare(x), halfSquare(y))
		e = e.plus(enclosure{interval.Scale(weight, size), interval.Scale(weight, x), interval.Scale(weight, y)})
	}
	return e.value, e.dx, e.dy
}

func (q *squares) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	x, y := sides(box)
	var sum enclosure
	for _, row := range q.triangle {
		miss := interval.Sub(interval.Add(interval.Scale(row[0], x), interval.Scale(row[1], y)), interval.Point(row[2]))
		sum = sum.plus(enclosure{halfSquare(miss), interval.Scale(row[0], miss), interval.Scale(row[1], miss)})
	}
	return q.ridge.penalised(sum, x, y)
}

func (m *meanLoss) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	x, y := sides(box)
	var sum enclosure
	for _, row := range m.rows {
		sum = sum.plus(m.loss.enclose(row, x, y))
	}
	n := interval.Point(float64(len(m.rows)))
	return m.ridge.penalised(enclosure{interval.Div(sum.value, n), interval.Div(sum.dx, n), interval.Div(sum.dy, n)}, x, y)
}

func (neuronLoss) enclose(row []float64, x, y interval.Interval) enclosure {
	z := interval.Add(interval.Scale(row[0], x), y)
	miss := interval.Sub(interval.Tanh(z), interval.Point(row[1]))
	slope := interval.Div(miss, interval.Sqr(interval.Cosh(z)))
	return enclosure{halfSquare(miss), interval.Scale(row[0], slope), slope}
}

func (mixtureLoss) enclose(row []float64, x, y interval.Interval) enclosure {
	a, b := interval.Sub(x, interval.Point(row[0])), interval.Sub(y, interval.Point(row[0]))
	first, second := halfSquare(a), halfSquare(b)
	onePlusExp := func(t interval.Interval) interval.Interval { return interval.Add(interval.Point(1), interval.Exp(t)) }
	// The loss grows with each squared distance, so its bounds are at their ends.
	at := func(p, q float64) interval.Interval {
		near, far := interval.Point(min(p, q)), interval.Point(max(p, q))
		constant := interval.Around(mixtureConstant)
		return interval.Sub(interval.Add(constant, near), interval.Log(onePlusExp(interval.Sub(near, far))))
	}
	return enclosure{
		interval.Interval{Lo: at(first.Lo, second.Lo).Lo, Hi: at(first.Hi, second.Hi).Hi},
		interval.Div(a, onePlusExp(interval.Sub(first, second))),
		interval.Div(b, onePlusExp(interval.Sub(second, first))),
	}
}

func (distanceLoss) enclose(row []float64, x, y interval.Interval) enclosure {
	a, b := interval.Sub(x, interval.Point(row[0])), interval.Sub(y, interval.Point(row[1]))
	distance, cosine := interval.Sqrt(interval.Add(interval.Sqr(a), interval.Sqr(b))), interval.Interval{Lo: -1, Hi: 1}
	if distance.Lo <= 0 {
		return enclosure{distance, cosine, cosine}
	}
	return enclosure{distance, interval.Meet(cosine, interval.Div(a, distance)), interval.Meet(cosine, interval.Div(b, distance))}
}
