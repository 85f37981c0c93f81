// Package class runs live classes: a lecturer steers, and students follow and answer.
//
// The server owns a class's round. Pages send commands and answers, and show what they are told.
// A class lives in memory, so the lecturer's browser keeps a copy, which a server takes only if it
// is newer than its own: after a restart, or on another replica.
package class

import (
	"slices"
	"sync"
	"time"

	"zigzag/server/handlers"
	"zigzag/surfaces/base/msg"
)

// The limits of live classes.
const (
	MaxClasses  = 100
	MaxMembers  = 1200
	MaxNickname = 24
	// Expiry is how long a class outlives its lecturer's connection: longer than any lecture.
	Expiry = 4 * time.Hour
	// endedCodes is how many codes of ended classes are remembered.
	endedCodes = 1000
)

// lane is the one lane in which a socket may host or follow, so that it holds one seat at most.
const lane = "class"

// Registry holds a server's classes.
type Registry struct {
	service *handlers.Service

	mu      sync.Mutex
	classes map[string]*class
	ended   []string
}

// NewRegistry returns a registry with no classes, and adds their requests to the service.
func NewRegistry(service *handlers.Service) *Registry {
	r := &Registry{service: service, classes: map[string]*class{}}
	service.Add(
		handlers.Handle(r.host), asLecturer(r, restore), asLecturer(r, r.steer), asLecturer(r, command),
		handlers.Handle(offer), asLecturer(r, results), asLecturer(r, r.end),
		handlers.Handle(r.follow), asStudent(r, attend), asStudent(r, submit),
	)
	return r
}

// Lookup says what this server knows of a class.
func (r *Registry) Lookup(code string) Lookup {
	c, ended := r.find(code)
	switch {
	case ended:
		return Lookup{Presence: Over}
	case c == nil:
		return Lookup{Presence: Unknown}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.lecturers) == 0 {
		return Lookup{Presence: LecturerAway}
	}
	return Lookup{true, Live}
}

func (r *Registry) find(code string) (c *class, ended bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c = r.classes[code]
	return c, c == nil && slices.Contains(r.ended, code)
}

// open returns the class with that code, making it if need be. It returns nil for one that has ended.
func (r *Registry) open(code, secret string) (*class, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.classes[code]; c != nil || slices.Contains(r.ended, code) {
		return c, nil
	}
	if len(r.classes) == MaxClasses && !r.evict() {
		return nil, msg.T("This server already has its limit of {n} live classes.", "n", MaxClasses)
	}
	c := newClass(code, secret)
	c.expiry = time.AfterFunc(Expiry, func() { r.close(c, false) })
	r.classes[code] = c
	return c, nil
}

// evict drops the class with the fewest students among those without a lecturer, whose browser can set it up again.
func (r *Registry) evict() bool {
	var smallest *class
	least := MaxMembers + 1
	for _, c := range r.classes {
		c.mu.Lock()
		if len(c.lecturers) == 0 && len(c.tabs) < least {
			smallest, least = c, len(c.tabs)
		}
		c.mu.Unlock()
	}
	if smallest != nil {
		delete(r.classes, smallest.code)
		smallest.close(false)
	}
	return smallest != nil
}

// close forgets a class, and all that its students gave.
func (r *Registry) close(c *class, ended bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.classes[c.code] == c {
		delete(r.classes, c.code)
		if ended {
			r.ended = append(r.ended[max(0, len(r.ended)+1-endedCodes):], c.code)
		}
	}
	c.close(ended)
}
