package scheduler

import "time"

// HoldReply counts a reply's bytes until free is called, which is once it has been sent. Clients
// that send the same memory give the same key, and it counts once. A reply that does not fit gets
// ErrBusy and must be thrown away: if it waited, it would hold its memory all the same.
func (c *Client) HoldReply(key any, bytes int) (free func(), err error) {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replyHolders[key] == 0 {
		if s.replyBytes+bytes > MaxReplyBytes/2 {
			s.dropStalled()
		}
		// The second half is kept for live classes, and for clients that have nothing else waiting.
		limit := MaxReplyBytes / 2
		if c.replies == 0 || c.priority.Load() {
			limit = MaxReplyBytes
		}
		if s.replyBytes+bytes > limit {
			return nil, ErrBusy
		}
		s.replyBytes += bytes
	}
	s.replyHolders[key]++
	c.replies++
	s.waiting[c] = struct{}{}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if c.replies--; c.replies == 0 {
			delete(s.waiting, c)
		}
		if s.replyHolders[key]--; s.replyHolders[key] == 0 {
			delete(s.replyHolders, key)
			s.replyBytes -= bytes
		}
	}, nil
}

// dropStalled drops the client that has left a reply unread for the longest, if any has stalled.
func (s *Scheduler) dropStalled() {
	stalled := earliest(s.waiting, time.Now().Add(-stalledAfter), func(c *Client) time.Time { return c.sendingSince })
	if stalled != nil {
		s.dropClient(stalled, ErrStalled)
	}
}

// ReplyBytes is the size of the replies that wait to be sent.
func (s *Scheduler) ReplyBytes() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.replyBytes
}
