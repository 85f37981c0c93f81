package backdrop

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/contour"
)

// scale is that of the surface's cost. Under drift it keeps its shape and follows the minimum.
func (j *job) scale() (contour.Scale, float64, error) {
	base := j.Problem.Surface
	scale, err := j.Cache.scales.GetAlone(j.Key, func() (contour.Scale, error) {
		grid, err := j.sampleDomain(base.Cost)
		if err != nil {
			return contour.Scale{}, err
		}
		return contour.Fit(grid, contour.Shape{Floor: floor(base), Centre: j.centre(base.Cost)}), nil
	})
	if shift := floor(j.surface) - floor(base); !math.IsNaN(shift) {
		scale.Anchor += shift
	}
	return scale, 1, err
}

// validationScale is that of the validation cost, which gets half as many lines.
func (j *job) validationScale() (contour.Scale, float64, error) {
	cost := validationCost(j.surface)
	grid, err := j.sampleDomain(cost)
	if err != nil {
		return contour.Scale{}, 0, err
	}
	return contour.Fit(grid, contour.Shape{Floor: slices.Min(grid.Values), Centre: j.centre(cost)}), 2, nil
}

// sampleDomain samples a cost over the domain, slightly shifted so as to miss poles at round numbers.
func (j *job) sampleDomain(cost surfaces.Cost) (*contour.Grid, error) {
	s := j.Problem.Surface
	side := int(min(max(math.Sqrt(1e6/s.Work), 14), 48))
	if s.Samples == nil {
		side = 48
	}
	size := s.Domain.Size()
	return contour.Sample(cost, s.Domain.Add(r2.Vec{X: size.X * 0.0061803, Y: size.Y * 0.0041421}), side, side, j.countWork(s.Work))
}

func floor(s *surfaces.Surface) float64 {
	if minima := s.Minima(); len(minima) > 0 {
		return minima[0].Cost
	}
	return math.NaN()
}

// centre gives the cost where the gradient of a quadratic surface vanishes, or NaN.
func (j *job) centre(cost surfaces.Cost) float64 {
	if !j.surface.Quadratic {
		return math.NaN()
	}
	if w, ok := surfaces.LevelPoint(cost, j.surface.Domain.Center()); ok {
		return cost.Value(w)
	}
	return math.NaN()
}

func validationCost(s *surfaces.Surface) surfaces.Cost {
	if s.Samples == nil {
		return nil
	}
	return s.Samples.Held
}
