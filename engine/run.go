package engine

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
)

// Step is one iterate, with the evaluations spent to reach it.
type Step struct {
	Point
	Evals int
}

// Batch is a stretch of consecutive steps. It is valid only during the call that hands it over.
type Batch struct {
	First int // the number of Steps[0]
	Steps []Step
	// Readings holds a row for each step, in the order of Method.ReadingsOn. NaN is absent.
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
	batchSize    = 2048
	paceInterval = 1e6 // nanoseconds of estimated work
)

// runner is the part of a Search that methods do not see: budgets, stopping rules, best so far.
type runner struct {
	ctx      context.Context
	method   *Method
	observer Observer
	random   *rand.Rand
	steps    int

	evals, checkpoint, interval int
	nextPace                    int

	readings []*Reading
	row      []float64
	batch    *Batch

	watch   *Watch
	watched int
	detail  Detail
	// inUse holds the training rows that the watched step has learnt from.
	inUse [][]float64

	// recent holds step k at k modulo its length.
	recent     [4]Step
	first      Point
	seen, best Point
	// tried is where the cost was last asked for.
	tried r2.Vec
	// plain says that the run needs nothing of a step but its best point and its stop rules.
	plain bool

	rules      rules
	escape     escape
	overtime   overtime
	validation validation

	cause Cause
	why   msg.Text
	err   error
}

// unwind is the panic that carries a run out of its method in mid-step.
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
	s.prepare(ctx, p, u, o)
	s.drive()
	if s.err == nil && s.batch != nil && len(s.batch.Steps) > 0 {
		s.flush()
	}
	if s.err != nil || s.cause == abandoned {
		return Outcome{}, s.err
	}
	return s.judge(), nil
}

func (s *Search) prepare(ctx context.Context, p *Problem, u *Setup, o Observer) {
	s.Problem, s.Values, s.Inner, s.Now = p, u.Values, u.Inner, p.Surface.At(0)
	s.ctx, s.method, s.observer, s.steps = ctx, u.Method, o, u.Steps
	s.watch, s.watched = o.Watch, -1
	s.seen = Point{W: p.Start, Cost: math.Inf(1)}
	if u.Method.Kind != Global {
		s.seen.Cost = math.Inf(-1) // nothing is lower, so that See costs its steps nothing
	}
	s.interval = max(1, int(paceInterval/(p.Price(1)+u.overhead())))
	s.nextPace = s.interval
	s.planCheck()
	if o.Watch != nil {
		s.watched = o.Watch.From
	}
	if o.Readings || o.Watch != nil {
		s.readings = u.Method.ReadingsOn(p.Surface)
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
		s.catchUp(p)
		if s.overtime.on {
			return s.playOn(p)
		}
	}
	step := s.step(s.K)
	step.set(p, s.evals)
	if p.Cost <= s.best.Cost && p.Cost >= -math.MaxFloat64 {
		s.best.set(p)
	}
	if !s.uneventful(p) && s.cause == running {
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
	return s.err == nil && (s.cause == running || s.cause == OutOfSteps && s.extend())
}

// catchUp does what only the first step, a drifting surface or a global method needs.
func (s *Search) catchUp(p *Point) {
	if s.Surface.Drift != nil {
		s.Now = s.Surface.Drift(s.K)
		*p = s.Peek(p.W)
	}
	if s.method.Kind == Global {
		s.See(p.W, p.Cost)
	}
	if s.K == 0 {
		s.first, s.best = *p, *p
		s.plain = s.Surface.Drift == nil && s.method.Kind != Global
		s.planRules(p)
	}
}

func (s *Search) advance() {
	if s.K++; s.K >= s.nextPace { // a step may count no evaluation and still take time
		s.nextPace += s.interval
		s.pace()
	}
}

// step returns step k, which must be one of the last four.
func (s *Search) step(k int) *Step { return &s.recent[k&3] }

// set copies number by number: a copy of the whole would wait for the stores that made p.
func (q *Point) set(p *Point) {
	q.W.X, q.W.Y, q.Cost, q.Grad.X, q.Grad.Y = p.W.X, p.W.Y, p.Cost, p.Grad.X, p.Grad.Y
}

func (s *Step) set(p *Point, evals int) {
	s.Point.set(p)
	s.Evals = evals
}

func (s *Search) keep(p *Point) {
	b := s.batch
	n := len(b.Steps)
	b.Steps = b.Steps[:n+1]
	b.Steps[n].set(p, s.evals)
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

func (s *Search) end(cause Cause, why msg.Text) {
	if s.cause == running {
		s.cause, s.why = cause, why
	}
}

// check drops a step that would overspend the budget (step 0 always completes), and gives way.
func (s *Search) check() {
	if s.Evals > 0 && s.evals > s.Evals && s.K > 0 && !s.overtime.on {
		if s.cause = OutOfEvals; !s.extend() {
			panic(unwind{})
		}
	}
	if s.pace(); s.err != nil {
		panic(unwind{})
	}
	s.planCheck()
}

func (s *Search) planCheck() {
	s.checkpoint = s.evals + s.interval
	if s.Evals > 0 && !s.overtime.on {
		s.checkpoint = min(s.checkpoint, s.Evals)
	}
}

func (s *Search) pace() {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil && s.observer.Yield != nil {
		s.err = s.observer.Yield()
	}
}
