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
	layers := []*draw.Layer{minimaLayer, fieldLayer, axesLayer(s)}
	if validationCost(s) != nil {
		layers = append(layers, validationLayer)
	}
	return layers
}

func axesLayer(s *surfaces.Surface) *draw.Layer {
	if s.Quadratic {
		return exactAxesLayer
	}
	return localAxesLayer
}

// surfaceMarks are the marks that are cheap enough not to be cached.
func (r Request) surfaceMarks() []draw.Mark {
	var marks []draw.Mark
	if r.Shows(axesLayer(r.Problem.Surface)) {
		marks = r.eigenAxes()
	}
	if r.Shows(minimaLayer) {
		marks = append(marks, minima(r.surface(), r.Box)...)
	}
	return marks
}

// mostLocalMinima is how many may be in view before they are left to the contours to show.
const mostLocalMinima = 12

func minima(s *surfaces.Surface, view r2.Box) []draw.Mark {
	global := draw.New(draw.Points, draw.Minimum).Named(msg.T("minimum"))
	local := draw.New(draw.Points, draw.Minimum).Named(msg.T("local minimum"))
	for _, m := range s.Minima() {
		switch {
		case m.Global:
			global.At = append(global.At, m.W)
			if m.Found {
				global.Name = msg.T("minimum found")
			}
		case view.Contains(m.W):
			local.At, local.Opacity = append(local.At, m.W), append(local.Opacity, 0.5)
			if m.Found {
				local.Name = msg.T("local minimum found")
			}
		}
	}
	if len(local.At) > mostLocalMinima {
		local.At = nil
	}
	return slices.DeleteFunc([]draw.Mark{global, local}, func(m draw.Mark) bool { return len(m.At) == 0 })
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
	length := 0.7 * min(gap.X, gap.Y)
	dx, dy := r2.Vec{X: length / 100}, r2.Vec{Y: length / 100}
	var places, falls []r2.Vec
	var slopes []float64
	for j := range int(float64(l.rows)/cells) + 1 {
		for i := range int(float64(l.columns)/cells) + 1 {
			w := r2.Vec{X: (first.X + float64(i)) * gap.X, Y: (first.Y + float64(j)) * gap.Y}
			fall := r2.Vec{X: f.Value(r2.Sub(w, dx)) - f.Value(r2.Add(w, dx)), Y: f.Value(r2.Sub(w, dy)) - f.Value(r2.Add(w, dy))}
			if slope := r2.Norm(fall); slope > 0 && !math.IsInf(slope, 0) {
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
		half := r2.Scale(length/2*(0.3+0.7*math.Sqrt(min(slopes[i]/steep, 1))), r2.Unit(falls[i]))
		arrows.At = append(arrows.At, r2.Sub(w, half), r2.Add(w, half))
	}
	return []draw.Mark{arrows}
}
