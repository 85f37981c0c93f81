package class

import (
	"context"

	"golang.org/x/time/rate"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// Limits are per socket, never per address: a whole hall shares one.
const answersPerSecond, answerBurst = 4, 8

// student is the seat of one of a student's tabs.
type student struct {
	member    string
	following bool
	// attended is the id of the latest AttendRequest that took effect.
	attended uint32
	answers  *rate.Limiter
	// answered wakes the seat, so that a receipt does not wait for the next publication.
	answered chan struct{}
}

// follow holds a student's seat, and sends the latest of the class whenever it changes. A student
// who reads slowly skips what has gone stale.
func (r *Registry) follow(ctx context.Context, call *handlers.Call, request *FollowRequest) error {
	if err := checkSecret(request.Token); err != nil {
		return err
	}
	c, ended := r.find(call.Conn.Class)
	if ended {
		return call.Finish(Ended{}, nil)
	}
	if c == nil || call.Lane != lane {
		return call.Finish(Absent{}, nil)
	}
	seat := &student{
		member: memberID(c.code, request.Token), following: true,
		answers: rate.NewLimiter(answersPerSecond, answerBurst), answered: make(chan struct{}, 1),
	}
	if err := c.seatStudent(call.Conn, seat); err != nil {
		return err
	}
	defer c.unseatStudent(call.Conn, seat)
	defer call.Conn.KeepSeat(c.code + seat.member)()
	err := call.Send(Seat{seat.member}, nil)

	var sentStatus *protocol.Body
	var sentView *view
	var receipt, sentReceipt receiptKey
	for published := 0; err == nil; {
		c.mu.Lock()
		lastReply, wake, status, view := c.lastReply, c.wakeStudents, c.status, c.view
		if status != nil && published != c.published {
			receipt, published = c.round.receiptKey(seat.member), c.published
		}
		c.mu.Unlock()
		switch {
		case lastReply != nil:
			return call.Finish(lastReply, nil)
		case status != sentStatus:
			err, sentStatus = call.ReplyBody(*status, false), status
		case receipt != sentReceipt:
			err, sentReceipt = call.Send(receipt.receipt(c.secret), nil), receipt
		case view != sentView:
			err, sentView = call.ReplyBody(view.since(sentView, call.Conn.Language), false), view
		default:
			select {
			case <-wake:
			case <-seat.answered:
				published = 0
			case <-ctx.Done():
				return nil
			}
		}
	}
	return err
}

func (c *class) seatStudent(conn *handlers.Conn, s *student) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if earlier := c.students[conn]; earlier != nil {
		s.answers = earlier.answers
		c.dropSeat(conn)
	}
	if c.tabs[s.member] == 0 && len(c.tabs) == MaxMembers {
		return msg.T("This class is full: it has its limit of {n} students.", "n", MaxMembers)
	}
	c.students[conn] = s
	c.tabs[s.member]++
	c.publishSoon()
	return nil
}

func (c *class) unseatStudent(conn *handlers.Conn, s *student) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.students[conn] == s {
		c.dropSeat(conn)
	}
}

func (c *class) dropSeat(conn *handlers.Conn) {
	member := c.students[conn].member
	delete(c.students, conn)
	if c.tabs[member]--; c.tabs[member] == 0 {
		delete(c.tabs, member)
	}
	c.publishSoon()
}

// asStudent lets a request through only from a socket that holds a student's seat.
func asStudent[Request protocol.Message](r *Registry, handle func(context.Context, *handlers.Call, *Request, *class, *student) error) handlers.Route {
	return handlers.Handle(func(ctx context.Context, call *handlers.Call, request *Request) error {
		if c, _ := r.find(call.Conn.Class); c != nil {
			c.mu.Lock()
			seat := c.students[call.Conn]
			c.mu.Unlock()
			if seat != nil {
				return handle(ctx, call, request, c, seat)
			}
		}
		return call.Finish(Absent{}, nil)
	})
}

// attend notes whether a student is following, or exploring alone.
func attend(_ context.Context, call *handlers.Call, request *AttendRequest, c *class, seat *student) error {
	c.mu.Lock()
	if seat.attended < call.ID {
		seat.attended, seat.following = call.ID, request.Following
		c.publishSoon()
	}
	c.mu.Unlock()
	return call.Finish(Done{}, nil)
}

// submit takes a student's answer, in place of their earlier one. The receipt goes out in the seat's lane.
func submit(ctx context.Context, call *handlers.Call, request *AnswerRequest, c *class, seat *student) error {
	if err := seat.answers.Wait(ctx); err != nil {
		return err
	}
	submission := request.Answer
	submission.Member = seat.member
	signed := isSigned(c.secret, request.RoundID, submission, request.Signature)
	c.mu.Lock()
	restored, rules, err := c.restored, c.round.rules, c.round.mayAnswer(request.RoundID, seat.member, signed)
	held := c.round.ID == request.RoundID && c.round.holds(submission)
	c.mu.Unlock()
	switch {
	case !restored:
		return call.Finish(Absent{}, nil)
	case held: // sent again after a lost connection, or from a tab that is behind
		return call.Finish(Done{}, nil)
	case err != nil:
		return err
	}
	answer, err := rules.mark(ctx, call, submission)
	if err != nil {
		return err
	}
	c.mu.Lock()
	if err = c.round.mayAnswer(request.RoundID, seat.member, signed); err == nil { // the round may have moved on meanwhile
		err = c.round.add(answer)
	}
	c.publishSoon()
	c.mu.Unlock()
	if err != nil {
		return err
	}
	select {
	case seat.answered <- struct{}{}:
	default:
	}
	return call.Finish(Done{}, nil)
}
