package class

import (
	"bytes"
	"sync"
	"time"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
)

// publishEvery is how often a change of the count or of the leaderboard is passed on, however fast
// they change: a student's answer must not become a thousand messages.
const publishEvery = 250 * time.Millisecond

// class is one live class. What it hands out is never changed afterwards, so a slow reader holds no lock.
type class struct {
	code string
	// secret is the lecturer's. It signs receipts.
	secret string
	expiry *time.Timer

	mu        sync.Mutex
	lecturers map[*handlers.Conn]*lecturer
	students  map[*handlers.Conn]*student
	// tabs counts each member's seats.
	tabs map[string]int
	// restored says that the lecturer's browser has offered its copy. Until then the round may be out of date.
	restored bool
	// lastReply is set when the class closes.
	lastReply protocol.Message

	round *round
	view  *view
	// status is nil until the class is restored.
	status *protocol.Body
	// published counts the calls of publish. A student's receipt is looked at again after each.
	published int

	wakeStudents, wakeLecturers signal
	publishDue                  bool
}

// signal wakes all who wait on its present channel. The class's lock guards it.
type signal chan struct{}

func (s *signal) broadcast() {
	close(*s)
	*s = make(signal)
}

func newClass(code, secret string) *class {
	return &class{
		code: code, secret: secret,
		lecturers: map[*handlers.Conn]*lecturer{}, students: map[*handlers.Conn]*student{}, tabs: map[string]int{},
		round: newRound(Round{Phase: Idle}, nil), wakeStudents: make(signal), wakeLecturers: make(signal),
	}
}

func (c *class) close(ended bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.expiry.Stop()
	c.lastReply, c.round, c.view = Absent{}, newRound(Round{Phase: Idle}, nil), nil
	if ended {
		c.lastReply = Ended{}
	}
	c.wakeStudents.broadcast()
	c.wakeLecturers.broadcast()
}

// publish tells everyone of the class as it stands. The lock is held.
func (c *class) publish() {
	if !c.restored {
		return
	}
	body, _ := protocol.NewBody(c.round.status(len(c.lecturers) > 0), nil) // it holds nothing that JSON refuses
	if c.status == nil || !bytes.Equal(c.status.Header, body.Header) {
		c.status = &body
	}
	c.published++
	c.wakeStudents.broadcast()
	c.wakeLecturers.broadcast()
}

// publishSoon is publish for what students cause. The lock is held.
func (c *class) publishSoon() {
	if c.publishDue {
		return
	}
	c.publishDue = true
	time.AfterFunc(publishEvery, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.publishDue = false
		c.publish()
	})
}
