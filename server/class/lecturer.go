package class

import (
	"context"

	"zigzag/server/socket"
	"zigzag/surfaces/base/msg"
)

// report is what the lecturer is told of the class.
type report struct {
	Type      string `json:"type"`
	Students  int    `json:"students"`
	Following int    `json:"following"`
	Round     int    `json:"round"`
	// Answers holds those that are new or changed since the last report.
	Answers []*Answer `json:"answers"`
	// Ranks gives each entry's place, by member.
	Ranks map[string]int `json:"ranks"`
}

// host holds the lecturer's seat, and reports on the class for as long as they stay.
func (s *School) host(ctx context.Context, call *socket.Call) error {
	r, err := s.admitLecturer(call)
	if err != nil {
		return err
	}
	seat := &lecturer{}
	r.mu.Lock()
	r.lecturers[call.Peer()] = seat
	r.expiry.Stop()
	r.announce()
	r.mu.Unlock()
	defer r.dismiss(call.Peer(), seat)

	if err := call.Send(notice{"class-seat"}, nil); err != nil {
		return err
	}
	for told := 0; ; {
		r.mu.Lock()
		closed, farewell, wake := r.closed, r.farewell(), r.reported
		news := report{Type: "class-report", Students: len(r.students), Round: r.round.Round}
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

func (s *School) admitLecturer(call *socket.Call) (*room, error) {
	var request struct{ Secret string }
	if err := call.Decode(&request); err != nil {
		return nil, err
	}
	if err := call.Pass.Wait(); err != nil { // checking a secret is slow on purpose
		return nil, err
	}
	defer call.Pass.Close()
	code, err := CodeOf(request.Secret)
	if err != nil {
		return nil, err
	}
	if code != call.Peer().Class || call.Lane != lane {
		return nil, msg.T("Only the lecturer who started this class can steer it.")
	}
	return s.open(code)
}

func (r *room) dismiss(peer *socket.Peer, seat *lecturer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lecturers[peer] == seat {
		delete(r.lecturers, peer)
	}
	if len(r.lecturers) == 0 && !r.closed {
		r.expiry.Reset(Expiry)
		r.announce()
	}
}

// asLecturer lets a request through only from a socket that holds the lecturer's seat.
func (s *School) asLecturer(handle func(context.Context, *socket.Call, *room) error) socket.Handler {
	return func(ctx context.Context, call *socket.Call) error {
		if r := s.find(call.Peer().Class); r != nil {
			r.mu.Lock()
			seated := r.lecturers[call.Peer()] != nil
			r.mu.Unlock()
			if seated {
				return handle(ctx, call, r)
			}
		}
		return call.Finish(absent, nil)
	}
}

func (s *School) end(_ context.Context, call *socket.Call, r *room) error {
	s.close(r, true)
	return call.Finish(done, nil)
}

// setActivity takes the whole state of the round, so that the latest wins and nothing is lost.
func setActivity(_ context.Context, call *socket.Call, r *room) error {
	var request struct {
		Activity        Activity
		Hidden, Removed []string
	}
	if err := call.Decode(&request); err != nil {
		return err
	}
	if err := request.Activity.settle(call.Pass.Wait); err != nil {
		return err
	}
	r.mu.Lock()
	if seat := r.lecturers[call.Peer()]; seat != nil && seat.set < call.ID {
		seat.set = call.ID
		r.round.set(request.Activity, request.Hidden, request.Removed)
		r.announce()
	}
	r.mu.Unlock()
	return call.Finish(done, nil)
}

// restore takes back answers that the lecturer's page kept. They are scored afresh, like any others.
func restore(ctx context.Context, call *socket.Call, r *room) error {
	var request struct {
		Round   int
		Answers []Submission
	}
	if err := call.Decode(&request); err != nil {
		return err
	}
	for _, kept := range request.Answers {
		r.mu.Lock()
		activity, known := r.round.Activity, r.round.answers[kept.Member] != nil
		r.mu.Unlock()
		if known || activity.Round != request.Round {
			continue
		}
		answer, err := activity.mark(ctx, kept, call.Pass.Pace)
		if err == nil {
			err = call.Pass.Tick()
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
	return call.Finish(done, nil)
}
