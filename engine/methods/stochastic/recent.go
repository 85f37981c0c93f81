package stochastic

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var recentLayer = &draw.Layer{ID: "cloud", Label: msg.T("Recent steps")}

const maxRecent = 300

// recentSteps is the latest iterates, which gather round the minimum and never settle on it. It replaces
// the dots of a trail whose moves are too long to draw in full colour.
type recentSteps []r2.Vec

// add takes in the point that a step leaves, and draws the cloud if that step is watched.
func (c *recentSteps) add(s *engine.Search, w r2.Vec) {
	if !s.Observed() {
		return
	}
	*c = append((*c)[max(0, len(*c)+1-maxRecent):], w)
	if s.Shows(recentLayer) {
		dots := draw.New(draw.Points, draw.Member, slices.Clone(*c)...).Named(msg.T("recent steps"))
		for age := len(*c) - 1; age >= 0; age-- {
			dots.Opacity = append(dots.Opacity, 0.8-0.6*float64(age)/maxRecent)
		}
		s.Draw(recentLayer, dots)
	}
}
