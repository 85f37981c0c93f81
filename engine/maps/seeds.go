package maps

import (
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/minima"
)

// SeedStats sums up the runs of many seeds.
type SeedStats struct {
	// Ends holds each run's result, in the order of the seeds.
	Ends []End
	// Found counts the runs that ended near a point of the least cost, and in its well.
	Found int
	// Known says that there is a least cost, without which Found means nothing. Proved says that it
	// is the global minimum, and not merely the lowest found.
	Known, Proved bool
	// Evals are the numbers of evaluations at which the runs' costs are compared.
	Evals []float64

	index *MinimaIndex
	// scoredBy is the survey that Found is up to date with; amended says that it is not the workers'.
	scoredBy *minima.Survey
	amended  bool
	costs    [][]float64 // by checkpoint, then by run
}

// End is where one seed's run ended.
type End struct {
	engine.Point
	Found bool
}

const checkpoints = 64

// newSeedStats spreads the checkpoints over so many evaluations, closer together early, when most happens.
func newSeedStats(index *MinimaIndex, evals int) *SeedStats {
	s := &SeedStats{index: index, scoredBy: index.Survey, Known: index.Survey.Known(), Proved: index.Survey.Proved}
	for i := 1.0; i <= checkpoints; i++ {
		s.Evals = append(s.Evals, math.Ceil(float64(evals)*(i/checkpoints)*(i/checkpoints)))
	}
	s.Evals = slices.Compact(s.Evals)
	s.costs = make([][]float64, len(s.Evals))
	return s
}

// follow returns an observer that notes the cell's cost at each checkpoint: the lowest so far for
// a global method, and the present one for any other. It is NaN before step 0 is complete.
func (c *Cell) follow(checkpoints []float64, kind engine.Kind) func(*engine.Batch) error {
	c.curve = slices.Repeat([]float64{math.NaN()}, len(checkpoints))
	next, cost := 0, math.NaN()
	return func(b *engine.Batch) error {
		for i := range b.Steps {
			step := &b.Steps[i]
			for ; next < len(checkpoints) && checkpoints[next] < float64(step.Evals); next++ {
				c.curve[next] = cost
			}
			switch {
			case !engine.Finite(step.Cost) && (kind != engine.Global || math.IsNaN(cost)):
				cost = math.Inf(1)
			case kind != engine.Global || math.IsNaN(cost) || step.Cost < cost:
				cost = step.Cost
			}
		}
		for i := next; i < len(checkpoints); i++ {
			c.curve[i] = cost
		}
		return nil
	}
}

// add counts a run, after the index has placed it.
func (s *SeedStats) add(cell *Cell, end engine.Point) {
	s.Ends = append(s.Ends, End{end, cell.found})
	first := len(s.Ends) - 1
	if s.scoredBy != s.index.Survey { // this run has gone lower than all before it
		s.scoredBy, s.amended, s.Found, first = s.index.Survey, true, 0, 0
	}
	for i := first; i < len(s.Ends); i++ {
		run := &s.Ends[i]
		if s.amended {
			run.Found = s.index.wells.ReachesLeast(run.W, run.Cost)
		}
		if run.Found {
			s.Found++
		}
	}
	for i, cost := range cell.curve {
		if !math.IsNaN(cost) {
			at, _ := slices.BinarySearch(s.costs[i], cost)
			s.costs[i] = slices.Insert(s.costs[i], at, cost)
		}
	}
}

// Share returns the share of runs that found the least cost, with Wilson's 95% interval.
func (s *SeedStats) Share() (share, low, high float64) {
	n, z := float64(len(s.Ends)), math.Sqrt2*math.Erfinv(0.95)
	share = float64(s.Found) / n
	middle := (share + z*z/(2*n)) / (1 + z*z/n)
	reach := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return share, min(max(middle-reach, 0), share), max(min(middle+reach, 1), share)
}

// Quantile returns a quantile of the runs' costs at each of Evals. It is NaN where a run has no cost yet.
func (s *SeedStats) Quantile(p float64) []float64 {
	curve := make([]float64, len(s.Evals))
	for i, costs := range s.costs {
		if curve[i] = math.NaN(); len(costs) > 0 && len(costs) == len(s.Ends) {
			curve[i] = Quantile(p, costs)
		}
	}
	return curve
}

// Summary says in a sentence how many seeds found the minimum.
func (s *SeedStats) Summary() msg.Text {
	if !s.Known {
		return msg.T("No minimum of this surface is known, so the runs cannot be scored against one.")
	}
	percent := func(share float64) float64 { return math.Round(1000*share) / 10 }
	share, low, high := s.Share()
	found, n := s.Found, len(s.Ends)
	count := msg.T("{found} of {n} seeds found the global minimum: {share}% (95% confidence interval {low}% to {high}%).",
		"found", found, "n", n, "share", percent(share), "low", percent(low), "high", percent(high))
	if !s.Proved {
		count = msg.T("{found} of {n} seeds reached the lowest point found, which is not proved to be the global minimum: {share}% (95% confidence interval {low}% to {high}%).",
			"found", found, "n", n, "share", percent(share), "low", percent(low), "high", percent(high))
	}
	return msg.Sentences(count, msg.T("To count, a run must end in its well, and within {share}% of the domain from it.", "share", 100*minima.NearShare))
}

// FoundLabel names the runs that count as Found.
func (s *SeedStats) FoundLabel() msg.Text {
	if s.Proved {
		return msg.T("found the global minimum")
	}
	return msg.T("reached the lowest point found")
}

// Quantile returns the least of some sorted values that at least a share p of them do not exceed.
// gonum's stat has it too, but would bring LAPACK into the WebAssembly engine.
func Quantile(p float64, sorted []float64) float64 {
	return sorted[max(0, int(math.Ceil(p*float64(len(sorted))))-1)]
}
