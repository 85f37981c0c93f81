package maps

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/minima"
)

// MinimaIndex tells which minimum a run ended at.
type MinimaIndex struct {
	// Minima starts with the surface's own, of which there are Listed. The others were found by runs.
	Minima []minima.Minimum
	Listed int
	// Survey is the surface's, amended whenever a run goes lower than a search without a proof did.
	Survey *minima.Survey

	wells *minima.Wells
	units r2.Vec
}

// maxFound bounds the list where there is a whole valley of minima.
const maxFound = 200

func newMinimaIndex(survey *minima.Survey, domain r2.Box) *MinimaIndex {
	return &MinimaIndex{
		Minima: slices.Clone(survey.Minima), Listed: len(survey.Minima), Survey: survey, wells: survey.Wells(), units: plane.Units(domain),
	}
}

// findWell sets the cell's Minimum if its run ended near one of the surface's own, and in its well.
func (t *trial) findWell(cell *Cell) {
	if t.wells == nil {
		return
	}
	end, before := t.End(cell), t.wells.Spent()
	if cell.Status == engine.Converged || cell.Status == engine.Budget || cell.Status == engine.Stopped {
		cell.Minimum = t.wells.Find(end.W, end.Cost, t.listed)
	}
	cell.found = t.Kind == Seeds && t.wells.ReachesLeast(end.W, end.Cost)
	cell.placing = t.wells.Spent() - before
}

// place adds what a cell has found to the index. End is the point that stands for its result.
func (x *MinimaIndex) place(cell *Cell, end engine.Point) {
	if !x.Survey.Proved {
		x.amend(end)
	}
	if cell.Status != engine.Converged || cell.Minimum >= 0 {
		return
	}
	if cell.Minimum = x.wells.Find(end.W, end.Cost, x.Minima); cell.Minimum >= 0 || len(x.Minima) >= x.Listed+maxFound {
		return
	}
	// Under a loose stop rule, a run may end some way from its minimum.
	bottom := x.wells.Bottom(end.W)
	if cell.Minimum = x.wells.Find(bottom.W, bottom.Cost, x.Minima); cell.Minimum < 0 {
		cell.Minimum = len(x.Minima)
		x.Minima = append(x.Minima, bottom)
	}
}

// amend takes a point that is lower than the lowest found into the survey.
func (x *MinimaIndex) amend(end engine.Point) {
	survey := x.Survey.With(end.W, end.Cost)
	if survey == x.Survey {
		return
	}
	x.Survey, x.wells = survey, survey.Wells()
	if len(x.Minima) < x.Listed+maxFound {
		x.Minima = append(x.Minima, survey.Minima[0])
	}
	for i := range x.Minima {
		survey.Rank(&x.Minima[i])
	}
}

// InLowestValley reports whether a minimum is one point of a line or region that has the least cost.
func (x *MinimaIndex) InLowestValley(i int) bool {
	isLowestValley := func(m minima.Minimum) bool { return m.Valley && x.Survey.IsLeast(m.Cost) }
	return isLowestValley(x.Minima[i]) && slices.ContainsFunc(x.Minima[:x.Listed], isLowestValley)
}

// Readable drops a minimum's coordinate that is zero for all that a run can tell.
func (x *MinimaIndex) Readable(w r2.Vec) r2.Vec {
	return r2.Vec{X: verdict.Readable(w, 1e-5*x.units.X).X, Y: verdict.Readable(w, 1e-5*x.units.Y).Y}
}
