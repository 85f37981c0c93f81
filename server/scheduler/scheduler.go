// Package scheduler shares the processors between quick work and long work. A slider's request runs
// at once; anything longer takes turns, a millisecond at a time, on at most one thread a core.
package scheduler

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"
)

// ErrBusy refuses long work when too much of it is already waiting.
var ErrBusy = errors.New("the server is busy")

// RetrySeconds is how long a refused client is asked to wait.
const RetrySeconds = 2

// freePaces is how many milliseconds of work go by before a job counts as long.
const freePaces = 2

// Gate admits long jobs and hands out their turns.
type Gate struct {
	turns    chan struct{}
	admitted atomic.Int32
	most     int32
	// trunk is the gate that this one is a branch of, or nil.
	trunk *Gate
	// While a hand is on a slider, one turn lies idle, so that a core is free for it at once.
	handMoved atomic.Pointer[time.Time]
	idling    atomic.Bool
}

// New returns a gate that runs so many long jobs at a time, and admits at most so many.
func New(running, admitted int) *Gate {
	return &Gate{turns: make(chan struct{}, running), most: int32(admitted)}
}

// Branch returns a gate that leads into g, and admits at most so many of its jobs. However many
// those are, together they get no more turns than one job that uses every core.
func (g *Gate) Branch(admitted int) *Gate {
	branch := New(cap(g.turns), admitted)
	branch.trunk = g
	return branch
}

func (g *Gate) admit() bool {
	if g == nil {
		return true
	}
	if g.admitted.Add(1) <= g.most && g.trunk.admit() {
		return true
	}
	g.admitted.Add(-1)
	return false
}

func (g *Gate) takeTurn(ctx context.Context) bool {
	if g == nil {
		return true
	}
	select {
	case g.turns <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	if g.trunk.takeTurn(ctx) {
		g.leaveACore()
		return true
	}
	<-g.turns
	return false
}

// handRests is how long after its last move a hand counts as gone, and idleTurn how long a turn lies idle.
const handRests, idleTurn = 100 * time.Millisecond, 10 * time.Millisecond

func (g *Gate) leaveACore() {
	moved := g.handMoved.Load()
	if moved != nil && time.Since(*moved) < handRests && len(g.turns) == max(cap(g.turns), 2) && g.idling.CompareAndSwap(false, true) {
		time.Sleep(idleTurn)
		g.idling.Store(false)
	}
}

// Admitted is how many long jobs are under way.
func (g *Gate) Admitted() int { return int(min(g.admitted.Load(), g.most)) }

// Pass is one goroutine's way through the gate. It must be closed.
type Pass struct {
	gate              *Gate
	ctx               context.Context
	paces             int
	paced             time.Time
	admitted, holding bool
}

// Enter returns a pass for a job that is presumed quick.
func (g *Gate) Enter(ctx context.Context) *Pass { return &Pass{gate: g, ctx: ctx, paced: time.Now()} }

// Urgent says that the job follows a moving hand, so that long work leaves a core free for a while.
func (p *Pass) Urgent() {
	root := p.gate
	for root.trunk != nil {
		root = root.trunk
	}
	root.handMoved.Store(new(time.Now()))
}

// Admit declares the job long now, so that it cannot be refused once its reply has begun.
func (p *Pass) Admit() error {
	if p.admitted = p.admitted || p.gate.admit(); !p.admitted {
		return ErrBusy
	}
	return nil
}

// Share returns a pass for one more goroutine of an admitted job. It is rested, not closed.
func (p *Pass) Share() *Pass { return &Pass{gate: p.gate, ctx: p.ctx, admitted: true} }

// Pace is called after about every millisecond of work, and waits for the job's next turn.
func (p *Pass) Pace() error {
	p.paced = time.Now()
	if p.paces++; p.paces <= freePaces && !p.admitted {
		return p.ctx.Err()
	}
	return p.Wait()
}

// Wait admits the job as long, and waits for its next turn.
func (p *Pass) Wait() error {
	if err := p.Admit(); err != nil {
		return err
	}
	p.Rest()
	p.holding, p.paced = p.gate.takeTurn(p.ctx), time.Now()
	return p.ctx.Err()
}

// Tick is Pace for work that cannot tell how long it takes: it may be called as often as you like.
func (p *Pass) Tick() error {
	if time.Since(p.paced) < time.Millisecond {
		return nil
	}
	return p.Pace()
}

// Rest gives up the turn until the next Pace. Call it before waiting on a client.
func (p *Pass) Rest() {
	for g := p.gate; p.holding && g != nil; g = g.trunk {
		<-g.turns
	}
	p.holding = false
}

// Close ends the job.
func (p *Pass) Close() {
	p.Rest()
	for g := p.gate; p.admitted && g != nil; g = g.trunk {
		g.admitted.Add(-1)
	}
	p.admitted = false
}

// Writer returns w, made to rest before each write, so that a slow reader holds no turn.
func (p *Pass) Writer(w io.Writer) io.Writer { return restingWriter{p, w} }

type restingWriter struct {
	pass *Pass
	w    io.Writer
}

func (r restingWriter) Write(b []byte) (int, error) {
	r.pass.Rest()
	return r.w.Write(b)
}
