// Package plane holds the few operations on points and 2×2 matrices that gonum's r2 lacks.
package plane

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Along returns w + t·d.
func Along(w r2.Vec, t float64, d r2.Vec) r2.Vec { return r2.Add(w, r2.Scale(t, d)) }

// Midpoint returns the point half way between a and b.
func Midpoint(a, b r2.Vec) r2.Vec { return r2.Scale(0.5, r2.Add(a, b)) }

// Times multiplies two vectors coordinate by coordinate.
func Times(a, b r2.Vec) r2.Vec { return r2.Vec{X: a.X * b.X, Y: a.Y * b.Y} }

// Perpendicular returns v turned a right angle anticlockwise.
func Perpendicular(v r2.Vec) r2.Vec { return r2.Vec{X: -v.Y, Y: v.X} }

// Taxicab returns the distance |Δx| + |Δy|, which is far cheaper than r2.Norm.
func Taxicab(a, b r2.Vec) float64 { return math.Abs(a.X-b.X) + math.Abs(a.Y-b.Y) }

// Square returns the box that reaches so far from its centre along each axis.
func Square(centre r2.Vec, reach float64) r2.Box {
	corner := r2.Vec{X: reach, Y: reach}
	return r2.Box{Min: r2.Sub(centre, corner), Max: r2.Add(centre, corner)}
}

// Finite reports whether neither coordinate is NaN or infinite.
func Finite(v r2.Vec) bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}
