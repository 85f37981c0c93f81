package scheduler

import (
	"context"
	"runtime"
	"time"
)

const (
	// freeTurns is how many turns a job has before it counts as long.
	freeTurns = 2
	// shortestTurn is the time within which a second Yield does nothing.
	shortestTurn = 750 * time.Microsecond
)

// Job is the work of one request. It belongs to one goroutine, and must be closed.
type Job struct {
	group *Group
	ctx   context.Context
	long  bool
	// A quick job counts its turns, and not its time, so that a slow machine does not make it long.
	turns     int
	turnBegan time.Time
	// core is the weight of the core that the job holds, or 0.
	core int64
	// held is the memory that the job keeps until it ends, and counted the part that is among the scheduler's heldBytes.
	held, counted int64
}

// Start returns a job that is presumed quick. When ctx ends, the job's methods return its error.
func (g *Group) Start(ctx context.Context) *Job {
	return &Job{group: g, ctx: ctx, turnBegan: time.Now()}
}

// Yield lets other jobs run, if this one has had its turn. Work calls it at least once a
// millisecond, and may call it more often. An error ends the work.
func (j *Job) Yield() error {
	if j.long && j.core == 0 {
		return j.Acquire()
	}
	if time.Since(j.turnBegan) < shortestTurn {
		return j.ctx.Err()
	}
	if j.turns++; j.long || j.turns > freeTurns {
		return j.Acquire()
	}
	j.turnBegan = time.Now()
	return j.ctx.Err()
}

// Acquire declares the job long, and waits for its next turn on a core. Once it has succeeded, the
// job can no longer get ErrBusy from it or from Yield.
func (j *Job) Acquire() error {
	if err := j.admit(); err != nil {
		return err
	}
	return j.Wait()
}

// Wait waits for a core without declaring the job long. It is for a few milliseconds of work that
// holds no memory, and must not be refused.
func (j *Job) Wait() error {
	s := j.group.scheduler
	if s.config.Pause != nil {
		s.config.Pause() // before the core is released, or the next job would run in place of the event loop
	}
	j.Release()
	runtime.Gosched() // jobs that hand a core to each other would otherwise keep new requests off it
	cores := s.cores()
	weight := int64(allCores / cores)
	if err := j.group.cores.Acquire(j.ctx, weight); err != nil {
		return err
	}
	if err := s.all.cores.Acquire(j.ctx, weight); err != nil {
		j.group.cores.Release(weight)
		return err
	}
	j.core = weight
	if running := s.running.Add(1); s.config.Pause == nil {
		s.leaveCoreFree(int(running), cores)
	}
	j.turnBegan = time.Now()
	return j.ctx.Err()
}

// Release gives up the core until the next Yield. Call it before waiting for anything else.
func (j *Job) Release() {
	if j.core > 0 {
		j.group.scheduler.running.Add(-1)
		j.group.scheduler.all.cores.Release(j.core)
		j.group.cores.Release(j.core)
		j.core = 0
	}
}

// Reserve sets memory aside until free is called. A job that has to wait for it counts as long.
// While it holds the memory, the job should not wait for its client.
func (j *Job) Reserve(use Use, bytes int64) (free func(), err error) {
	limit, budget := memoryLimits[use], j.group.scheduler.memory[use]
	if bytes = min(bytes, limit.largest); !budget.TryAcquire(bytes) {
		if limit.refuse {
			return nil, ErrBusy
		}
		if err := j.admit(); err != nil {
			return nil, err
		}
		j.Release()
		if err := budget.Acquire(j.ctx, bytes); err != nil {
			return nil, err
		}
	}
	return func() { budget.Release(bytes) }, nil
}

// Hold says that the job keeps so many bytes in all, such as its formula and a part of its reply.
// The most that it has said counts while the job is long. A job that does not fit gets ErrBusy, here
// or when it becomes long: if it waited, it would hold its memory all the same.
func (j *Job) Hold(bytes int) error {
	if j.held = max(j.held, int64(bytes)); !j.long {
		return nil
	}
	return j.countHeld()
}

func (j *Job) countHeld() error {
	more, limit := j.held-freeHeldBytes-j.counted, int64(maxHeldBytes)
	if more <= 0 {
		return nil
	}
	if j.group.priority.Load() {
		limit += classHeldBytes
	}
	if total := &j.group.scheduler.heldBytes; total.Add(more) > limit {
		total.Add(-more)
		return ErrBusy
	}
	j.counted += more
	return nil
}

// Workers declares the job long, and returns a function that makes a job for each goroutine that
// will share its work. A worker's job is released, and not closed.
func (j *Job) Workers() (func() *Job, error) {
	j.Release()
	return func() *Job { return &Job{group: j.group, ctx: j.ctx, long: true} }, j.admit()
}

// Close ends the job. It may be called twice.
func (j *Job) Close() {
	j.Release()
	if j.long {
		j.group.scheduler.all.longJobs.Add(-1)
		j.group.longJobs.Add(-1)
		j.group.scheduler.heldBytes.Add(-j.counted)
		j.long, j.counted = false, 0
	}
}

func (j *Job) admit() error {
	if j.long {
		return nil
	}
	var extra int32
	if j.group.priority.Load() {
		extra = classJobs
	}
	if !j.group.admit(0) {
		return ErrBusy
	}
	if j.long = j.group.scheduler.all.admit(extra); !j.long {
		j.group.longJobs.Add(-1)
		return ErrBusy
	}
	err := j.countHeld()
	if err != nil {
		j.Close()
	}
	return err
}
