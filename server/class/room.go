package class

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
)

// newsEvery is how often a change of the count or of the leaderboard is passed on, however fast
// they change: a student's answer must not become a thousand messages.
const newsEvery = 250 * time.Millisecond

// room is one class. What it hands out is never changed afterwards, so a slow reader holds no lock.
type room struct {
	code   string
	expiry *time.Timer

	mu        sync.Mutex
	lecturers map[*handlers.Conn]*lecturer
	students  map[*handlers.Conn]*student
	closed    bool
	ended     bool

	// changed is closed, and replaced, to wake the students; reported likewise for the lecturer.
	changed, reported chan struct{}
	newsDue           bool

	view   *view
	status *protocol.Body

	round round
}

type lecturer struct {
	// The ids of the latest requests that took effect.
	steered, set uint32
}

type student struct {
	id        string
	following bool
	attended  uint32
	answers   *rate.Limiter
}

func newRoom(code string) *room {
	r := &room{
		code: code, lecturers: map[*handlers.Conn]*lecturer{}, students: map[*handlers.Conn]*student{},
		changed: make(chan struct{}), reported: make(chan struct{}), round: newRound(),
	}
	r.announce()
	return r
}

func ring(bell *chan struct{}) {
	close(*bell)
	*bell = make(chan struct{})
}

func (r *room) close(ended bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expiry.Stop()
	r.closed, r.ended, r.round, r.view = true, ended, newRound(), nil
	ring(&r.changed)
	ring(&r.reported)
}

// announce tells everyone of the class as it stands. The lock is held.
func (r *room) announce() {
	news := Status{Activity: r.round.Activity, Answers: len(r.round.answers)}
	for _, seat := range r.lecturers {
		news.Live = news.Live || seat.set > 0
	}
	news.Leaders, news.Guesses = r.round.leaders(), r.round.revealedGuesses()
	body, _ := protocol.NewBody(news, nil) // it holds nothing that JSON refuses
	if r.status == nil || string(r.status.Header) != string(body.Header) {
		r.status = &body
		ring(&r.changed)
	}
	ring(&r.reported)
}

// announceSoon is announce for what students cause. The lock is held.
func (r *room) announceSoon() {
	if r.newsDue {
		return
	}
	r.newsDue = true
	time.AfterFunc(newsEvery, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.newsDue = false
		r.announce()
	})
}

// farewell is the last frame of a class that has closed. The lock is held.
func (r *room) farewell() protocol.Message {
	if r.ended {
		return Ended{}
	}
	return Absent{}
}
