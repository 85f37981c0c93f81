package engine

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// MaxSideBySide is the most starts that Many takes at once. Their states then fit the fastest cache.
const MaxSideBySide = 128

// Many makes runs of one method from many starts side by side. One run's steps wait for each other,
// while the processor can overlap those of different runs.
//
// Each outcome is exactly that of Run. Most steps are clear of every stop rule, and for those Many
// keeps only the best point and the last steps. Any other step goes to a Search of that start's own.
type Many struct {
	// Search holds the problem, the settings and the step's number, which all the runs share.
	Search *Search
	// States are those of the runs that have not ended. Yield changes their order.
	States []plane.State
	// Replace, unless nil, is told when the last state takes the place of one whose run has ended.
	Replace func(place, last int)

	// earlier holds the states of the two steps before, step k at k modulo 2.
	earlier [2][MaxSideBySide]plane.State
	states  [MaxSideBySide]plane.State
	// lowest is each run's least cost before this step.
	lowest [MaxSideBySide]float64
	runs   [MaxSideBySide]oneOfMany
	spare  []*ownSearch

	evaluate func([]plane.State)
	// triedElsewhere says that the last counted evaluation was not at W.
	triedElsewhere bool
	// No run is followed as a runaway within reach of the centre.
	centre r2.Vec
	reach  float64
	// sinceGiveWay counts the evaluations since it last gave way.
	sinceGiveWay int
}

type oneOfMany struct {
	outcome *Outcome
	// best is out of date while the step before has the lowest cost; noteBest mends it.
	first, best Point
	tried       r2.Vec
	// search is nil until a step of the run needs one.
	search *ownSearch
}

type ownSearch struct {
	Search
	problem Problem
}

// NewMany returns nil if the runs cannot be made side by side. Yield is as in Observer.
func NewMany(ctx context.Context, p *Problem, u *Setup, yield func() error) *Many {
	if u.Method.SearchMany == nil || u.Kind() != Local || !u.OwnStart.IsZero() || p.Evals > 0 || p.Surface.Drift != nil || p.Surface.Feasible != nil {
		return nil
	}
	s := new(Search)
	if s.prepare(ctx, p, u, Observer{Terse: true, Yield: yield}); s.validation.on || s.ownTest != nil {
		return nil
	}
	s.planRules(&Point{Grad: r2.Vec{X: 1}}) // no start has wider margins than a steep one
	return &Many{Search: s, evaluate: objective.Evaluator(s.Now.Cost), centre: p.Surface.Domain.Center(), reach: (followFrom - 1) * p.Width()}
}

// Start is where one of many runs begins, and where its outcome goes. That has no reason.
type Start struct {
	W       r2.Vec
	Outcome *Outcome
}

// Run makes a run from each of at most MaxSideBySide starts. After an error, m is of no more use.
func (m *Many) Run(starts []Start) error {
	m.States, m.Replace = m.states[:len(starts)], nil
	clear(m.States)
	for i := range starts {
		m.States[i].W = starts[i].W
	}
	m.Search.K, m.Search.evals = 0, 0
	m.Move()
	for i := range starts {
		run := &m.runs[i]
		run.outcome, run.first, run.tried, run.search, m.lowest[i] = starts[i].Outcome, m.States[i].Point, starts[i].W, nil, math.Inf(1)
	}
	m.Search.method.SearchMany(m)
	return m.Search.err
}

// Move evaluates the states at their W, and counts one evaluation for each run.
func (m *Many) Move() {
	m.evaluate(m.States)
	m.Search.evals, m.triedElsewhere = m.Search.evals+1, false
}

// Peek is Move without counting an evaluation.
func (m *Many) Peek() {
	m.evaluate(m.States)
	m.triedElsewhere = true
}

// At evaluates one other point for each run, and counts it. Peek must follow.
func (m *Many) At(others []plane.State) {
	m.evaluate(others)
	m.Search.evals++
	for i := range others {
		m.runs[i].tried = others[i].W
	}
}

// Before returns run i's state at the step that was last yielded.
func (m *Many) Before(i int) *plane.State { return &m.earlier[(m.Search.K-1)&1][i] }

// Pause is Search's, for run i.
func (m *Many) Pause(i int) {
	if s := m.runs[i].search; s != nil {
		s.Pause()
	}
}

