package engine

import "zigzag/surfaces/classify"

// Work is measured in about nanoseconds of one core.

// MaxVerdictWork is the most that judging one run may take: half of it to examine where the run
// ended, and half for the steps of the divergence probe. A verdict that it cuts short claims nothing.
const MaxVerdictWork = 1e9

// maxVerdictEvals is several times what the hardest verdicts need.
const maxVerdictEvals = 40_000

// planVerdict sets the budget for examining the surface. On a costly surface it gives way, as steps do.
func (s *Search) planVerdict() {
	price := s.Price(1)
	s.finished.Budget = classify.Budget{Limit: int(min(maxVerdictEvals, MaxVerdictWork/2/price))}
	if price*maxVerdictEvals > 20*giveWayInterval {
		s.finished.Budget.Continue = func() bool {
			s.giveWay()
			return s.err == nil
		}
	}
}

// work is what the run has really taken so far, with its verdict.
func (s *Search) work() float64 { return s.workOf(s.K) }

func (s *Search) workOf(steps int) float64 {
	evals := max(s.evals, steps)
	if s.kind == Sampled && s.Surface.Samples != nil { // it counts rows, and takes the whole cost once a step
		evals = steps + s.evals/len(s.Surface.Samples.Train)
	}
	return runOverhead + float64(evals+s.finished.Budget.Spent)*(s.Surface.Work+usualBookkeeping) + float64(steps)*s.stepOverhead
}

const (
	// runOverhead is the work of setting up a run and clearing it away.
	runOverhead = 400
	// usualBookkeeping is the mean work round one evaluation. Price, which is a bound, allows more.
	usualBookkeeping = 20
)

// VerdictWork is the most that judging the run can take. Most verdicts take a thousandth of it.
func (u *Setup) VerdictWork(p *Problem) float64 {
	if u.Kind() == Global {
		return 0
	}
	probe := u.Work(p) / float64(u.Steps+1) * maxProbeSteps
	return min(p.Price(maxVerdictEvals), MaxVerdictWork/2) + min(probe, MaxVerdictWork/2)
}
