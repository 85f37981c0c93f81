package figure

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/style"
	"zigzag/surfaces"
)

// projection carries the plane to an area of the figure. It works from a nearby origin, to stay
// exact at a deep zoom.
type projection struct {
	area r2.Box
	// The point origin is drawn at anchor. One unit of x moves it by perX, and one of y by perY.
	origin, anchor, perX, perY r2.Vec
}

// fitted shows a view, centred, with one scale on both axes. A stretch may carry its corners out of sight.
func fitted(area, view r2.Box, stretch surfaces.Sym) projection {
	size := view.Size()
	scale := min(area.Size().X/math.Hypot(stretch.XX*size.X, stretch.XY*size.Y), area.Size().Y/math.Hypot(stretch.XY*size.X, stretch.YY*size.Y))
	return projection{area, view.Center(), area.Center(), xy(scale*stretch.XX, -scale*stretch.XY), xy(scale*stretch.XY, -scale*stretch.YY)}
}

// filled fills the area with a view, each axis at its own scale.
func filled(area, view r2.Box) projection {
	return projection{area, view.Min, xy(area.Min.X, area.Max.Y), xy(area.Size().X/view.Size().X, 0), xy(0, -area.Size().Y/view.Size().Y)}
}

// place returns where a point is drawn. A very distant one is pulled in along its ray, so that
// clipping stays exact. The result is finite unless a coordinate is NaN.
func (pr *projection) place(w r2.Vec) r2.Vec {
	const farthest = 1e9
	finite := func(x float64) float64 { return min(max(x, -math.MaxFloat64), math.MaxFloat64) }
	offset := xy(finite(w.X-pr.origin.X), finite(w.Y-pr.origin.Y))
	at := pr.apply(offset)
	if !(math.Abs(at.X) < farthest && math.Abs(at.Y) < farthest) {
		longest := max(math.Abs(offset.X), math.Abs(offset.Y))
		at = r2.Scale(farthest, r2.Unit(pr.apply(xy(offset.X/longest, offset.Y/longest))))
	}
	return r2.Add(pr.anchor, at)
}

// apply returns how a vector of the plane is drawn.
func (pr *projection) apply(v r2.Vec) r2.Vec {
	return r2.Add(r2.Scale(v.X, pr.perX), r2.Scale(v.Y, pr.perY))
}

func (pr *projection) placeAll(points []r2.Vec) []r2.Vec {
	placed := make([]r2.Vec, len(points))
	for i, w := range points {
		placed[i] = pr.place(w)
	}
	return placed
}

// invert undoes place.
func (pr *projection) invert(at r2.Vec) r2.Vec {
	offset, determinant := r2.Sub(at, pr.anchor), r2.Cross(pr.perX, pr.perY)
	return r2.Add(pr.origin, xy(r2.Cross(offset, pr.perY)/determinant, r2.Cross(pr.perX, offset)/determinant))
}

// sight is the least box of the plane that holds all that is in view.
func (pr *projection) sight() r2.Box {
	box := r2.Box{Min: xy(math.Inf(1), math.Inf(1)), Max: xy(math.Inf(-1), math.Inf(-1))}
	for _, corner := range corners(pr.area) {
		w := pr.invert(corner)
		box = r2.Box{Min: xy(min(box.Min.X, w.X), min(box.Min.Y, w.Y)), Max: xy(max(box.Max.X, w.X), max(box.Max.Y, w.Y))}
	}
	return box
}

// edges holds the values of x at the ends of the bottom edge, and those of y at the ends of the left one.
func (pr *projection) edges() r2.Box {
	a := pr.area
	return r2.Box{Min: pr.invert(xy(a.Min.X, a.Max.Y)), Max: xy(pr.invert(a.Max).X, pr.invert(a.Min).Y)}
}

// along returns the projection of the marks that are pinned to an edge.
func (pr *projection) along(edge draw.Edge) *projection {
	edges, size := pr.edges(), pr.area.Size()
	depth, corner := style.Marks.EdgeDepth*min(size.X, size.Y), xy(pr.area.Min.X, pr.area.Max.Y)
	switch edge {
	case draw.Bottom:
		return &projection{pr.area, xy(edges.Min.X, 0), corner, xy(size.X/edges.Size().X, 0), xy(0, -depth)}
	case draw.Left:
		return &projection{pr.area, xy(edges.Min.Y, 0), corner, xy(0, -size.Y/edges.Size().Y), xy(depth, 0)}
	}
	return pr
}
