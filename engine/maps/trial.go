package maps

import (
	"zigzag/engine"
	"zigzag/surfaces/minima"
)

// Cell is one run of a map.
type Cell struct {
	// Index counts row by row from the least y.
	Index int
	// Outcome has no reason, and no status either if the cell's settings do not go together.
	engine.Outcome
	// Minimum is the index in MinimaIndex.Minima of the minimum that the run ended at or near, or −1.
	Minimum int

	// found says that the run of a seed reached the least cost.
	found bool
	// placing is the work of finding Minimum and found.
	placing float64
	curve   []float64
}

// trial is one worker's own copy of the run, which it changes from cell to cell.
type trial struct {
	*Map
	problem engine.Problem
	setup   engine.Setup
	turn    Turn
	// sinceYield is the work since it last gave way.
	sinceYield float64
	// spent is its work on the present batch. A sum of whole numbers is the same however the cells are shared out.
	spent int64
	// many is nil unless the cells can be run side by side.
	many *engine.Many
	// observer is kept so that a cell allocates nothing.
	observer engine.Observer
	// listed holds the surface's own minima. It is nil for a sweep, and so is wells.
	listed []minima.Minimum
	wells  *minima.Wells
}

func (m *Map) newTrial() *trial {
	t := &trial{Map: m, problem: *m.Problem, setup: *m.Setup}
	t.setup.Values = t.setup.Values.Clone()
	if t.setup.Inner != nil {
		inner := *t.setup.Inner
		inner.Values = inner.Values.Clone()
		t.setup.Inner = &inner
	}
	return t
}

func (m *Map) columnAndRow(index int) (column, row int) {
	return index % len(m.X.Values), index / len(m.X.Values)
}

// prepare gives the run a cell's values, and says if they cannot be run.
func (t *trial) prepare(index int) error {
	column, row := t.columnAndRow(index)
	t.X.set(t, column, t.X.Values[column])
	if t.Y.set != nil {
		t.Y.set(t, row, t.Y.Values[row])
	}
	if t.Kind != Sweep {
		return nil
	}
	if t.defaultSteps {
		t.setup.Steps = t.setup.DefaultSteps(t.Problem)
	}
	t.setup.SetSteps(t.setup.Steps)
	for u := &t.setup; u != nil; u = u.Inner {
		if err := u.Method.RunsOn(t.problem.Surface); err != nil {
			return err
		}
		if u.Method.Check != nil {
			if err := u.Method.Check(u.Values); err != nil {
				return err
			}
		}
	}
	return nil
}
