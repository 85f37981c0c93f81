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

// follow holds a student's seat, and sends the latest of the class whenever it changes. A student
// who reads slowly skips what has gone stale.
func (s *Registry) follow(ctx context.Context, call *handlers.Call, request *FollowRequest) error {
	if err := checkSecret(request.Token); err != nil {
		return err
	}
	r := s.find(call.Conn.Class)
	if r == nil || call.Lane != lane {
		return call.Finish(Absent{}, nil)
	}
	seat := &student{id: memberID(r.code, request.Token), following: true, answers: rate.NewLimiter(answersPerSecond, answerBurst)}
	if err := r.seat(call.Conn, seat); err != nil {
		return err
	}
	defer r.unseat(call.Conn, seat)
	defer call.Conn.KeepSeat(r.code + seat.id)()
	err := call.Send(Seat{seat.id}, nil)

	var told *protocol.Body
	var seen *view
	for err == nil {
		r.mu.Lock()
		closed, farewell, wake, status, now := r.closed, r.farewell(), r.changed, r.status, r.view
		r.mu.Unlock()
		switch {
		case closed:
			return call.Finish(farewell, nil)
		case status != told:
			err, told = call.ReplyBody(*status, false), status
		case now != seen:
			err, seen = call.ReplyBody(now.since(seen, call.Conn.Language), false), now
		default:
			select {
			case <-wake:
			case <-ctx.Done():
				return nil
			}
		}
	}
	return err
}

func (r *room) seat(conn *handlers.Conn, s *student) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if earlier := r.students[conn]; earlier != nil {
		s.answers = earlier.answers
	} else if len(r.students) == MaxMembers {
		return msg.T("This class is full: it has its limit of {n} students.", "n", MaxMembers)
	}
	r.students[conn] = s
	r.announceSoon()
	return nil
}

func (r *room) unseat(conn *handlers.Conn, s *student) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.students[conn] == s {
		delete(r.students, conn)
		r.announceSoon()
	}
}

// asStudent lets a request through only from a socket that holds a seat.
func asStudent[Request protocol.Message](s *Registry, handle func(context.Context, *handlers.Call, *Request, *room, *student) error) handlers.Route {
	return handlers.Handle(func(ctx context.Context, call *handlers.Call, request *Request) error {
		if r := s.find(call.Conn.Class); r != nil {
			r.mu.Lock()
			seat := r.students[call.Conn]
			r.mu.Unlock()
			if seat != nil {
				return handle(ctx, call, request, r, seat)
			}
		}
		return call.Finish(Absent{}, nil)
	})
}

// attend notes whether a student is following, or exploring alone.
func attend(_ context.Context, call *handlers.Call, request *AttendRequest, r *room, seat *student) error {
	r.mu.Lock()
	if seat.attended < call.ID {
		seat.attended, seat.following = call.ID, request.Following
		r.announceSoon()
	}
	r.mu.Unlock()
	return call.Finish(Done{}, nil)
}

// submit takes a student's guess or entry, in place of their earlier one.
func submit(ctx context.Context, call *handlers.Call, request *AnswerRequest, r *room, seat *student) error {
	if err := seat.answers.Wait(ctx); err != nil {
		return err
	}
	r.mu.Lock()
	activity := r.round.Activity
	r.mu.Unlock()
	if activity.Round != request.Round || !activity.Open {
		return errClosed
	}
	answer, err := activity.mark(ctx, Submission{seat.id, request.Nickname, request.Guess, request.Link}, call)
	if err != nil {
		return err
	}
	r.mu.Lock()
	if err = ctx.Err(); err == nil { // a later answer may have overtaken this one
		err = r.round.add(activity.Round, answer)
	}
	reply := Receipt{r.round.standingOf(seat.id)}
	r.announceSoon()
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return call.Finish(reply, nil)
}
