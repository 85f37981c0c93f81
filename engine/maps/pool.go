package maps

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// Turn is one worker's share of the processors.
type Turn interface {
	// Yield is called after about every millisecond of work, and waits for the next turn.
	Yield() error
	// Release gives up the turn.
	Release()
}

// Turns gives each worker its Turn. With nil, the workers never wait.
type Turns func() Turn

// New returns the Turn of one more worker.
func (t Turns) New() Turn {
	if t == nil {
		return noWaiting{}
	}
	return t()
}

type noWaiting struct{}

func (noWaiting) Yield() error { return nil }

func (noWaiting) Release() {}

// workerPool makes the cells of one map on all processors.
type workerPool struct {
	ctx    context.Context
	trials []*trial
	// The batches take turns in cells and spareCells.
	cells, spareCells []Cell
	// checkpoints are the numbers of evaluations at which each run's cost is noted, if any.
	checkpoints []float64
	// spent is the work done so far, in the units of engine.Setup.Work; made counts the cells.
	spent float64
	made  int
}

const (
	// yieldWork is the work between two chances to give way, and batchWork that between two
	// chances to report: about a millisecond, and about twenty.
	yieldWork = 1e6 / engine.Slowdown
	batchWork = 2e7
	maxBatch  = 4096
)

func (m *Map) newWorkerPool(ctx context.Context, turns Turns) *workerPool {
	p := &workerPool{ctx: ctx}
	for range min(runtime.NumCPU(), runtime.GOMAXPROCS(0)) {
		t := m.newTrial()
		t.turn = turns.New()
		t.observer = engine.Observer{Terse: true, Yield: t.turn.Yield}
		if m.Kind == Basins {
			t.many = engine.NewMany(ctx, m.Problem, m.Setup, t.turn.Yield)
		}
		p.trials = append(p.trials, t)
	}
	return p
}

// price is the mean work of a cell so far, or the most that it can be before any is made.
func (p *workerPool) price() float64 {
	if p.made == 0 {
		return p.trials[0].Setup.Work(p.trials[0].Problem)
	}
	return p.spent / float64(p.made)
}

// runAll runs the cells with these indices, and hands them over in order, a batch at a time. While
// one batch is handed over, the other workers begin the next.
func (p *workerPool) runAll(indices iter.Seq[int], take func([]Cell) error) error {
	var batch []int
	var made []Cell
	size := 0
	flush := func() (err error) {
		made, err = p.runAfter(batch, func() error {
			if made == nil {
				return nil
			}
			return take(made)
		})
		batch = batch[:0]
		return err
	}
	for index := range indices {
		if len(batch) == 0 {
			size = max(int(min(batchWork/p.price(), maxBatch)), len(p.trials))
		}
		if batch = append(batch, index); len(batch) == size {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if err := flush(); err != nil {
		return err
	}
	return take(made)
}

// run makes the cells with these indices. They stay valid during its next call.
func (p *workerPool) run(indices []int) ([]Cell, error) {
	return p.runAfter(indices, func() error { return nil })
}

// runAfter is run, with a task that the caller does before it joins the other workers.
func (p *workerPool) runAfter(indices []int, task func() error) ([]Cell, error) {
	batch := slices.Grow(p.spareCells[:0], len(indices))[:len(indices)]
	p.cells, p.spareCells = batch, p.cells
	var next atomic.Int64
	var group errgroup.Group
	share := len(batch)/(16*len(p.trials)) + 1
	if p.trials[0].many != nil {
		share = min(4*share, engine.MaxSideBySide)
	}
	work := func(t *trial) (err error) {
		defer t.turn.Release()
		defer func() { // nobody else can catch a panic of this goroutine
			if r := recover(); r != nil {
				err = fmt.Errorf("a map's run panicked: %v\n%s", r, debug.Stack())
			}
		}()
		t.sinceYield = yieldWork
		for end := int(next.Add(int64(share))); end-share < len(batch); end = int(next.Add(int64(share))) {
			cells := batch[end-share : min(end, len(batch))]
			clear(cells)
			for i := range cells {
				cells[i].Index, cells[i].Minimum = indices[end-share+i], -1
			}
			if err := p.runCells(t, cells); err != nil {
				return err
			}
			for i := range cells {
				t.spent += int64(cells[i].Work + cells[i].placing)
			}
		}
		return nil
	}
	for _, t := range p.trials[1:] {
		group.Go(func() error { return work(t) })
	}
	err := task()
	if err == nil {
		err = work(p.trials[0])
	}
	next.Store(int64(len(batch))) // after an error, the others begin no more cells
	err = cmp.Or(err, group.Wait())
	for _, t := range p.trials {
		p.spent, t.spent = p.spent+float64(t.spent), 0
	}
	p.made += len(batch)
	return batch, err
}

// yieldIfDue gives way, if the worker has done enough since it last did.
func (p *workerPool) yieldIfDue(t *trial) error {
	if t.sinceYield < yieldWork {
		return nil
	}
	t.sinceYield = 0
	return cmp.Or(p.ctx.Err(), t.turn.Yield())
}

func (p *workerPool) runCells(t *trial, cells []Cell) error {
	if t.many != nil {
		return p.runSideBySide(t, cells)
	}
	for i := range cells {
		if err := p.yieldIfDue(t); err != nil {
			return err
		}
		if err := p.runCell(t, &cells[i]); err != nil {
			return err
		}
		t.sinceYield += cells[i].Work + cells[i].placing
	}
	return nil
}

// runSideBySide makes cells of a map of basins, which differ only in their start.
func (p *workerPool) runSideBySide(t *trial, cells []Cell) error {
	if err := p.yieldIfDue(t); err != nil {
		return err
	}
	var starts [engine.MaxSideBySide]engine.Start
	for i := range cells {
		column, row := t.columnAndRow(cells[i].Index)
		starts[i] = engine.Start{W: r2.Vec{X: t.X.Values[column], Y: t.Y.Values[row]}, Outcome: &cells[i].Outcome}
	}
	err := t.many.Run(starts[:len(cells)])
	for i := 0; i < len(cells) && err == nil; i++ {
		t.findWell(&cells[i])
		t.sinceYield += cells[i].placing // Many gives way during the rest of the work
		err = p.yieldIfDue(t)
	}
	return err
}

func (p *workerPool) runCell(t *trial, cell *Cell) (err error) {
	if runnable := t.prepare(cell.Index) == nil; !runnable {
		return nil
	}
	if p.checkpoints != nil {
		t.observer.Steps = cell.follow(p.checkpoints, t.setup.Method.Kind)
	}
	cell.Outcome, err = engine.Run(p.ctx, &t.problem, &t.setup, t.observer)
	t.findWell(cell)
	return err
}
