package backdrop

import (
	"cmp"
	"context"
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

// mostLocalMinima is how many may be in view before they are left to the contours to show.
const mostLocalMinima = 12

// needsSurvey reports whether the finished backdrop must wait for the surface's survey.
func (r Request) needsSurvey() bool { return !r.Draft && r.Shows(minimaLayer) }

// survey waits for the surface's survey if the backdrop needs it. Otherwise it may return nil.
func (r Request) survey(ctx context.Context) (*minima.Survey, error) {
	if !r.needsSurvey() {
		return r.surface().ReadySurvey(), nil
	}
	return r.surface().Survey(func() error {
		if r.Yield == nil {
			return ctx.Err()
		}
		return cmp.Or(ctx.Err(), r.Yield())
	})
}

// lowestNodes returns the lowest node of a grid inside the domain, and the lowest outside it,
// with their true costs: the grid may hold estimates.
func lowestNodes(cost surfaces.Cost, domain r2.Box, grid *contour.Grid) []minima.Minimum {
	lowest := []minima.Minimum{{Cost: math.Inf(1)}, {Cost: math.Inf(1)}}
	xs := make([]float64, grid.Columns)
	for i := range xs {
		xs[i] = grid.Place(r2.Vec{X: float64(i)}).X
	}
	for j := range grid.Rows {
		y := grid.Place(r2.Vec{Y: float64(j)}).Y
		rowOutside := y < domain.Min.Y || y > domain.Max.Y
		for i, value := range grid.Values[j*grid.Columns:][:len(xs)] {
			side := &lowest[0]
			if rowOutside || xs[i] < domain.Min.X || xs[i] > domain.Max.X {
				side = &lowest[1]
			}
			if value < side.Cost {
				side.W, side.Cost = r2.Vec{X: xs[i], Y: y}, value
			}
		}
	}
	lowest = slices.DeleteFunc(lowest, func(m minima.Minimum) bool { return math.IsInf(m.Cost, 1) })
	for i := range lowest {
		lowest[i].Cost = cost.Value(lowest[i].W)
	}
	return lowest
}

// minimaMarks marks the minima, and claims no more for the lowest than is known. Seen holds low
// points that are on screen. The survey is nil if it has not been made yet.
func (r Request) minimaMarks(survey *minima.Survey, seen []minima.Minimum) []draw.Mark {
	s := r.surface()
	for _, w := range r.Reached {
		seen = append(slices.Clip(seen), minima.Minimum{W: w, Cost: s.Value(w)})
	}
	var list []minima.Minimum
	var name msg.Text
	var marks []draw.Mark
	if survey == nil {
		list, name = provisional(s.Minima(), seen)
	} else {
		for _, point := range seen {
			if !survey.Proved {
				survey = survey.With(point.W, point.Cost)
			}
		}
		lowerOutside := slices.ContainsFunc(seen, func(m minima.Minimum) bool { return survey.Undercuts(m.Cost) && !plane.Holds(s.Domain, m.W) })
		list, name = survey.Minima, lowestName(s, survey.Proved, lowerOutside)
		if lowerOutside && !s.IsCurve() {
			marks = append(marks, domainOutline(s.Domain))
		}
	}
	lowest := draw.New(draw.Points, draw.Minimum).Named(name)
	local := draw.New(draw.Points, draw.Minimum).Named(msg.T("local minimum"))
	for _, m := range list {
		switch {
		case m.Lowest:
			lowest.At = append(lowest.At, m.W)
		case r.Box.Contains(s.Drawn(m.W)):
			local.At, local.Opacity = append(local.At, m.W), append(local.Opacity, 0.5)
		}
	}
	if len(local.At) > mostLocalMinima {
		local.At = nil
	}
	return slices.DeleteFunc(append(marks, lowest, local), func(m draw.Mark) bool { return len(m.At) == 0 })
}

// lowestName names the points of the least cost in the domain.
func lowestName(s *surfaces.Surface, proved, lowerOutside bool) msg.Text {
	switch {
	case lowerOutside && proved:
		return msg.T("lowest in the domain")
	case lowerOutside:
		return msg.T("lowest found in the domain")
	case !proved:
		return msg.T("lowest found")
	case s.Quadratic: // it has no other kind
		return msg.T("minimum")
	}
	return msg.T("global minimum")
}

// provisional ranks the quick list of minima while there is no survey, and names the lowest.
func provisional(quick, seen []minima.Minimum) ([]minima.Minimum, msg.Text) {
	if len(quick) == 0 {
		return nil, msg.Text{}
	}
	least, top := quick[0].Cost, quick[len(quick)-1].Cost
	rounding := 1e-12 * (math.Abs(least) + math.Abs(top))
	undercut := slices.ContainsFunc(seen, func(m minima.Minimum) bool { return m.Cost < least-rounding })
	ranked := slices.Clone(quick)
	for i := range ranked {
		ranked[i].Lowest = !undercut && ranked[i].Cost <= least+max(rounding, 1e-24)
	}
	if ranked[len(ranked)-1].Lowest {
		return ranked, msg.T("minimum")
	}
	return ranked, msg.T("lowest found")
}

func domainOutline(box r2.Box) draw.Mark {
	return draw.New(draw.Path, draw.Guide, append(box.Vertices(), box.Min)...)
}
