package engine

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// MaxSideBySide is the most starts that Many takes at once. Their states then fit the fastest cache.
const MaxSideBySide = 128

// Many makes runs of one method from many starts side by side. One run's steps wait for each other,
// while the processor can overlap those of different runs.
//
// Each outcome is exactly that of Run. Most steps are clear of every stop rule, and of those Many
// keeps only where the last ones and the best one were. Any other step goes to a Search of that start's own.
type Many struct {
	// Search holds the problem, the settings and the step's number, which all the runs share.
	Search *Search
	// States are those of the runs that have not ended. Yield changes their order.
	States []plane.State
	// Replace, unless nil, is told when the last state takes the place of one whose run has ended.
	Replace func(place, last int)

	// places holds each run's W, that of step k at k modulo 4.
	places [4][MaxSideBySide]r2.Vec
	// lowest is each run's least cost before this step.
	lowest [MaxSideBySide]float64
	states [MaxSideBySide]plane.State
	runs   [MaxSideBySide]*oneOfMany
	spare  []*ownSearch

	evaluate func([]plane.State)
	// triedElsewhere says that the last counted evaluation was not at W.
	triedElsewhere bool
	// No run is followed as a runaway within reach of the centre.
	centre r2.Vec
	reach  float64
	usual  plane.Margins
	// sinceGiveWay counts the evaluations since it last gave way.
	sinceGiveWay int
}

