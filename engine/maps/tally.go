package maps

import (
	"cmp"
	"slices"

	"zigzag/engine"
)

// Count is the number of runs that ended in one way, by one minimum or by none (−1).
type Count struct {
	Status  engine.Status
	Minimum int
	Runs    int
}

// Tally sums up a map's cells.
type Tally struct {
	// Best is the cell of a sweep with the least measure, or nil if none has one.
	Best *Cell

	show Measure
	runs map[Count]int
}

// NewTally returns an empty tally for a map.
func NewTally(m *Map) *Tally { return &Tally{show: m.Show, runs: map[Count]int{}} }

// Add counts a cell.
func (t *Tally) Add(cell *Cell) {
	t.runs[Count{Status: cell.Status, Minimum: cell.Minimum}]++
	if t.show.Applies(cell.Status) && (t.Best == nil || t.show.Of(&cell.Outcome) < t.show.Of(&t.Best.Outcome)) {
		t.Best = new(*cell)
	}
}

// Counts lists the endings, commonest first.
func (t *Tally) Counts() []Count {
	var counts []Count
	for count, runs := range t.runs {
		count.Runs = runs
		counts = append(counts, count)
	}
	slices.SortFunc(counts, func(a, b Count) int {
		return cmp.Or(cmp.Compare(b.Runs, a.Runs), cmp.Compare(a.Status, b.Status), cmp.Compare(a.Minimum, b.Minimum))
	})
	return counts
}
