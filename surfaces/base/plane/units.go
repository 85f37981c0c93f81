package plane

import "gonum.org/v1/gonum/spatial/r2"

// MostAspect is the most by which a box's sides may differ while x and y share one scale.
const MostAspect = 4

// Skewed reports whether the box's sides differ so much that x and y each need a scale of their own.
func Skewed(box r2.Box) bool {
	size := box.Size()
	const most = MostAspect * (1 + 1e-9)
	return (size.X > most*size.Y || size.Y > most*size.X) && !Flat(box)
}

// Interval returns the domain of a cost in one variable: a box with no height, at y = 0.
func Interval(from, to float64) r2.Box { return r2.Box{Min: r2.Vec{X: from}, Max: r2.Vec{X: to}} }

// Flat reports whether the box is an Interval.
func Flat(box r2.Box) bool { return box.Min.Y == box.Max.Y && box.Min.X < box.Max.X }

// Holds reports whether w is in the box. Unlike Box.Contains, it is right for an Interval too.
func Holds(box r2.Box, w r2.Vec) bool {
	return w.X >= box.Min.X && w.X <= box.Max.X && w.Y >= box.Min.Y && w.Y <= box.Max.Y
}

// Shorter returns the box's shorter side, or an Interval's length.
func Shorter(box r2.Box) float64 {
	size := box.Size()
	if Flat(box) {
		return size.X
	}
	return min(size.X, size.Y)
}

// Units returns the lengths against which x and y are measured in a box: its two sides if it is
// Skewed, and otherwise its longer side twice.
func Units(box r2.Box) r2.Vec {
	size := box.Size()
	if Skewed(box) {
		return size
	}
	longer := max(size.X, size.Y)
	return r2.Vec{X: longer, Y: longer}
}

// Over divides two vectors coordinate by coordinate.
func Over(a, b r2.Vec) r2.Vec { return r2.Vec{X: a.X / b.X, Y: a.Y / b.Y} }

// Clamp returns the point of the box that is nearest to w.
func Clamp(w r2.Vec, box r2.Box) r2.Vec {
	return r2.Vec{X: min(max(w.X, box.Min.X), box.Max.X), Y: min(max(w.Y, box.Min.Y), box.Max.Y)}
}

// Grow returns the box with the same centre and sides so many times as long.
func Grow(box r2.Box, times float64) r2.Box {
	half := r2.Scale(times/2, box.Size())
	return r2.Box{Min: r2.Sub(box.Center(), half), Max: r2.Add(box.Center(), half)}
}
