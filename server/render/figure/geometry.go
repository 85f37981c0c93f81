package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

func xy(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(b, a))) }

// between returns the point a share of the way from a to b.
func between(a, b r2.Vec, share float64) r2.Vec { return r2.Add(a, r2.Scale(share, r2.Sub(b, a))) }

// heading is the angle of the direction from a to b.
func heading(a, b r2.Vec) float64 { return math.Atan2(b.Y-a.Y, b.X-a.X) }

func moved(from r2.Vec, angle, length float64) r2.Vec {
	sin, cos := math.Sincos(angle)
	return xy(from.X+length*cos, from.Y+length*sin)
}

func isNumber(p r2.Vec) bool { return !math.IsNaN(p.X+p.Y) && !math.IsInf(p.X+p.Y, 0) }

func grown(b r2.Box, margin float64) r2.Box {
	return r2.Box{Min: r2.Sub(b.Min, xy(margin, margin)), Max: r2.Add(b.Max, xy(margin, margin))}
}

func inside(b r2.Box, p r2.Vec) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

func overlap(a, b r2.Box) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func corners(b r2.Box) []r2.Vec {
	return []r2.Vec{b.Min, xy(b.Max.X, b.Min.Y), b.Max, xy(b.Min.X, b.Max.Y)}
}

func closed(polygon []r2.Vec) []r2.Vec { return append(slices.Clip(polygon), polygon[0]) }

// reversed turns polygons the other way round, so that they cut holes.
func reversed(polygons ...[]r2.Vec) [][]r2.Vec {
	turned := make([][]r2.Vec, len(polygons))
	for i, polygon := range polygons {
		turned[i] = slices.Clone(polygon)
		slices.Reverse(turned[i])
	}
	return turned
}

// sides returns, for each side of a box, how far a point lies on the inner side of it.
func sides(b r2.Box, p r2.Vec) [4]float64 {
	return [4]float64{p.X - b.Min.X, b.Max.X - p.X, p.Y - b.Min.Y, b.Max.Y - p.Y}
}

// clipSegment returns the part of a segment that is in a box (Liang and Barsky). An end that is in
// the box is returned as it is.
func clipSegment(box r2.Box, a, b r2.Vec) (from, to r2.Vec, seen bool) {
	if !isNumber(a) || !isNumber(b) {
		return a, b, false
	}
	enter, leave, depthsOfB := 0.0, 1.0, sides(box, b)
	for side, depthA := range sides(box, a) {
		switch depthB := depthsOfB[side]; {
		case depthA < 0 && depthB < 0:
			return a, b, false
		case depthA < 0:
			enter = max(enter, depthA/(depthA-depthB))
		case depthB < 0:
			leave = min(leave, depthA/(depthA-depthB))
		}
	}
	if from, to = between(a, b, enter), b; leave < 1 {
		to = between(a, b, leave)
	}
	return from, to, enter <= leave
}

// clipLines returns the parts of polylines that are in a box. A point that is no number is a gap.
func clipLines(box r2.Box, lines ...[]r2.Vec) (parts [][]r2.Vec) {
	for _, line := range lines {
		joined := false
		for i := 1; i < len(line); i++ {
			from, to, seen := clipSegment(box, line[i-1], line[i])
			if seen && joined {
				parts[len(parts)-1] = append(parts[len(parts)-1], to)
			} else if seen {
				parts = append(parts, []r2.Vec{from, to})
			}
			joined = seen && to == line[i]
		}
	}
	return parts
}

// clipPolygon returns the part of a polygon that is in a box (Sutherland and Hodgman).
func clipPolygon(box r2.Box, polygon []r2.Vec) []r2.Vec {
	if !slices.ContainsFunc(polygon, func(p r2.Vec) bool { return !inside(box, p) }) {
		return polygon
	}
	polygon = slices.DeleteFunc(slices.Clone(polygon), func(p r2.Vec) bool { return !isNumber(p) })
	for side := range 4 {
		kept := make([]r2.Vec, 0, len(polygon)+4)
		for i, b := range polygon {
			a := polygon[(i+len(polygon)-1)%len(polygon)]
			depthA, depthB := sides(box, a)[side], sides(box, b)[side]
			if (depthA < 0) != (depthB < 0) {
				kept = append(kept, between(a, b, depthA/(depthA-depthB)))
			}
			if depthB >= 0 {
				kept = append(kept, b)
			}
		}
		polygon = kept
	}
	return polygon
}
