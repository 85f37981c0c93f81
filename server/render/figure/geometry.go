package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
)

func vec(p vg.Point) r2.Vec { return r2.Vec{X: float64(p.X), Y: float64(p.Y)} }

func point(v r2.Vec) vg.Point { return vg.Point{X: vg.Length(v.X), Y: vg.Length(v.Y)} }

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func distance(a, b vg.Point) vg.Length { return vg.Length(r2.Norm(vec(b.Sub(a)))) }

// towards is the unit vector from a to b.
func towards(a, b vg.Point) vg.Point { return b.Sub(a).Scale(1 / distance(a, b)) }

func inset(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Add(vg.Point{X: by, Y: by}), Max: r.Max.Sub(vg.Point{X: by, Y: by})}
}

func within(r vg.Rectangle, p vg.Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

func isNumber(p vg.Point) bool {
	return !math.IsNaN(float64(p.X+p.Y)) && !math.IsInf(float64(p.X+p.Y), 0)
}

func closed(polygon []vg.Point) []vg.Point { return append(slices.Clip(polygon), polygon[0]) }

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

// around spaces points on a circle, from an angle in degrees; every second one is drawn in by waist.
func around(centre vg.Point, radius float64, count int, from, waist float64) []vg.Point {
	points := make([]vg.Point, count)
	for i := range points {
		r := radius * (1 - waist*float64(i%2))
		sin, cos := math.Sincos((from/360 + float64(i)/float64(count)) * 2 * math.Pi)
		points[i] = centre.Add(vg.Point{X: vg.Length(r * cos), Y: vg.Length(r * sin)})
	}
	return points
}

// reversed turns polygons the other way round, so that they cut holes.
func reversed(polygons [][]vg.Point) [][]vg.Point {
	turned := make([][]vg.Point, len(polygons))
	for i, polygon := range polygons {
		turned[i] = slices.Clone(polygon)
		slices.Reverse(turned[i])
	}
	return turned
}
