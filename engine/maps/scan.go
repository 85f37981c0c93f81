package maps

import (
	"cmp"
	"context"
	"iter"

	"zigzag/engine/experiment"
)

// Findings is what a map's runs add up to.
type Findings struct {
	// MinimaIndex is nil for a sweep, whose surface may change from cell to cell.
	MinimaIndex *MinimaIndex
	// SeedStats is nil unless the map is of seeds.
	SeedStats *SeedStats
	// Learning is nil unless the map Learns, and until all its runs are made.
	Learning *Learning
}

// job is the work of making one map.
type job struct {
	*Map
	*workerPool
	Findings
}

func (m *Map) newJob(ctx context.Context, turns Turns) (*job, error) {
	s := &job{Map: m, workerPool: m.newWorkerPool(ctx, turns)}
	if m.Kind != Sweep {
		if err := s.survey(); err != nil {
			return nil, err
		}
	}
	if m.Kind != Seeds {
		return s, nil
	}
	first, err := s.run([]int{0})
	s.SeedStats = newSeedStats(s.MinimaIndex, first[0].Last.Evals)
	s.checkpoints = s.SeedStats.Evals
	return s, err
}

// survey finds the surface's minima, on the first worker's turn, and tells all the workers of them.
func (s *job) survey() error {
	turn := s.trials[0].turn
	defer turn.Release()
	survey, err := s.Problem.Surface.At(s.Setup.Steps).Survey(func() error { return cmp.Or(s.ctx.Err(), turn.Yield()) })
	if err != nil {
		return err
	}
	s.MinimaIndex = newMinimaIndex(survey, s.Problem.Surface.Domain)
	for _, t := range s.trials {
		t.wells, t.listed = survey.Wells(), survey.Minima
	}
	return nil
}

func (s *job) visit(indices iter.Seq[int], take func([]Cell) error) error {
	return s.runAll(indices, func(cells []Cell) error {
		for i := 0; i < len(cells) && s.MinimaIndex != nil; i++ {
			s.MinimaIndex.place(&cells[i], s.End(&cells[i]))
			if s.SeedStats != nil {
				s.SeedStats.add(&cells[i], s.End(&cells[i]))
			}
		}
		return take(cells)
	})
}

// Scan makes every cell, in order, and hands them over a batch at a time with the findings so far.
func (m *Map) Scan(ctx context.Context, turns Turns, take func([]Cell, Findings) error) (Findings, error) {
	if err := m.Fit(ctx, turns); err != nil {
		return Findings{}, err
	}
	found, err := m.scan(ctx, turns, take)
	if err == nil && m.Learns() {
		found.Learning, err = m.learning(ctx, turns, found.SeedStats)
	}
	return found, err
}

func (m *Map) scan(ctx context.Context, turns Turns, take func([]Cell, Findings) error) (Findings, error) {
	s, err := m.newJob(ctx, turns)
	if err != nil {
		return Findings{}, err
	}
	all := func(yield func(int) bool) {
		for index := 0; index < m.Size() && yield(index); index++ {
		}
	}
	// Without a proof, a later seed may find a lower point, which changes which seeds count.
	// So the cells wait until the end.
	mustWait := s.SeedStats != nil && !s.SeedStats.Proved
	var waiting []Cell
	err = s.visit(all, func(cells []Cell) error {
		if s.spent > 1.5*experiment.MaxWork { // the sample missed a few very costly cells
			return m.tooMuchWork(s.price() * float64(m.Size()))
		}
		if mustWait {
			waiting, cells = append(waiting, cells...), nil
		}
		return take(cells, s.Findings)
	})
	if err == nil && mustWait {
		err = take(waiting, s.Findings)
	}
	return s.Findings, err
}
