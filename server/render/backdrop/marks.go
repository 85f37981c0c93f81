package backdrop

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/minima"
)

var (
	minimaLayer     = &draw.Layer{ID: "minima", Label: msg.T("Minima")}
	fieldLayer      = &draw.Layer{ID: "field", Label: msg.T("Gradient field"), Off: true}
	validationLayer = &draw.Layer{ID: "validation", Label: msg.T("Validation contours"), Off: true}
	// The eigen-axes are exact on a quadratic; elsewhere they wait to be asked for.
	exactAxesLayer = &draw.Layer{ID: "axes", Label: msg.T("Eigen-axes")}
	localAxesLayer = &draw.Layer{ID: exactAxesLayer.ID, Label: exactAxesLayer.Label, Off: true}
)

// Layers lists the layers that a surface has of its own.
func Layers(s *surfaces.Surface) []*draw.Layer {
	layers := []*draw.Layer{minimaLayer}
	if !s.IsCurve() {
		layers = append(layers, fieldLayer)
	}
	if hasEigenAxes(s) {
		layers = append(layers, axesLayer(s))
	}
	if s.Feasible != nil {
		layers = append(layers, draw.KKTLayer)
	}
	if validationCost(s) != nil {
		layers = append(layers, validationLayer)
	}
	return layers
}

// hasEigenAxes is false where x and y have scales of their own, since the axes would then be
// neither at right angles nor those of the ellipses on screen.
func hasEigenAxes(s *surfaces.Surface) bool { return !plane.Skewed(s.Domain) && !s.IsCurve() }

func axesLayer(s *surfaces.Surface) *draw.Layer {
	if s.Quadratic && s.Feasible == nil {
		return exactAxesLayer
	}
	return localAxesLayer
}

// surfaceMarks are the marks that are cheap enough not to be cached.
func (r Request) surfaceMarks(survey *minima.Survey, seen []minima.Minimum) []draw.Mark {
	var marks []draw.Mark
	if s := r.Problem.Surface; hasEigenAxes(s) && r.Shows(axesLayer(s)) {
		marks = r.eigenAxes()
	}
	if r.Problem.Surface.Feasible != nil {
		if r.Shows(draw.KKTLayer) {
			marks = append(marks, r.kktMarks(survey)...)
		}
		if r.Shows(minimaLayer) {
			marks = append(marks, draw.OnSurface(r.surface(), r.constrainedMinimaMarks(survey)...)...)
		}
	} else if r.Shows(minimaLayer) {
		marks = append(marks, draw.OnSurface(r.surface(), r.minimaMarks(survey, seen)...)...)
	}
	return marks
}

// eigenAxes draws the Hessian's axes through the point that the theory uses.
func (r Request) eigenAxes() []draw.Mark {
	p := *r.Problem
	p.Surface = r.surface()
	w, _ := p.Reference()
	if level, ok := surfaces.LevelPoint(p.Surface, w); ok && p.Surface.Quadratic {
		// A saddle has no minimum, but its axes still cross where the gradient vanishes.
		w = level
	}
	e := p.Surface.Hessian(w).Eigen()
	if !(math.Abs(e.Min)+math.Abs(e.Max) > 0) || math.IsInf(e.Max-e.Min, 0) {
		return nil
	}
	size, domain := r.Box.Size(), p.Surface.Domain.Size()
	reach := min(0.25*min(size.X, size.Y), 0.36*min(domain.X, domain.Y))
	var marks []draw.Mark
	add := func(axis r2.Vec, symbol string, value float64) {
		// The label goes on the side away from the start, which the paths leave clear.
		if r2.Dot(axis, r2.Sub(p.Start, w)) > 0 {
			axis = r2.Scale(-1, axis)
		}
		tip := plane.Along(w, reach, axis)
		marks = append(marks,
			draw.New(draw.Lines, draw.Theory, w, tip).Named(msg.T("eigen-axes")),
			draw.New(draw.Label, draw.Theory, tip).Labelled(msg.Raw(symbol+" = "+msg.Number(value))))
	}
	if e.Max-e.Min <= 1e-9*math.Abs(e.Max) { // every direction is an eigen-axis, so none is singled out
		tip := r2.Add(w, r2.Vec{X: reach})
		return []draw.Mark{draw.New(draw.Label, draw.Theory, tip).Labelled(msg.Raw("λ₁ = λ₂ = " + msg.Number(e.Max)))}
	}
	add(e.MinAxis, "λmin", e.Min)
	add(e.MaxAxis, "λmax", e.Max)
	return marks
}

const (
	// Arrows stand so many pixels apart, or further if there would be too many.
	fieldSpacing, mostArrows = 40, 900
	fieldBytes               = mostArrows * 16
)

// gradientField points downhill, with lengths that grow with the slope but never overlap. It takes
// differences of the field that was contoured, which may be a cheap stand-in for the cost.
func gradientField(f contour.Field, l lattice) []draw.Mark {
	size := l.box.Size()
	cells := math.Ceil(max(fieldSpacing/l.pixels, math.Sqrt(float64(l.columns*l.rows)/mostArrows)))
	gap := r2.Vec{X: cells * size.X / float64(l.columns-1), Y: cells * size.Y / float64(l.rows-1)}
	first := r2.Vec{X: math.Ceil(l.box.Min.X/gap.X-0.5) + 0.5, Y: math.Ceil(l.box.Min.Y/gap.Y-0.5) + 0.5}
	dx, dy := r2.Vec{X: gap.X / 150}, r2.Vec{Y: gap.Y / 150}
	var places, falls []r2.Vec
	var slopes []float64
	for j := range int(float64(l.rows)/cells) + 1 {
		for i := range int(float64(l.columns)/cells) + 1 {
			w := r2.Vec{X: (first.X + float64(i)) * gap.X, Y: (first.Y + float64(j)) * gap.Y}
			fall := r2.Vec{X: f.Value(r2.Sub(w, dx)) - f.Value(r2.Add(w, dx)), Y: f.Value(r2.Sub(w, dy)) - f.Value(r2.Add(w, dy))}
			if slope := r2.Norm(fall); slope > 0 && !math.IsInf(slope, 0) {
				// −g, counted in gaps, so that each arrow gets its length on screen whatever the axes' scales.
				fall = plane.Over(plane.Over(r2.Scale(1/slope, fall), gap), r2.Scale(1/max(gap.X, gap.Y), gap))
				places, falls, slopes = append(places, w), append(falls, fall), append(slopes, slope)
			}
		}
	}
	if len(places) == 0 {
		return nil
	}
	steep := slices.Sorted(slices.Values(slopes))[len(slopes)*9/10]
	arrows := draw.New(draw.Arrows, draw.Guide).Named(msg.T("downhill, −g"))
	for i, w := range places {
		half := plane.Times(gap, r2.Scale(0.35*(0.3+0.7*math.Sqrt(min(slopes[i]/steep, 1))), r2.Unit(falls[i])))
		arrows.At = append(arrows.At, r2.Sub(w, half), r2.Add(w, half))
	}
	return []draw.Mark{arrows}
}
