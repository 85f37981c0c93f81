package surfaces

import (
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/minima"
)

// foundMinima remembers what has been worked out about a surface's minima.
type foundMinima struct {
	once    sync.Once
	problem minima.Problem
	quick   []minima.Minimum
	// convex is the survey of a surface that needs no search.
	convex   *minima.Survey
	survey   minima.Shared
	downhill atomic.Pointer[descent]
	// window is the box of a curve's picture, which must show its lowest minimum.
	window     r2.Box
	windowOnce sync.Once
}

// descent is a start, and the minimum that lies downhill of it.
type descent struct {
	from, to r2.Vec
	arrived  bool
}

func (s *Surface) minimaProblem() minima.Problem {
	problem := minima.Problem{Cost: s.Cost, Domain: s.Domain, Work: s.Work, Known: s.Known, Quadratic: s.Quadratic}
	if s.Lasso.Lambda > 0 { // the known minima are those of the smooth part
		problem.Known = nil
	}
	return problem
}

// Minima lists isolated minima inside the domain, lowest first. The first call takes a few
// milliseconds. The list may lack the lowest: only a Survey says which that is.
func (s *Surface) Minima() []minima.Minimum {
	f := &s.found
	f.once.Do(func() {
		f.problem = s.minimaProblem()
		f.quick = f.problem.Quick()
		f.convex = f.problem.Convex(f.quick)
	})
	return f.quick
}

// Survey finds the least cost in the domain, under any constraints, and proves it if it can. The first call may take
// half a second; it calls yield, unless that is nil, about every millisecond, and stops with its error.
func (s *Surface) Survey(yield func() error) (*minima.Survey, error) {
	if survey := s.ReadySurvey(); survey != nil {
		return survey, nil
	}
	if yield == nil {
		yield = func() error { return nil }
	}
	f := &s.found
	return f.survey.Get(func(goOn func() bool) *minima.Survey {
		if s.Feasible != nil {
			return f.problem.SurveyIn(s.Feasible, s.FeasibleMinima(), goOn)
		}
		return f.problem.Survey(f.quick, goOn)
	}, yield)
}

// ReadySurvey returns the Survey if it needs no more work, or else nil.
func (s *Surface) ReadySurvey() *minima.Survey {
	if s.Minima(); s.found.convex != nil && s.Feasible == nil {
		return s.found.convex
	}
	return s.found.survey.Ready()
}

// maxDownhillWork is the most Work at which Downhill is quick enough to follow a dragged start.
const maxDownhillWork = 5000

// Downhill returns the smooth minimum in whose basin w lies, if there is one and it is quickly found.
func (s *Surface) Downhill(w r2.Vec) (minimum r2.Vec, ok bool) {
	if s.Work > maxDownhillWork {
		return w, false
	}
	last := s.found.downhill.Load()
	if last == nil || last.from != w { // one slider move asks several times
		problem := s.minimaProblem()
		last = &descent{from: w}
		last.to, last.arrived = problem.Downhill(w)
		s.found.downhill.Store(last)
	}
	return last.to, last.arrived
}
