package class

import (
	"context"
	"errors"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// lecturer is the seat of one of the lecturer's tabs.
type lecturer struct {
	// steered is the id of the latest SteerRequest that took effect.
	steered uint32
}

// host holds a lecturer's seat, and reports on the class for as long as they stay.
func (r *Registry) host(ctx context.Context, call *handlers.Call, request *HostRequest) error {
	c, err := r.admitLecturer(call, request.Secret)
	if err != nil {
		return err
	}
	if c == nil {
		return call.Finish(Ended{}, nil)
	}
	seat := &lecturer{}
	c.mu.Lock()
	c.lecturers[call.Conn] = seat
	c.expiry.Stop()
	c.publish()
	c.mu.Unlock()
	defer c.unseatLecturer(call.Conn, seat)
	defer call.Conn.KeepSeat(c.code)()

	err = call.Send(Seat{}, nil)
	var roundID string
	for arrivals := 0; err == nil; {
		c.mu.Lock()
		if c.round.ID != roundID {
			roundID, arrivals = c.round.ID, 0
		}
		report, lastReply, wake := c.report(arrivals), c.lastReply, c.wakeLecturers
		arrivals = c.round.arrivals
		c.mu.Unlock()
		if lastReply != nil {
			return call.Finish(lastReply, nil)
		}
		if err = call.Send(report, nil); err == nil {
			select {
			case <-wake:
			case <-ctx.Done():
				return nil
			}
		}
	}
	return err
}

// report has the answers that were taken after so many had been. The lock is held.
func (c *class) report(arrivals int) Report {
	following := map[string]bool{}
	for _, seat := range c.students {
		if seat.following {
			following[seat.member] = true
		}
	}
	return Report{
		Students: len(c.tabs), Following: len(following), Round: c.round.Round, Answers: c.round.answersAfter(arrivals),
		Standings: c.round.leaderboard().standings, Tally: c.round.tally(), Solution: c.round.solution(),
	}
}

func (r *Registry) admitLecturer(call *handlers.Call, secret string) (*class, error) {
	if err := call.Job.Wait(); err != nil { // checking a secret is slow on purpose
		return nil, err
	}
	defer call.Job.Close()
	code, err := CodeOf(secret)
	if err != nil {
		return nil, err
	}
	if code != call.Conn.Class || call.Lane != lane {
		return nil, msg.T("Only the lecturer who started this class can steer it.")
	}
	return r.open(code, secret)
}

func (c *class) unseatLecturer(conn *handlers.Conn, seat *lecturer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lecturers[conn] == seat {
		delete(c.lecturers, conn)
	}
	if len(c.lecturers) == 0 && c.lastReply == nil {
		c.expiry.Reset(Expiry)
		c.publish()
	}
}

// asLecturer lets a request through only from a socket that holds a lecturer's seat.
func asLecturer[Request protocol.Message](r *Registry, handle func(context.Context, *handlers.Call, *Request, *class) error) handlers.Route {
	return handlers.Handle(func(ctx context.Context, call *handlers.Call, request *Request) error {
		if c, _ := r.find(call.Conn.Class); c != nil {
			c.mu.Lock()
			seated := c.lecturers[call.Conn] != nil
			c.mu.Unlock()
			if seated {
				return handle(ctx, call, request, c)
			}
		}
		return call.Finish(Absent{}, nil)
	})
}

func (r *Registry) end(_ context.Context, call *handlers.Call, _ *EndRequest, c *class) error {
	r.close(c, true)
	return call.Finish(Done{}, nil)
}

func command(ctx context.Context, call *handlers.Call, request *CommandRequest, c *class) (err error) {
	var asked *rules
	if request.Command == Ask {
		if asked, err = readActivity(ctx, call, request.Activity); err != nil {
			return err
		}
	}
	var reply protocol.Message = Stale{}
	c.mu.Lock()
	if !c.restored {
		reply = Absent{}
	} else if next := c.round.after(request, asked); next != nil {
		c.round, reply = next, Done{}
		c.publish()
	}
	c.mu.Unlock()
	return call.Finish(reply, nil)
}

// restore takes from the lecturer's copy whatever is newer than the server's. Answers are marked afresh.
func restore(ctx context.Context, call *handlers.Call, request *RestoreRequest, c *class) error {
	if err := c.restoreRound(ctx, call, request.Round); err != nil {
		return err
	}
	for _, kept := range request.Answers {
		c.mu.Lock()
		rules, wanted := c.round.rules, c.round.ID == request.RoundID && !c.round.holds(kept)
		c.mu.Unlock()
		if rules == nil || !wanted {
			continue
		}
		answer, err := rules.mark(ctx, call, kept)
		if isBadInput(err) { // as after an upgrade: it must not keep the other answers out
			continue
		}
		if err == nil {
			err = call.Job.Yield()
		}
		if err != nil {
			return err
		}
		c.mu.Lock()
		if c.round.ID == request.RoundID && c.round.add(answer) == nil {
			c.publishSoon()
		}
		c.mu.Unlock()
	}
	return call.Finish(Done{}, nil)
}

func isBadInput(err error) bool {
	_, is := errors.AsType[msg.Text](err)
	return is
}

func (c *class) restoreRound(ctx context.Context, call *handlers.Call, kept *Round) (err error) {
	c.mu.Lock()
	newer := kept != nil && kept.Version > c.round.Version
	c.mu.Unlock()
	var rules *rules
	if newer && kept.Phase != Idle {
		if rules, err = readActivity(ctx, call, kept.Activity); err != nil && !isBadInput(err) {
			return err
		}
	}
	// A round that cannot be read any more is given up, so that the class can go on.
	if newer && (err != nil || kept.Phase == Idle || kept.moves() == nil) {
		kept, rules = &Round{Version: kept.Version, Phase: Idle}, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if newer && kept.Version > c.round.Version {
		if kept.ID == c.round.ID && c.round.rules != nil && rules != nil { // a round's activity never changes
			rules, kept.Activity = c.round.rules, c.round.Activity
		}
		c.round = c.round.replacedBy(*kept, rules)
	}
	if newer || !c.restored {
		c.restored = true
		c.publish()
	}
	return err
}
