// Package class runs live classes: a lecturer steers, a hall follows and answers back.
//
// A class lives in one server's memory, and the lecturer's page keeps a copy of what matters.
// After a restart, or on another replica, the lecturer's page sets it up again from that copy.
package class

import (
	"sync"
	"time"

	"zigzag/server/socket"
	"zigzag/surfaces/base/msg"
)

// The bounds of live classes.
const (
	MaxClasses  = 100
	MaxMembers  = 1200
	MaxNickname = 24
	// Expiry is how long a class outlives its lecturer's connection.
	Expiry = 30 * time.Minute
)

// lane is the one lane in which a socket may host or follow, so that it holds one seat at most.
const lane = "class"

// School holds a server's classes.
type School struct {
	mu    sync.Mutex
	rooms map[string]*room
}

// NewSchool returns a school with no classes.
func NewSchool() *School { return &School{rooms: map[string]*room{}} }

// Handlers answers the socket's requests about classes.
func (s *School) Handlers() map[string]socket.Handler {
	return map[string]socket.Handler{
		"class-host":    s.host,
		"class-steer":   s.asLecturer(steer),
		"class-set":     s.asLecturer(setActivity),
		"class-restore": s.asLecturer(restore),
		"class-results": s.asLecturer(results),
		"class-end":     s.asLecturer(s.end),
		"class-follow":  s.follow,
		"class-attend":  s.asStudent(attend),
		"class-answer":  s.asStudent(submit),
	}
}

// Live reports whether a class's lecturer is connected to this server.
func (s *School) Live(code string) bool {
	r := s.find(code)
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.lecturers) > 0
}

func (s *School) find(code string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rooms[code]
}

// open returns the class with that code, making it if need be.
func (s *School) open(code string) (*room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rooms[code]; r != nil {
		return r, nil
	}
	if len(s.rooms) == MaxClasses && !s.evict() {
		return nil, msg.T("This server already has its limit of {n} live classes.", "n", MaxClasses)
	}
	r := newRoom(code)
	r.expiry = time.AfterFunc(Expiry, func() { s.close(r, false) })
	s.rooms[code] = r
	return r, nil
}

// evict makes way by dropping a class without a lecturer, whose page can set it up again.
func (s *School) evict() bool {
	for code, r := range s.rooms {
		r.mu.Lock()
		idle := len(r.lecturers) == 0
		r.mu.Unlock()
		if idle {
			delete(s.rooms, code)
			r.close(false)
			return true
		}
	}
	return false
}

// close forgets a class, and all that its students gave.
func (s *School) close(r *room, ended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[r.code] == r {
		delete(s.rooms, r.code)
	}
	r.close(ended)
}

// notice is a frame that says only its type.
type notice struct {
	Type string `json:"type"`
}

var (
	done = notice{"class-done"}
	// absent tells a page that this server does not have its class, or not yet its seat in it.
	absent = notice{"class-absent"}
)
