package class

import (
	"context"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// host holds the lecturer's seat, and reports on the class for as long as they stay.
func (s *Registry) host(ctx context.Context, call *handlers.Call, request *HostRequest) error {
	r, err := s.admitLecturer(call, request.Secret)
	if err != nil {
		return err
	}
	seat := &lecturer{}
	r.mu.Lock()
	r.lecturers[call.Conn] = seat
	r.expiry.Stop()
	r.announce()
	r.mu.Unlock()
	defer r.dismiss(call.Conn, seat)
	defer call.Conn.KeepSeat(r.code)()

	if err := call.Send(Seat{}, nil); err != nil {
		return err
	}
	for told := 0; ; {
		r.mu.Lock()
		closed, farewell, wake := r.closed, r.farewell(), r.reported
		news := Report{Students: len(r.students), Round: r.round.Round}
		for _, student := range r.students {
			if student.following {
				news.Following++
			}
		}
		news.Ranks = map[string]int{}
		for _, s := range r.round.standings() {
			news.Ranks[s.Member] = s.Rank
		}
		news.Answers, told = r.round.answersAfter(told)
		r.mu.Unlock()
		if closed {
			return call.Finish(farewell, nil)
		}
		if err := call.Send(news, nil); err != nil {
			return err
		}
		select {
		case <-wake:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *Registry) admitLecturer(call *handlers.Call, secret string) (*room, error) {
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
	return s.open(code)
}

func (r *room) dismiss(conn *handlers.Conn, seat *lecturer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lecturers[conn] == seat {
		delete(r.lecturers, conn)
	}
	if len(r.lecturers) == 0 && !r.closed {
		r.expiry.Reset(Expiry)
		r.announce()
	}
}

// asLecturer lets a request through only from a socket that holds the lecturer's seat.
func asLecturer[Request protocol.Message](s *Registry, handle func(context.Context, *handlers.Call, *Request, *room) error) handlers.Route {
	return handlers.Handle(func(ctx context.Context, call *handlers.Call, request *Request) error {
		if r := s.find(call.Conn.Class); r != nil {
			r.mu.Lock()
			seated := r.lecturers[call.Conn] != nil
			r.mu.Unlock()
			if seated {
				return handle(ctx, call, request, r)
			}
		}
		return call.Finish(Absent{}, nil)
	})
}

func (s *Registry) end(_ context.Context, call *handlers.Call, _ *EndRequest, r *room) error {
	s.close(r, true)
	return call.Finish(Done{}, nil)
}

func setActivity(_ context.Context, call *handlers.Call, request *SetRequest, r *room) error {
	if err := request.Activity.settle(call.Parse); err != nil {
		return err
	}
	r.mu.Lock()
	if seat := r.lecturers[call.Conn]; seat != nil && seat.set < call.ID {
		seat.set = call.ID
		r.round.set(request.Activity, request.Hidden, request.Removed)
		r.announce()
	}
	r.mu.Unlock()
	return call.Finish(Done{}, nil)
}

// restore takes back answers that the lecturer's page kept. They are scored afresh, like any others.
func restore(ctx context.Context, call *handlers.Call, request *RestoreRequest, r *room) error {
	for _, kept := range request.Answers {
		r.mu.Lock()
		activity, known := r.round.Activity, r.round.answers[kept.Member] != nil
		r.mu.Unlock()
		if known || activity.Round != request.Round {
			continue
		}
		answer, err := activity.mark(ctx, kept, call)
		if err == nil {
			err = call.Job.Yield()
		}
		if err != nil {
			return err
		}
		r.mu.Lock()
		if r.round.answers[kept.Member] == nil {
			_ = r.round.add(activity.Round, answer) // one that was removed since stays out
			r.announceSoon()
		}
		r.mu.Unlock()
	}
	return call.Finish(Done{}, nil)
}