// Yield records the states as the next step, drops the runs that end there, and reports whether any is left.
func (m *Many) Yield() bool {
	s := m.Search
	m.spend(len(m.States))
	margins := &s.rules.margins
	onlyGradientRule := s.rules.cost == 0 && s.rules.move == 0 && s.K < s.steps
	for i := 0; i < len(m.States) && s.err == nil; {
		if onlyGradientRule {
			if i = m.skipNewLows(i); i == len(m.States) {
				break
			}
		}
		p := &m.States[i].Point
		m.noteBest(i)
		switch {
		case s.K < s.steps && margins.clear(p, &m.Before(i).Point, m.centre, m.reach):
			m.lowest[i] = min(m.lowest[i], p.Cost)
			i++
		case m.yieldOne(i):
			i++
		default:
			m.end(i)
		}
	}
	copy(m.earlier[s.K&1][:], m.States)
	s.K++
	return len(m.States) > 0 && s.err == nil
}

// spend gives way after about every millisecond's evaluations.
func (m *Many) spend(evals int) {
	if m.sinceGiveWay += evals; m.sinceGiveWay >= m.Search.interval {
		m.sinceGiveWay = 0
		m.Search.giveWay()
	}
}

// skipNewLows passes over the runs, from i on, whose step is of the commonest kind: clear of the
// gradient rule, and lower than any before, so that it has moved. It returns the first that is not.
func (m *Many) skipNewLows(i int) int {
	states, centre, reach, margin := m.States, m.centre, m.reach*m.reach/2, m.Search.rules.margins.grad
	lowest := m.lowest[:len(states)]
	for ; uint(i) < uint(len(states)); i++ {
		p := &states[i]
		slope := r2.Norm2(p.Grad)
		// Comparisons are the slow part. 0·x is NaN unless x is finite, which saves one.
		if !(p.Cost < lowest[i] && slope > margin && r2.Norm2(r2.Sub(p.W, centre))+0*(slope-p.Cost) < reach) {
			break
		}
		lowest[i] = p.Cost
	}
	return i
}

func (m *Many) noteBest(i int) {
	if before := m.Before(i); before.Cost == m.lowest[i] {
		m.runs[i].best = before.Point
	}
}

// yieldOne gives run i's step to its own Search, after telling that of the steps that it has missed.
func (m *Many) yieldOne(i int) bool {
	run, k := &m.runs[i], m.Search.K
	if run.search == nil {
		if run.search = m.newSearch(run.first.W); k > 0 {
			run.search.evals = 1
			run.search.Yield(&run.first)
		}
	}
	s := &run.search.Search
	if s.K < k {
		s.K, s.best = k, run.best
		s.step(k-1).Point, s.step(k-2).Point = m.earlier[(k-1)&1][i].Point, m.earlier[k&1][i].Point
	}
	if s.evals, s.tried = m.Search.evals, m.States[i].W; m.triedElsewhere {
		s.tried = run.tried
	}
	goesOn := s.Yield(&m.States[i].Point)
	m.lowest[i] = s.best.Cost
	return goesOn
}

func (m *Many) newSearch(start r2.Vec) (s *ownSearch) {
	if n := len(m.spare); n > 0 {
		s, m.spare = m.spare[n-1], m.spare[:n-1]
	} else {
		s = new(ownSearch)
	}
	s.Search, s.problem = *m.Search, *m.Search.Problem
	s.Problem, s.problem.Start, s.K = &s.problem, start, 0
	return s
}

// end judges run i, and gives its place to the last.
func (m *Many) end(i int) {
	shared, run, last := m.Search, &m.runs[i], len(m.States)-1
	if s := run.search; s.err == nil {
		s.judgeInto(run.outcome)
		m.spend(s.finished.Budget.Spent)
	}
	if run.search.err != nil {
		shared.err = run.search.err
	}
	m.spare = append(m.spare, run.search)
	*run, m.lowest[i], m.States[i] = m.runs[last], m.lowest[last], m.States[last]
	m.earlier[0][i], m.earlier[1][i] = m.earlier[0][last], m.earlier[1][last]
	if m.States = m.States[:last]; m.Replace != nil {
		m.Replace(i, last)
	}
}
