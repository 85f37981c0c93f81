// Package class runs live classes: a lecturer steers, a hall follows and answers back.
//
// A class lives in one server's memory, and the lecturer's page keeps a copy of what matters.
// After a restart, or on another replica, the lecturer's page sets it up again from that copy.
package class

import (
	"sync"
	"time"

	"zigzag/server/handlers"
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

// Registry holds a server's classes.
type Registry struct {
	service *handlers.Service

	mu    sync.Mutex
	rooms map[string]*room
}

// NewRegistry returns a registry with no classes, and adds their requests to the service.
func NewRegistry(service *handlers.Service) *Registry {
	s := &Registry{service: service, rooms: map[string]*room{}}
	service.Add(
		handlers.Handle(s.host), asLecturer(s, s.steer), asLecturer(s, setActivity), asLecturer(s, restore),
		asLecturer(s, results), asLecturer(s, s.end),
		handlers.Handle(s.follow), asStudent(s, attend), asStudent(s, submit),
	)
	return s
}

// Live reports whether a class's lecturer is connected to this server.
func (s *Registry) Live(code string) bool {
	r := s.find(code)
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.lecturers) > 0
}

func (s *Registry) find(code string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rooms[code]
}

// open returns the class with that code, making it if need be.
func (s *Registry) open(code string) (*room, error) {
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
func (s *Registry) evict() bool {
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
func (s *Registry) close(r *room, ended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[r.code] == r {
		delete(s.rooms, r.code)
	}
	r.close(ended)
}
