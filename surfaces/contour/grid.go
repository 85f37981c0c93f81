// Package contour traces the level sets of a cost as closed rings, and chooses their levels.
package contour

import "gonum.org/v1/gonum/spatial/r2"

// Field is a function of the plane, NaN where it has no value. Every surfaces.Cost is one.
type Field interface {
	Value(w r2.Vec) float64
	Row(dst, xs []float64, y float64)
}

// Grid holds a field's values at evenly spaced nodes, row by row from the least y. The outermost
// nodes lie on the box, so there are at least two each way.
type Grid struct {
	Box           r2.Box
	Columns, Rows int
	Values        []float64
}

// Progress is told of each batch of evaluations, and stops the work by returning an error.
type Progress func(evaluations int) error

// Sample evaluates the field on a grid.
func Sample(f Field, box r2.Box, columns, rows int, progress Progress) (*Grid, error) {
	g := &Grid{box, columns, rows, make([]float64, columns*rows)}
	xs := make([]float64, columns)
	for i := range xs {
		xs[i] = g.Place(r2.Vec{X: float64(i)}).X
	}
	for j := range rows {
		f.Row(g.Values[j*columns:][:columns], xs, g.Place(r2.Vec{Y: float64(j)}).Y)
		if err := progress(columns); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Place turns a position counted in cells into a point of the plane.
func (g *Grid) Place(p r2.Vec) r2.Vec {
	return r2.Vec{
		X: g.Box.Min.X + (g.Box.Max.X-g.Box.Min.X)*(p.X/float64(g.Columns-1)),
		Y: g.Box.Min.Y + (g.Box.Max.Y-g.Box.Min.Y)*(p.Y/float64(g.Rows-1)),
	}
}

// Value interpolates with Catmull–Rom cubics, which are exact on a quadratic. A grid can thus
// stand in for a smooth field that is costly. The outermost cells only extend their neighbours.
// It needs four nodes each way.
func (g *Grid) Value(w r2.Vec) float64 {
	var value [1]float64
	g.Row(value[:], []float64{w.X}, w.Y)
	return value[0]
}

// Row interpolates as Value does, at (xs[i], y).
func (g *Grid) Row(dst, xs []float64, y float64) {
	j, v := locate(y, g.Box.Min.Y, g.Box.Max.Y, g.Rows)
	var across [4]float64
	held := -1
	for n, x := range xs {
		i, u := locate(x, g.Box.Min.X, g.Box.Max.X, g.Columns)
		if i != held {
			held = i
			for k := range across {
				column := g.Values[j*g.Columns+i+k:]
				across[k] = cubic(column[0], column[g.Columns], column[2*g.Columns], column[3*g.Columns], v)
			}
		}
		dst[n] = cubic(across[0], across[1], across[2], across[3], u)
	}
}

// locate finds the first of the four nodes around x, and how far x lies beyond the second.
func locate(x, from, to float64, nodes int) (first int, t float64) {
	at := (x - from) / (to - from) * float64(nodes-1)
	first = min(max(int(at)-1, 0), nodes-4)
	return first, at - float64(first+1)
}

func cubic(a, b, c, d, t float64) float64 {
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}
