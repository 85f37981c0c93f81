package maps

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
)

// MinimaIndex tells which minimum a run ended at.
type MinimaIndex struct {
	// Minima starts with the surface's own, of which there are Listed. The others were found by runs.
	Minima []surfaces.Minimum
	Listed int

	width float64
	last  int
}

const (
	// A run that converged is at a minimum within this share of the domain's width; one that did
	// not is counted as on its way to a listed minimum that is within nearShare.
	atShare   = 0.005
	nearShare = 0.02
	// maxFound bounds the list where there is a whole valley of minima.
	maxFound = 200
)

func newMinimaIndex(p *engine.Problem, step int) *MinimaIndex {
	listed := p.Surface.At(step).Minima()
	return &MinimaIndex{Minima: listed[:len(listed):len(listed)], Listed: len(listed), width: p.Width()}
}

// place sets the cell's Minimum, from the point that stands for its result.
func (x *MinimaIndex) place(cell *Cell, end engine.Point) {
	switch cell.Status {
	case engine.Converged:
		cell.Minimum = x.nearest(end.W, atShare, len(x.Minima))
		if cell.Minimum < 0 && len(x.Minima) < x.Listed+maxFound {
			cell.Minimum = len(x.Minima)
			x.Minima = append(x.Minima, surfaces.Minimum{W: end.W, Cost: end.Cost, Found: true})
		}
	case engine.Budget, engine.Stopped:
		cell.Minimum = x.nearest(end.W, nearShare, x.Listed)
	}
}

// nearest returns the nearest of the first n minima if it is within a share of the width, or −1.
func (x *MinimaIndex) nearest(w r2.Vec, share float64, n int) int {
	gap := func(i int) float64 { return max(math.Abs(x.Minima[i].W.X-w.X), math.Abs(x.Minima[i].W.Y-w.Y)) }
	if x.last < n && gap(x.last) < 1e-5*x.width { // as it mostly is, from one cell to the next
		return x.last
	}
	found, least := -1, share*x.width
	for i := range n {
		if d := gap(i); d <= least {
			found, least, x.last = i, d, i
		}
	}
	return found
}

// Readable drops a minimum's coordinate that is zero for all that a run can tell.
func (x *MinimaIndex) Readable(w r2.Vec) r2.Vec { return verdict.Readable(w, 1e-5*x.width) }
