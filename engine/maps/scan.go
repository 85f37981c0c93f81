package maps

import (
	"context"
	"iter"
)

// Findings is what a map's runs add up to.
type Findings struct {
	// MinimaIndex is nil for a sweep, whose surface may change from cell to cell.
	MinimaIndex *MinimaIndex
	// SeedStats is nil unless the map is of seeds.
	SeedStats *SeedStats
}

// survey is the making of one map.
type survey struct {
	*Map
	*crew
	Findings
}

func (m *Map) newSurvey(ctx context.Context, turns Turns) (*survey, error) {
	s := &survey{Map: m, crew: m.newCrew(ctx, turns)}
	if m.Kind != Sweep {
		s.MinimaIndex = newAtlas(m.Problem, m.Setup.Steps)
	}
	if m.Kind != Seeds {
		return s, nil
	}
	first := []Cell{{}}
	err := s.run(first)
	s.SeedStats = newLuck(s.MinimaIndex, first[0].Last.Evals)
	s.checkpoints = s.SeedStats.Evals
	return s, err
}

func (s *survey) visit(indices iter.Seq[int], take func([]Cell) error) error {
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
	if err := m.CheckWork(); err != nil {
		return Findings{}, err
	}
	s, err := m.newSurvey(ctx, turns)
	if err != nil {
		return Findings{}, err
	}
	all := func(yield func(int) bool) {
		for index := 0; index < m.Size() && yield(index); index++ {
		}
	}
	return s.Findings, s.visit(all, func(cells []Cell) error { return take(cells, s.Findings) })
}
