package scheduler

import (
	"context"
	"errors"
	"time"
)

// Why a client is dropped.
var (
	ErrDisplaced = errors.New("the server is full, and needs this client's place")
	ErrStalled   = errors.New("the client does not read its replies")
)

// Client is the group of jobs of one page, with what the page holds: a place among the
// connections, requests under way, and replies that wait to be sent. It must be closed.
type Client struct {
	*Group
	drop func(cause error)
	// ownRequests holds a token for each of the client's first requests under way.
	ownRequests chan struct{}

	// The scheduler's mutex guards the rest.
	requests    int
	connectedAt time.Time
	// lastActive is when the client connected, or when its last request ended.
	lastActive time.Time
	// sendingSince is when the write in progress began. It is zero between writes.
	sendingSince time.Time
	// replies is how many replies the client holds.
	replies int
	seat    *seat
	// claims counts the calls of KeepSeat.
	claims int
}

// NewClient returns a client. The scheduler calls drop, which must not wait, to make it give way.
func (s *Scheduler) NewClient(drop func(cause error)) *Client {
	return &Client{Group: s.NewGroup(MaxPageJobs), drop: drop, ownRequests: make(chan struct{}, ownRequests), lastActive: time.Now()}
}

// BeginRequest counts a request as under way until end is called. It waits if the client has many,
// and the server has too. A request that only checks the connection does not make the client active.
func (c *Client) BeginRequest(ctx context.Context, active bool) (end func(), err error) {
	s, tokens := c.scheduler, c.ownRequests
	select {
	case tokens <- struct{}{}:
	default:
		select {
		case tokens <- struct{}{}:
		case s.sharedRequests <- struct{}{}:
			tokens = s.sharedRequests
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if !active {
		return func() { <-tokens }, nil
	}
	s.locked(func() { c.requests++ })
	return func() {
		s.locked(func() { c.requests, c.lastActive = c.requests-1, time.Now() })
		<-tokens
	}, nil
}

// Write calls write, and notes for how long the client keeps it waiting.
func (c *Client) Write(write func() error) error {
	c.scheduler.locked(func() { c.sendingSince = time.Now() })
	defer c.scheduler.locked(func() { c.sendingSince = time.Time{} })
	return write()
}

// Close gives up the client's place.
func (c *Client) Close() { c.scheduler.locked(func() { delete(c.scheduler.connected, c) }) }

func (s *Scheduler) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// dropClient frees a client's place at once. Its memory follows as its requests end.
func (s *Scheduler) dropClient(c *Client, cause error) {
	delete(s.connected, c)
	delete(s.waiting, c)
	c.drop(cause)
}

// earliest returns the client whose time is the earliest before a limit, or nil. A
// client whose time is zero is left out.
func earliest(clients map[*Client]struct{}, limit time.Time, timeOf func(*Client) time.Time) (found *Client) {
	for c := range clients {
		if t := timeOf(c); !t.IsZero() && !t.After(limit) {
			found, limit = c, t
		}
	}
	return found
}
