package class

import (
	"context"

	"golang.org/x/time/rate"

	"zigzag/server/protocol"
	"zigzag/server/socket"
	"zigzag/surfaces/base/msg"
)

// Limits are per socket, never per address: a whole hall shares one.
const answersPerSecond, answerBurst = 4, 8

// follow holds a student's seat, and sends the latest of the class whenever it changes. A student
// who reads slowly skips what has gone stale.
func (s *School) follow(ctx context.Context, call *socket.Call) error {
	var request struct{ Token string }
	if err := call.Decode(&request); err != nil {
		return err
	}
	if err := checkSecret(request.Token); err != nil {
		return err
	}
	r := s.find(call.Peer().Class)
	if r == nil || call.Lane != lane {
		return call.Finish(absent, nil)
	}
	seat := &student{id: memberID(r.code, request.Token), following: true, answers: rate.NewLimiter(answersPerSecond, answerBurst)}
	if err := r.seat(call.Peer(), seat); err != nil {
		return err
	}
	defer r.unseat(call.Peer(), seat)
	err := call.Send(map[string]string{"type": "class-seat", "member": seat.id}, nil)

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
			err, seen = call.ReplyBody(now.since(seen, call.Language), false), now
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

func (r *room) seat(peer *socket.Peer, s *student) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if earlier := r.students[peer]; earlier != nil {
		s.answers = earlier.answers
	} else if len(r.students) == MaxMembers {
		return msg.T("This class is full: it has its limit of {n} students.", "n", MaxMembers)
	}
	r.students[peer] = s
	r.announceSoon()
	return nil
}

func (r *room) unseat(peer *socket.Peer, s *student) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.students[peer] == s {
		delete(r.students, peer)
		r.announceSoon()
	}
}

// asStudent lets a request through only from a socket that holds a seat.
func (s *School) asStudent(handle func(context.Context, *socket.Call, *room, *student) error) socket.Handler {
	return func(ctx context.Context, call *socket.Call) error {
		if r := s.find(call.Peer().Class); r != nil {
			r.mu.Lock()
			seat := r.students[call.Peer()]
			r.mu.Unlock()
			if seat != nil {
				return handle(ctx, call, r, seat)
			}
		}
		return call.Finish(absent, nil)
	}
}

// attend notes whether a student is following, or exploring alone.
func attend(_ context.Context, call *socket.Call, r *room, seat *student) error {
	var request struct{ Following bool }
	if err := call.Decode(&request); err != nil {
		return err
	}
	r.mu.Lock()
	if seat.attended < call.ID {
		seat.attended, seat.following = call.ID, request.Following
		r.announceSoon()
	}
	r.mu.Unlock()
	return call.Finish(done, nil)
}

type receipt struct {
	Type string `json:"type"`
	// Standing is absent for a guess.
	Standing *standing `json:"standing,omitempty"`
}

// submit takes a student's guess or entry, in place of their earlier one.
func submit(ctx context.Context, call *socket.Call, r *room, seat *student) error {
	var request struct {
		Round int
		Submission
	}
	if err := call.Decode(&request); err != nil {
		return err
	}
	if err := seat.answers.Wait(ctx); err != nil {
		return err
	}
	request.Member = seat.id
	r.mu.Lock()
	activity := r.round.Activity
	r.mu.Unlock()
	if activity.Round != request.Round || !activity.Open {
		return errClosed
	}
	answer, err := activity.mark(ctx, request.Submission, call.Pass.Pace)
	if err != nil {
		return err
	}
	r.mu.Lock()
	if err = ctx.Err(); err == nil { // a later answer may have overtaken this one
		err = r.round.add(activity.Round, answer)
	}
	reply := receipt{"class-receipt", r.round.standingOf(seat.id)}
	r.announceSoon()
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return call.Finish(reply, nil)
}
