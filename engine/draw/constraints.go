package draw

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/feasible"
)

// KKTLayer holds the picture of the KKT conditions.
var KKTLayer = &Layer{ID: "kkt", Label: msg.T("KKT balance")}

// KKT draws −g at a constrained minimum as the sum of the active constraints' normals. All the
// arrows have one scale, at which the longest spans a fifth of the domain.
func KKT(k feasible.KKT, domain r2.Box, labelled bool) []Mark {
	if len(k.Forces) == 0 {
		return nil
	}
	share := func(v r2.Vec) float64 { return r2.Norm(plane.Over(v, plane.Units(domain))) }
	longest := share(k.Grad)
	for _, force := range k.Forces {
		longest = max(longest, share(r2.Scale(force.Multiplier, force.Normal)))
	}
	scale := 0.2 / longest
	tip := plane.Along(k.W, -scale, k.Grad)
	var marks []Mark
	sum := New(Arrows, Gradient, k.W, tip).For("downhill").Named(msg.Raw("−g = Σ λᵢ∇cᵢ")).Labelled(msg.Raw("−g"))
	for _, force := range k.Forces {
		i, end := feasible.Subscript(force.Of), plane.Along(k.W, scale*force.Multiplier, force.Normal)
		term := "λ" + i + "∇c" + i
		if len(k.Forces) == 1 { // the two arrows would hide each other
			sum.Label = msg.Raw("−g = " + term)
			break
		}
		marks = append(marks, New(Segments, Theory, end, tip), New(Arrows, Memory, k.W, end).For("normals").Labelled(msg.Raw(term)))
	}
	marks = append(marks, sum)
	for i := range marks {
		if !labelled {
			marks[i].Label, marks[i].Name = msg.Text{}, msg.Text{}
		}
	}
	return marks
}

// Contours makes a Path of the rings of a grid, without their seams.
func Contours(role Role, grid *contour.Grid, rings []contour.Ring) Mark {
	path := New(Path, role)
	for _, ring := range rings {
		last := ring[len(ring)-1]
		drawing := false
		for _, v := range ring {
			if !v.Seam && !drawing {
				if len(path.At) > 0 {
					path.At = append(path.At, PenUp)
				}
				path.At = append(path.At, grid.Place(last.Vec))
			}
			if drawing = !v.Seam; drawing {
				path.At = append(path.At, grid.Place(v.Vec))
			}
			last = v
		}
	}
	return path
}

// Region makes one Area of the rings of a grid. Each is joined to the first by a way there and back,
// which covers nothing, so the role must have no outline.
func Region(role Role, grid *contour.Grid, rings []contour.Ring) Mark {
	area := New(Area, role)
	for _, ring := range rings {
		for _, v := range append(slices.Clip(ring), ring[0], rings[0][0]) {
			area.At = append(area.At, grid.Place(v.Vec))
		}
	}
	return area
}
