// Package scheduler holds every limit on work and memory. Quick work, such as a slider's request,
// runs at once. Long work takes turns of about a millisecond, on at most one thread a core.
package scheduler

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// ErrBusy refuses long work when too much of it is already waiting.
var ErrBusy = errors.New("the server is busy")

// RetrySeconds is how long a refused client is asked to wait.
const RetrySeconds = 2

// Config adapts a scheduler to where it runs. The zero Config suits a server.
type Config struct {
	// Cores is how many long jobs run at a time. With 0, it follows GOMAXPROCS as that changes.
	Cores int
	// Pause, unless nil, is called between the turns of long work. A WebAssembly worker has one
	// thread, and returns to its event loop here, so that new requests and cancellations arrive.
	Pause func()
	// Connections is the most clients that are connected at a time. With 0, it is MaxConnections.
	Connections int
}

// Scheduler shares the processors and the memory among jobs.
type Scheduler struct {
	config Config
	// all counts the jobs of every group.
	all    quota
	memory [uses]*semaphore.Weighted
	// heldBytes is what long jobs keep beyond their freeHeldBytes.
	heldBytes atomic.Int64

	running  atomic.Int32
	lastDrag atomic.Pointer[time.Time]
	idling   atomic.Bool

	// sharedRequests holds a token for each request under way beyond a client's own.
	sharedRequests chan struct{}

	mu        sync.Mutex
	connected map[*Client]struct{}
	// waiting holds the clients that have replies to be sent, and have not been dropped.
	waiting map[*Client]struct{}
	seats   map[string]*seat
	// replyHolders counts the clients that hold each reply, by its key.
	replyHolders map[any]int
	replyBytes   int
}

// New returns a scheduler with no jobs.
func New(config Config) *Scheduler {
	config.Connections = cmp.Or(config.Connections, MaxConnections)
	s := &Scheduler{
		config: config, all: newQuota(MaxLongJobs), sharedRequests: make(chan struct{}, sharedRequests),
		connected: map[*Client]struct{}{}, waiting: map[*Client]struct{}{}, seats: map[string]*seat{}, replyHolders: map[any]int{},
	}
	for use, limit := range memoryLimits {
		s.memory[use] = semaphore.NewWeighted(limit.total)
	}
	return s
}

// LongJobs is how many long jobs are under way.
func (s *Scheduler) LongJobs() int { return int(s.all.longJobs.Load()) }

func (s *Scheduler) cores() int {
	if s.config.Cores > 0 {
		return s.config.Cores
	}
	return runtime.GOMAXPROCS(0)
}

// NoteDrag says that a user is dragging a slider, so that long work leaves a core free for a while.
func (s *Scheduler) NoteDrag() { s.lastDrag.Store(new(time.Now())) }

const (
	// dragTimeout is how long after its last move a drag counts as over.
	dragTimeout = 100 * time.Millisecond
	// idleTime is how long a core is left free between two turns. An only core is shared evenly.
	idleTime, idleTimeOfOneCore = 10 * time.Millisecond, time.Millisecond
	// pollTime is a pause before the other turns. Go reads the network in it, also while the garbage
	// collector has taken the free core.
	pollTime = 20 * time.Microsecond
)

// leaveCoreFree makes the job that took the last core wait during a drag. Go reads the network at
// once when a core is free, but only every 10 ms when none is.
func (s *Scheduler) leaveCoreFree(running, cores int) {
	last := s.lastDrag.Load()
	if last == nil || time.Since(*last) >= dragTimeout {
		return
	}
	if running < cores || !s.idling.CompareAndSwap(false, true) {
		time.Sleep(pollTime)
		return
	}
	if cores == 1 {
		time.Sleep(idleTimeOfOneCore)
		s.idling.Store(false)
		return
	}
	time.Sleep(idleTime)
	s.idling.Store(false)
	// It waits for another job to take its place. If it began at once, no core would be free until that job's turn ended.
	for end := time.Now().Add(idleTime); int(s.running.Load()) >= cores && !s.idling.Load() && time.Now().Before(end); {
		time.Sleep(idleTime / 50)
	}
}

// Group is the jobs of one client, or of one part of the API. However many they are, together they
// get no more turns than one job that uses every core.
type Group struct {
	scheduler *Scheduler
	quota
	// priority lets the group use the long jobs that are kept for live classes.
	priority atomic.Bool
}

// NewGroup returns a group that may have so many long jobs at a time.
func (s *Scheduler) NewGroup(maxLongJobs int) *Group {
	return &Group{scheduler: s, quota: newQuota(maxLongJobs)}
}

// allCores is the weight of all the cores together. A turn weighs one core's share of it, so the
// number of cores can change while jobs run.
const allCores = 1 << 30

// quota bounds the long jobs under way, and those of them that are on a core.
type quota struct {
	cores       *semaphore.Weighted
	longJobs    atomic.Int32
	maxLongJobs int32
}

func newQuota(maxLongJobs int) quota {
	return quota{cores: semaphore.NewWeighted(allCores), maxLongJobs: int32(maxLongJobs)}
}

func (q *quota) admit(extra int32) bool {
	if q.longJobs.Add(1) <= q.maxLongJobs+extra {
		return true
	}
	q.longJobs.Add(-1)
	return false
}
