package scheduler

import (
	"maps"
	"time"
)

// Connect gives the client a place among the connections. When there is none, a stalled or an idle
// client gives way. A client that comes for a live class may displace an active one too, so that a
// crowd of connections cannot lock the class out. Nobody displaces a client that has a seat.
func (c *Client) Connect(forClass bool) error {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.connected) >= s.config.Connections && !s.displace(forClass) {
		return ErrBusy
	}
	s.connected[c], c.connectedAt = struct{}{}, time.Now()
	return nil
}

// MaxConnections is the most clients that are connected at a time.
func (s *Scheduler) MaxConnections() int { return s.config.Connections }

func (s *Scheduler) displace(forClass bool) bool {
	now := time.Now()
	find := func(ago time.Duration, timeOf func(*Client) time.Time) *Client {
		return earliest(s.connected, now.Add(-ago), func(c *Client) (t time.Time) {
			if !c.seated() {
				t = timeOf(c)
			}
			return t
		})
	}
	if stalled := find(stalledAfter, func(c *Client) time.Time { return c.sendingSince }); stalled != nil {
		s.dropClient(stalled, ErrStalled)
		return true
	}
	displaced := find(idleAfter, func(c *Client) (t time.Time) {
		if c.requests == 0 {
			t = c.lastActive
		}
		return t
	})
	if displaced == nil && forClass {
		// The oldest goes, and so not one that has just come and has yet to claim its seat.
		displaced = find(0, func(c *Client) time.Time { return c.connectedAt })
	}
	if displaced != nil {
		s.dropClient(displaced, ErrDisplaced)
	}
	return displaced != nil
}

// seat is one person's right to a connection. It outlasts the connection by seatKept.
type seat struct {
	// holder is the one client that the seat protects, or nil.
	holder *Client
	left   time.Time
}

// seated reports whether a seat protects the client. Of a person's several tabs, one takes it over.
func (c *Client) seated() bool {
	if c.seat != nil && c.seat.holder == nil {
		c.seat.holder = c
	}
	return c.seat != nil && c.seat.holder == c
}

// KeepSeat protects the client as a member of a live class, until leave is called. The key names
// the person. When all seats are taken, the client stays connected without one.
func (c *Client) KeepSeat(key string) (leave func()) {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	maxSeats := s.config.Connections * seatsPercent / 100
	if s.seats[key] == nil && len(s.seats) >= maxSeats {
		maps.DeleteFunc(s.seats, func(_ string, old *seat) bool { return old.holder == nil && time.Since(old.left) >= seatKept })
	}
	if s.seats[key] == nil && len(s.seats) < maxSeats {
		s.seats[key] = &seat{}
	}
	taken := s.seats[key]
	if taken == nil {
		return func() {}
	}
	taken.holder, c.seat = c, taken
	c.claims++
	claim := c.claims
	c.priority.Store(true)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if c.claims == claim { // otherwise, a later request has taken over
			c.seat = nil
			c.priority.Store(false)
		}
		if taken.holder == c && c.seat != taken {
			taken.holder, taken.left = nil, time.Now()
		}
	}
}
