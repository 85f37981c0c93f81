// Package draw is the small closed vocabulary in which methods show their work. The page and
// the figure exporter know these shapes and roles, and nothing of any method.
package draw

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
)

// Shape says how a mark's points are read.
type Shape string

// The shapes.
const (
	Points   Shape = "points"   // a glyph at each point
	Path     Shape = "path"     // a polyline, broken at each PenUp
	Area     Shape = "area"     // a closed, filled polygon
	Segments Shape = "segments" // pairs: from, to
	Lines    Shape = "lines"    // pairs: an endless line through both
	Arrows   Shape = "arrows"   // pairs: tail, head
	Boxes    Shape = "boxes"    // pairs: opposite corners
	Ellipses Shape = "ellipses" // triples: centre, and two conjugate semi-axes as vectors
	Corners  Shape = "corners"  // triples a, b, c: a small right-angle sign at b
	Label    Shape = "label"    // only the mark's Label, at its one point
	Cells    Shape = "cells"    // a raster that fills the box between two points
)

// PenUp breaks a Path.
var PenUp = r2.Vec{X: math.NaN(), Y: math.NaN()}

// Role says what a mark means. Its colour, glyph and dash follow from that.
type Role string

// The roles.
const (
	Step       Role = "step"       // the move itself, in the run's colour
	Gradient   Role = "gradient"   // the part of a move that comes from the gradient
	Memory     Role = "memory"     // the part that comes from earlier moves: momentum, βd, velocity
	Probe      Role = "probe"      // a point that was only tried
	Accepted   Role = "accepted"   // a downhill proposal
	Uphill     Role = "uphill"     // an uphill proposal, accepted all the same
	Rejected   Role = "rejected"   // a refused proposal or an undone move
	Model      Role = "model"      // what the method assumes: a quadratic, a bound, a region
	Theory     Role = "theory"     // what is true or predicted, to compare with
	Guide      Role = "guide"      // construction lines
	Curve      Role = "curve"      // the cost itself, in a profile
	Member     Role = "member"     // one of a population, in the run's colour
	Parent     Role = "parent"     // a member that reproduces
	Best       Role = "best"       // the best so far
	Discarded  Role = "discarded"  // pruned, tabu, not selected
	Active     Role = "active"     // what is pointed at or in use right now
	Train      Role = "train"      // a training sample
	Datum      Role = "datum"      // a training sample among few, large enough to take hold of
	Validation Role = "validation" // a validation sample, or the cost over them
	Density    Role = "density"    // a probability; as Cells, each byte is an opacity
	Bits       Role = "bits"       // as Cells, each byte is a sum of the Bit flags
	Minimum    Role = "minimum"    // a minimum of the surface
	Solution   Role = "solution"   // the lowest minimum under constraints
	Constraint Role = "constraint" // the boundary of the feasible set
	Infeasible Role = "infeasible" // what constraints rule out; it has no outline
)

// The flags of one cell in a matrix of bits.
const (
	BitSet     = 1 << iota // the bit is 1
	BitCrossed             // it came from the second parent
	BitFlipped             // it has just mutated
)

// Edge pins a mark to a side of the plot.
type Edge string

// On an edge, X runs along it in the plot's units and Y, from 0 to 1, reaches into the plot.
const (
	Bottom Edge = "bottom"
	Left   Edge = "left"
)

// Mark is one shape, or many of a kind. An item is one point, pair or triple of At.
type Mark struct {
	Shape Shape
	Role  Role
	At    []r2.Vec

	// Label is written beside the first item: a symbol or a word or two.
	Label msg.Text
	// Name explains the mark in the key.
	Name msg.Text
	// Term ties the mark to the \term of the same name in the step's equations.
	Term string
	// Opacity, from 0 to 1, fades each item.
	Opacity []float64
	// Group replaces the role's colour with one of a palette, counted from 1; 0 keeps it.
	Group int
	// Pickable says that pointing at item i (a row of Cells) asks for the step again with i picked.
	Pickable bool
	Edge     Edge

	// Cells holds a raster of Columns columns, row by row from the least y upwards.
	Cells   []byte
	Columns int
}

// New makes a mark.
func New(shape Shape, role Role, at ...r2.Vec) Mark { return Mark{Shape: shape, Role: role, At: at} }

// Ellipse makes a mark of one ellipse, with its semi-axes along x and y.
func Ellipse(role Role, centre r2.Vec, x, y float64) Mark {
	return New(Ellipses, role, centre, r2.Vec{X: x}, r2.Vec{Y: y})
}

// ItemSize is the number of points in one item. It is never 0.
func (m Mark) ItemSize() int {
	switch m.Shape {
	case Points:
		return 1
	case Segments, Lines, Arrows, Boxes, Cells:
		return 2
	case Ellipses, Corners:
		return 3
	}
	return max(len(m.At), 1)
}

// Labelled returns the mark with a label on the plot.
func (m Mark) Labelled(label msg.Text) Mark { m.Label = label; return m }

// Named returns the mark with an entry in the key.
func (m Mark) Named(name msg.Text) Mark { m.Name = name; return m }

// For returns the mark tied to a term of the step's equations.
func (m Mark) For(term string) Mark { m.Term = term; return m }

// Layer is a set of marks that a reader switches on and off. Its ID is part of links.
type Layer struct {
	ID    string
	Label msg.Text
	// Off layers wait until they are asked for.
	Off bool
	// NeedsPlane layers are not offered on a curve.
	NeedsPlane bool
}

// The layers that methods share.
var (
	Moves      = &Layer{ID: "moves", Label: msg.T("Step arrows")}
	Probes     = &Layer{ID: "probes", Label: msg.T("Probes")}
	Models     = &Layer{ID: "models", Label: msg.T("Models")}
	Population = &Layer{ID: "population", Label: msg.T("Population")}
)

// Panel is a small plot of one step, beside the main one: a profile, a histogram, a matrix, data.
type Panel struct {
	// ID tells a step's panels apart, and stays the same from step to step.
	ID     string
	Title  msg.Text
	X, Y   msg.Text // the axes' names; an axis without one has no ticks
	Box    r2.Box
	Square bool // both axes at one scale
	Marks  []Mark
	// Note is a sentence under the plot. A panel may be a note alone.
	Note msg.Text
}
