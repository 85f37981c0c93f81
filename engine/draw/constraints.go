package draw

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/feasible"
)

// KKTLayer holds the picture of the KKT conditions.
var KKTLayer = &Layer{ID: "kkt", Label: msg.T("KKT balance")}

// KKT draws −g at a constrained minimum as the sum of the active constraints' normals. All the
// arrows have one scale, at which the longest spans a fifth of the domain. On a curve they lie level.
func KKT(k feasible.KKT, s *surfaces.Surface, labelled bool) []Mark {
	if len(k.Forces) == 0 {
		return nil
	}
	k.W = s.Drawn(k.W)
	share := func(v r2.Vec) float64 { return r2.Norm(plane.Over(v, plane.Units(s.Domain))) }
	longest := share(k.Grad)
	for _, force := range k.Forces {
		longest = max(longest, share(r2.Scale(force.Multiplier, force.Normal)))
	}
	scale := 0.2 / longest
	tip := plane.Along(k.W, -scale, k.Grad)
	// A label stands beyond its arrow's head, where the arrows are furthest apart.
	var marks, labels []Mark
	label := func(role Role, head r2.Vec, text string) {
		away := r2.Sub(head, k.W)
		labels = append(labels, New(Label, role, plane.Along(head, 0.035/share(away), away)).Labelled(msg.Raw(text)))
	}
	sum, name := New(Arrows, Gradient, k.W, tip).For("downhill"), "−g"
	for _, force := range k.Forces {
		i, head := feasible.Subscript(force.Of), plane.Along(k.W, scale*force.Multiplier, force.Normal)
		if term := "λ" + i + "∇c" + i; len(k.Forces) == 1 { // the two arrows would hide each other
			name += " = " + term
		} else {
			marks = append(marks, New(Segments, Theory, head, tip), New(Arrows, Memory, k.W, head).For("normals"))
			label(Memory, head, term)
		}
	}
	if !labelled {
		return append(marks, sum)
	}
	label(Gradient, tip, name)
	return append(append(marks, sum), labels...)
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
