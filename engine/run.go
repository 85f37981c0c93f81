package engine

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
)

// Batch is a stretch of consecutive steps. It is valid only during the call that hands it over.
type Batch struct {
	First int // the number of Steps[0]
	Steps []Step
	// Readings holds a row for each step, in the order of Setup.ReadingsOn. NaN is absent.
	Readings []float64
}

// Observer says what a caller wants of a run. The zero Observer gets only the outcome.
type Observer struct {
	// Steps receives every step, in batches. An error ends the run.
	Steps func(*Batch) error
	// Readings asks for the batches' readings.
	Readings bool
	Watch    *Watch
	// Yield is called after about every millisecond of work, so that a long run can give way to
	// others. An error ends the run.
	Yield func() error
	// Terse leaves out the outcome's reason, for callers that make runs by the thousand.
	Terse bool
}

const (
	batchSize       = 2048
	giveWayInterval = 1e6 // nanoseconds of estimated work
)

// runner is the part of a Search that methods do not see: budgets, stopping rules, best so far.
type runner struct {
	ctx      context.Context
	method   *Method
	kind     Kind
	observer Observer
	random   *rand.Rand
	steps    int

	checkpoint, interval int
	stepOverhead         float64

	readings []*Reading
	row      []float64
	batch    *Batch

	watch   *Watch
	watched int
	detail  Detail
	// inUse holds the training rows that the watched step has learnt from.
	inUse [][]float64

	progress
	validation validation

	// ownTest is the method's test of optimality, if it has one. The surface's test and the
	// finished run are kept here so that a verdict allocates nothing.
	ownTest     verdict.Test
	surfaceTest verdict.Minimum
	finished    verdict.Run

	err error
}

// progress is what the runner has learnt from the steps so far.
type progress struct {
	evals, nextGiveWay int

	// recent holds step k at k modulo its length.
	recent     [4]Step
	first      Point
	seen, best Point
	// tried is where the cost was last asked for.
	tried r2.Vec
	// plain says that the run needs nothing of a step but its best point and its stop rules.
	plain bool

	rules  rules
	escape escape
	probe  divergenceProbe

	cause          verdict.Cause
	why, mentioned msg.Text
}

// The two states of a run that are no cause for a verdict.
const (
	running   verdict.Cause = 0
	abandoned verdict.Cause = -1 // its Watch has seen enough
)

// unwind is the panic that ends a run in the middle of a step.
type unwind struct{}

var (
	searches = sync.Pool{New: func() any { return new(Search) }}
	batches  = sync.Pool{New: func() any { return &Batch{Steps: make([]Step, 0, batchSize)} }}
)

// Run drives one method over one problem to its verdict. The error is the context's or the
// observer's, or reports a panic in the method. A run that its Watch ended has no verdict.
func Run(ctx context.Context, p *Problem, u *Setup, o Observer) (Outcome, error) {
	s := searches.Get().(*Search)
	defer s.release()
	s.prepare(ctx, u.ProblemOf(p), u, o)
	s.drive()
	if s.err == nil && s.batch != nil && len(s.batch.Steps) > 0 {
		s.flush()
	}
	if s.err != nil || s.cause == abandoned {
		return Outcome{}, s.err
	}
	if o := s.judge(); s.err == nil {
		return o, nil
	}
	return Outcome{}, s.err
}

func (s *Search) prepare(ctx context.Context, p *Problem, u *Setup, o Observer) {
	s.Problem, s.Values, s.Inner, s.Now = p, u.Values, u.Inner, p.Surface.At(0)
	s.ctx, s.method, s.observer, s.steps = ctx, u.Method, o, u.Steps
	s.kind = u.Kind()
	if u.Method.Optimality != nil {
		s.ownTest = u.Method.Optimality(p, u.Values)
	}
	s.planConstraints()
	s.watch, s.watched = o.Watch, -1
	s.stepOverhead = u.overhead()
	s.interval = max(1, int(giveWayInterval/Slowdown/(p.Price(1)+s.stepOverhead)))
	s.restart()
	s.planCheck()
	s.planVerdict()
	if o.Watch != nil {
		s.watched = o.Watch.From
	}
	if o.Readings || o.Watch != nil {
		s.readings = u.ReadingsOn(p.Surface)
	}
	if o.Readings {
		s.row = make([]float64, len(s.readings))
		s.clearRow()
	}
	if o.Steps != nil {
		s.batch = batches.Get().(*Batch)
		*s.batch = Batch{Steps: s.batch.Steps[:0], Readings: s.batch.Readings[:0]}
	}
	if validates(p.Surface) {
		s.validation.start(u.Values, s.Recording())
	}
}

