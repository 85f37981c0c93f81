package protocol

import "gonum.org/v1/gonum/spatial/r2"

// BackdropRequest is answered by one or more Backdrops, each better than the last.
type BackdropRequest struct {
	Link string `json:"link"`
	Box  Box    `json:"box"`
	// Width and Height are the size of the box, in CSS pixels.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Step matters only when the surface drifts.
	Step float64 `json:"step,omitempty"`
	// Draft asks for something cheaper and smaller, while the user drags.
	Draft bool `json:"draft,omitempty"`
	// Reached is the best point of the runs on screen, if it is lower than a Backdrop's `unproved`.
	Reached *Vec `json:"reached,omitempty"`
}

// Backdrop is the contours of a view. Its payload is varints (LEB128): one group of rings for each
// level, one group for where the cost has no value, and then `validation` groups for the levels of
// the validation cost.
//
// A group is a count of rings, and a ring is a count of vertices. A vertex is its change from the
// last (from 0, 0 in each ring), in 1/`scale` of the box: 2·zigzag(dx) + seam, then zigzag(dy).
// Rings are closed. Filled even-odd, group i covers where the cost is at least levels[i]. An edge
// that ends in a vertex with seam 1 runs along the box or a hole: it is filled, but never stroked.
type Backdrop struct {
	Box    Box       `json:"box"`
	Scale  int       `json:"scale"`
	Levels []float64 `json:"levels"`
	// Shades gives each band's place from 0 (the theme's low) to 1. There is one more than the
	// levels: the first lies under all.
	Shades     []float64 `json:"shades"`
	Validation int       `json:"validation"`
	// Marks are the minima and the surface's layers, such as its gradient field.
	Marks []Mark `json:"marks"`
	// Labels name a few of the contours. A draft has none.
	Labels []ContourLabel `json:"labels,omitempty"`
	// Unproved is the lowest cost found in the domain, where it is not proved to be the least.
	Unproved *float64 `json:"unproved,omitempty"`
	// Coarse says that another backdrop follows: a finer one, or one whose minima have been proved.
	Coarse bool `json:"coarse,omitempty"`
}

// ContourLabel is a contour's cost, with the places on its line where it may be written, the best first.
type ContourLabel struct {
	Text   string      `json:"text"`
	Places Coordinates `json:"places"`
}

// NewContourLabel gives the places as many digits as a view needs.
func NewContourLabel(text string, places []r2.Vec, view r2.Box) ContourLabel {
	return ContourLabel{text, Coordinates{places, DigitsFor(view)}}
}

// MeshRequest is answered by a Mesh.
type MeshRequest struct {
	Link string  `json:"link"`
	Box  Box     `json:"box"`
	Step float64 `json:"step,omitempty"`
}

// Mesh is the surface in 3-D. Its payload is `size`² float32 heights from 0 to 1, row by row from
// the least y, with NaN where the cost has no value.
type Mesh struct {
	Box  Box `json:"box"`
	Size int `json:"size"`
	// Costs rise, and each has its place in Heights, to interpolate in.
	Costs   []float64 `json:"costs"`
	Heights []float64 `json:"heights"`
	// Contours are the heights of the contour lines.
	Contours []float64 `json:"contours"`
}