type oneOfMany struct {
	outcome *Outcome
	first   Point
	tried   r2.Vec
	// examined is the last step that was examined, and cost is its cost. Each later one was a new low.
	examined int
	cost     float64
	// best is the place of the lowest step up to that one, and bestStep its number.
	best     r2.Vec
	bestStep int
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
	m := &Many{Search: s, evaluate: objective.Evaluator(s.Now.Cost), centre: p.Surface.Domain.Center(), reach: (followFrom - 1) * p.Width()}
	radius := max(m.reach/math.Sqrt2-plane.Taxicab(m.centre, r2.Vec{}), 0)
	m.usual = plane.Margins{SlopeSquared: s.rules.margins.grad, RadiusSquared: radius * radius}
	for i := range m.runs {
		m.runs[i] = new(oneOfMany)
	}
	return m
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
		run := m.runs[i]
		run.outcome, run.first, run.tried, run.search = starts[i].Outcome, m.States[i].Point, starts[i].W, nil
		run.examined, m.lowest[i] = -1, math.Inf(1)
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

// Before returns run i's W at the step that was last yielded.
func (m *Many) Before(i int) r2.Vec { return m.places[(m.Search.K-1)&3][i] }

// Pause is Search's, for run i.
func (m *Many) Pause(i int) {
	if s := m.runs[i].search; s != nil {
		s.Pause()
	}
}

// Yield records the states as the next step, drops the runs that end there, and reports whether any is left.
func (m *Many) Yield() bool {
	s, margins := m.Search, m.margins()
	m.spend(len(m.States))
	for i := 0; i < len(m.States) && s.err == nil; {
		switch i = m.skipClear(i, margins); {
		case i == len(m.States):
		case m.examine(i, &m.States[i].Point):
			i++
		default:
			m.states[i] = m.states[len(m.States)]
		}
	}
	s.K++
	return len(m.States) > 0 && s.err == nil
}

// Descend makes the whole runs by gradient descent with a fixed step size. The cost evaluates each
// step, tests it and takes the next in one pass, in half the time of three passes.
func (m *Many) Descend(cost objective.Descender, eta float64) {
	s := m.Search
	for i := range m.States {
		m.places[0][i] = m.States[i].W
	}
	for ; len(m.States) > 0 && s.err == nil; s.K, s.evals = s.K+1, s.evals+1 {
		m.spend(len(m.States))
		margins, places, next := m.margins(), &m.places[s.K&3], &m.places[(s.K+1)&3]
		for i := 0; i < len(m.States) && s.err == nil; {
			p := &m.states[0].Point
			switch i += cost.Descend(places[i:len(m.States)], next[i:], m.lowest[i:], eta, margins, p); {
			case i == len(m.States):
			case !plane.Finite(p.W) || math.IsInf(m.lowest[i], -1):
				// The step before may have passed with a gradient or a cost that is not finite.
				m.runAlone(i)
			case m.examine(i, p):
				i++
			}
		}
	}
}

// runAlone makes run i again from its start, by itself.
func (m *Many) runAlone(i int) {
	run := m.runs[i]
	if run.search != nil {
		m.spare = append(m.spare, run.search)
	}
	run.search = m.newSearch(run.first.W)
	run.search.drive()
	m.judge(run)
	m.drop(i)
}

// spend gives way after about every millisecond's evaluations.
func (m *Many) spend(evals int) {
	if m.sinceGiveWay += evals; m.sinceGiveWay >= m.Search.interval {
		m.sinceGiveWay = 0
		m.Search.giveWay()
	}
}

// margins returns those within which a finite step that has moved is clear of every stop rule.
func (m *Many) margins() plane.Margins {
	if s := m.Search; s.rules.cost > 0 || s.rules.move > 0 || s.K >= s.steps {
		return plane.Margins{}
	}
	return m.usual
}

// skipClear takes in the states, from i on, that are clear of every stop rule. It returns the first
// that may not be. A step that is lower than any before has moved.
func (m *Many) skipClear(i int, margins plane.Margins) int {
	states, k := m.States, m.Search.K
	places, before, lowest := m.places[k&3][:len(states)], m.places[(k-1)&3][:len(states)], m.lowest[:len(states)]
	for ; uint(i) < uint(len(states)); i++ {
		p := &states[i].Point
		switch places[i] = p.W; {
		case !margins.Allow(p.W, p.Grad) || !isFinite(p):
			return i
		case p.Cost < lowest[i]:
			lowest[i] = p.Cost
		case p.Cost == lowest[i] || p.W == before[i]:
			return i
		default:
			run := m.runs[i]
			run.catchUp(k, before[i], lowest[i])
			run.examined, run.cost = k, p.Cost
		}
	}
	return i
}

// catchUp notes step k − 1, if that was a new low and was not examined.
func (run *oneOfMany) catchUp(k int, w r2.Vec, cost float64) {
	if run.examined < k-1 {
		run.cost, run.best, run.bestStep = cost, w, k-1
	}
}

// isFinite reports whether the cost and the gradient are finite, and not so large that their sum overfmargins.
func isFinite(p *Point) bool { return 0*(p.Cost+p.Grad.X+p.Grad.Y) >= 0 } // 0·x is NaN unless x is finite

// examine takes in p as run i's step, and reports whether the run goes on. If not, the last run has its place.
func (m *Many) examine(i int, p *Point) bool {
	s, run := m.Search, m.runs[i]
	if r2.Norm2(p.Grad) < s.rules.margins.grad && run.search == nil && m.meetsGradientRule(i, p) {
		m.judgeAt(p, run)
		m.drop(i)
		return false
	}
	run.catchUp(s.K, m.Before(i), m.lowest[i])
	isClear := s.K < s.steps && s.rules.margins.clear(p, &Point{W: m.Before(i), Cost: run.cost}, m.centre, m.reach)
	if !isClear && !m.yieldOne(i, p) {
		m.judge(run)
		m.drop(i)
		return false
	}
	if run.examined, run.cost = s.K, p.Cost; p.Cost <= m.lowest[i] {
		m.lowest[i], run.best, run.bestStep = p.Cost, p.W, s.K
	}
	return true
}

// meetsGradientRule reports whether run i ends in the commonest way: at its lowest cost, with a gradient
// that is under the limit by more than rounding.
func (m *Many) meetsGradientRule(i int, p *Point) bool {
	s := m.Search
	limit := s.gradientLimit(m.runs[i].first.Grad)
	return p.Cost <= m.lowest[i] && isFinite(p) && r2.Norm2(p.W) < m.usual.RadiusSquared && 1.001*r2.Norm2(p.Grad)+1e-300 < limit*limit
}

// judgeAt judges a run that meets the gradient rule at p. That verdict needs none of the steps between the first and p.
func (m *Many) judgeAt(p *Point, run *oneOfMany) {
	s := m.Search
	r := &s.finished
	r.Cost, r.Domain, r.Cause, r.Budget.Spent = s.Now.Cost, s.Surface.Domain, verdict.SmallGradient, 0
	r.Start, r.First, r.Steps = run.first.W, run.first, s.K
	r.Best.Set(p)
	setStep(&r.Last, p, s.evals)
	verdict.Judge(r, s.test(), run.outcome)
	run.outcome.Work = s.workOf(s.K + 1)
	m.spend(r.Budget.Spent)
}

// yieldOne gives run i's step to its own Search, after telling that of the steps that it has missed.
func (m *Many) yieldOne(i int, p *Point) bool {
	run, k := m.runs[i], m.Search.K
	if run.search == nil {
		if run.search = m.newSearch(run.first.W); k > 0 {
			run.search.evals = 1
			run.search.Yield(&run.first)
		}
	}
	s := &run.search.Search
	if s.K < k {
		// To evaluate them again takes less than to keep the cost and the gradient of every step.
		s.peekInto(&s.step(k-1).Point, m.places[(k-1)&3][i])
		s.peekInto(&s.step(k-2).Point, m.places[(k-2)&3][i])
		if s.K = k; run.bestStep == k-1 {
			s.best.Set(&s.step(k - 1).Point)
		} else {
			s.peekInto(&s.best, run.best)
		}
	}
	if s.evals, s.tried = m.Search.evals, p.W; m.triedElsewhere {
		s.tried = run.tried
	}
	return s.Yield(p)
}

func (s *Search) peekInto(p *Point, w r2.Vec) {
	p.W = w
	p.Cost, p.Grad = s.Now.Gradient(w)
}

func (m *Many) newSearch(start r2.Vec) (s *ownSearch) {
	if n := len(m.spare); n > 0 {
		s, m.spare = m.spare[n-1], m.spare[:n-1]
	} else {
		s = &ownSearch{*m.Search, *m.Search.Problem}
		s.Problem = &s.problem
	}
	s.problem.Start = start
	s.restart()
	return s
}

// judge judges a run that its own Search has ended.
func (m *Many) judge(run *oneOfMany) {
	s := run.search
	if s.err == nil {
		s.judgeInto(run.outcome)
		m.spend(s.finished.Budget.Spent)
	}
	if s.err != nil {
		m.Search.err = s.err
	}
	m.spare = append(m.spare, s)
}

// drop gives run i's place to the last.
func (m *Many) drop(i int) {
	run, last := m.runs[i], len(m.States)-1
	m.runs[i], m.runs[last], m.lowest[i] = m.runs[last], run, m.lowest[last]
	for k := range m.places {
		m.places[k][i] = m.places[k][last]
	}
	if m.States = m.States[:last]; m.Replace != nil {
		m.Replace(i, last)
	}
}