// restart forgets the steps, so that a run can begin from the problem's start.
func (s *Search) restart() {
	s.progress = progress{}
	s.K, s.nextGiveWay, s.finished.Budget.Spent = 0, s.interval, 0
	if s.seen.W, s.seen.Cost = s.Start, math.Inf(1); s.kind != Global {
		s.seen.Cost = math.Inf(-1) // nothing is lower, so that See costs its steps nothing
	}
}

func (s *Search) release() {
	if s.batch != nil {
		batches.Put(s.batch)
	}
	*s = Search{}
	searches.Put(s)
}

func (s *Search) drive() {
	defer func() {
		if r := recover(); r != nil && r != (unwind{}) {
			s.err = fmt.Errorf("method %s panicked: %v\n%s", s.method.ID, r, debug.Stack())
		}
	}()
	s.method.Search(s)
}

// Yield records p as the next step, and reports whether the method should make another.
// On a surface that drifts, it first brings p's cost and gradient up to date.
func (s *Search) Yield(p *Point) bool {
	if !s.plain {
		p = s.refresh(p)
		if s.probe.on {
			return s.continueProbe(p)
		}
	}
	step := s.step(s.K)
	setStep(step, p, s.evals)
	if p.Cost <= s.best.Cost && p.Cost >= -math.MaxFloat64 {
		s.best.Set(p)
	}
	if (s.K >= s.steps || !s.rules.margins.clear(p, &s.step(s.K-1).Point, s.Start, s.escape.next)) && s.cause == running {
		s.cause = s.stopRule(p)
	}
	if s.validation.on {
		s.validate(p)
	}
	if s.batch != nil {
		s.keep(p)
	}
	if s.Watched() && !s.show(p) {
		s.cause = abandoned
	}
	s.clearRow()
	s.advance()
	return s.err == nil && (s.cause == running || s.cause == verdict.OutOfSteps && s.startProbe())
}

// refresh does what only the first step, a drifting surface, a global method or constraints need.
// It returns the step to report.
func (s *Search) refresh(p *Point) *Point {
	if s.Surface.Drift != nil {
		s.Now = s.Surface.Drift(s.K)
		*p = s.Peek(p.W)
		s.rescore(p)
	}
	if s.kind == Global {
		s.See(p.W, p.Cost)
	}
	if s.Surface.Feasible != nil {
		p = s.trackFeasible(p)
	}
	if s.K == 0 {
		s.first, s.best = *p, *p
		s.plain = s.Surface.Drift == nil && s.kind != Global && s.Surface.Feasible == nil
		s.planRules(p)
	}
	return p
}

func (s *Search) advance() {
	if s.K++; s.K >= s.nextGiveWay { // a step may count no evaluation and still take time
		s.nextGiveWay += s.interval
		s.giveWay()
	}
}

// step returns step k, which must be one of the last four.
func (s *Search) step(k int) *Step { return &s.recent[k&3] }

func setStep(step *Step, p *Point, evals int) {
	step.Set(p)
	step.Evals = evals
}

func (s *Search) keep(p *Point) {
	b := s.batch
	n := len(b.Steps)
	b.Steps = b.Steps[:n+1]
	setStep(&b.Steps[n], p, s.evals)
	if len(s.row) > 0 {
		b.Readings = append(b.Readings, s.row...)
	}
	if n+1 == batchSize {
		s.flush()
	}
}

func (s *Search) flush() {
	b := s.batch
	s.err = s.observer.Steps(b)
	*b = Batch{First: b.First + len(b.Steps), Steps: b.Steps[:0], Readings: b.Readings[:0]}
}

func (s *Search) clearRow() {
	for i := range s.row {
		s.row[i] = math.NaN()
	}
}

func (s *Search) end(cause verdict.Cause, why msg.Text) {
	if s.cause == running {
		s.cause, s.why = cause, why
	}
}

// check drops a step that would overspend the budget (step 0 always completes), and gives way.
func (s *Search) check() {
	if s.Evals > 0 && s.evals > s.Evals && s.K > 0 && !s.probe.on {
		if s.cause = verdict.OutOfEvals; !s.startProbe() {
			panic(unwind{})
		}
	}
	if s.giveWay(); s.err != nil {
		panic(unwind{})
	}
	s.planCheck()
}

func (s *Search) planCheck() {
	s.checkpoint = s.evals + s.interval
	if s.Evals > 0 && !s.probe.on {
		s.checkpoint = min(s.checkpoint, s.Evals)
	}
}

func (s *Search) giveWay() {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil && s.observer.Yield != nil {
		s.err = s.observer.Yield()
	}
}
