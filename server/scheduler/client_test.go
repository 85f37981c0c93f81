package scheduler

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

// page is a client that remembers why it was dropped.
type page struct {
	*Client
	dropped error
}

func connect(s *Scheduler, forClass bool) (*page, error) {
	p := &page{}
	p.Client = s.NewClient(func(cause error) { p.dropped = cause })
	return p, p.Connect(forClass)
}

// stall begins a write that lasts until the test ends.
func (p *page) stall(t *testing.T) {
	go func() { _ = p.Write(func() error { <-t.Context().Done(); return nil }) }()
	synctest.Wait()
}

func TestStalledAndThenIdleClientsGiveWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{Connections: 3})
		working, _ := connect(s, false)
		idle, _ := connect(s, false)
		stalled, _ := connect(s, false)
		_, _ = working.BeginRequest(t.Context(), true)
		stalled.stall(t)
		if _, err := connect(s, false); !errors.Is(err, ErrBusy) {
			t.Fatalf("with all clients new: %v", err)
		}
		time.Sleep(idleAfter)
		endPing, _ := idle.BeginRequest(t.Context(), false)
		endPing()
		if _, err := connect(s, false); err != nil || !errors.Is(stalled.dropped, ErrStalled) || idle.dropped != nil {
			t.Fatal(err, stalled.dropped, idle.dropped)
		}
		if _, err := connect(s, false); err != nil || !errors.Is(idle.dropped, ErrDisplaced) {
			t.Fatal(err, idle.dropped)
		}
		if _, err := connect(s, false); !errors.Is(err, ErrBusy) || working.dropped != nil {
			t.Fatal(err, working.dropped)
		}
	})
}

func TestAClassCanAlwaysComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const places = 20
		s, random := New(Config{Connections: places}), rand.New(rand.NewPCG(1, 2))
		members, leave := make([]*page, 5), make([]func(), 5)
		for round := range 2000 {
			time.Sleep(time.Duration(random.IntN(500)) * time.Millisecond)
			if i := round % len(members); round < len(members) || random.IntN(10) == 0 {
				if members[i] != nil {
					leave[i]()
					members[i].Close()
					members[i] = nil
				} else if p, err := connect(s, true); err != nil {
					t.Fatalf("round %d: %v", round, err)
				} else {
					members[i], leave[i] = p, p.KeepSeat(fmt.Sprint("member ", i))
				}
				continue
			}
			// The crowd stays active, names classes of its own, and claims seats in them.
			if p, err := connect(s, random.IntN(2) == 0); err == nil {
				_, _ = p.BeginRequest(t.Context(), true)
				p.KeepSeat(fmt.Sprint("crowd ", random.IntN(100)))
			}
			for i, member := range members {
				if member != nil && member.dropped != nil || len(s.connected) > places {
					t.Fatalf("round %d: member %d was dropped, or %d are connected", round, i, len(s.connected))
				}
			}
		}
	})
}

func TestASeatProtectsOneOfAPersonsTabs(t *testing.T) {
	s := New(Config{Connections: 2})
	first, _ := connect(s, true)
	second, _ := connect(s, true)
	first.KeepSeat("a")
	second.KeepSeat("a")()
	if _, err := connect(s, true); err != nil || first.dropped != nil || second.dropped == nil {
		t.Error(err, first.dropped, second.dropped)
	}
}

func TestAClassHasLongJobsOnAFullServer(t *testing.T) {
	s := New(Config{})
	crowd := s.NewGroup(MaxLongJobs)
	for range MaxLongJobs {
		_, _ = crowd.Start(t.Context()).Workers()
	}
	p, _ := connect(s, true)
	checkSecret := p.Start(t.Context())
	if err := checkSecret.Wait(); err != nil {
		t.Fatal(err)
	}
	checkSecret.Close()
	_, before := p.Start(t.Context()).Workers()
	p.KeepSeat("a")
	if _, seated := p.Start(t.Context()).Workers(); !errors.Is(before, ErrBusy) || seated != nil {
		t.Error(before, seated)
	}
}

func TestRepliesAreBoundedAndStalledReadersMakeRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{})
		hoarder, _ := connect(s, false)
		hold := func(p *page) error {
			_, err := p.HoldReply(new(int), MiB)
			return err
		}
		for hold(hoarder) == nil {
		}
		if got := s.ReplyBytes(); got != MaxReplyBytes/2 {
			t.Fatalf("one client holds %d bytes", got)
		}
		hoarder.stall(t)
		for err := error(nil); err == nil; {
			p, _ := connect(s, false)
			err = hold(p)
		}
		if got := s.ReplyBytes(); got != MaxReplyBytes || hoarder.dropped != nil {
			t.Fatalf("all clients hold %d bytes; dropped: %v", got, hoarder.dropped)
		}
		time.Sleep(stalledAfter)
		late, _ := connect(s, false)
		if _ = hold(late); !errors.Is(hoarder.dropped, ErrStalled) {
			t.Error("the stalled client stayed")
		}
	})
}

func TestASharedReplyCountsOnceUntilItsLastReaderHasIt(t *testing.T) {
	s := New(Config{})
	a, _ := connect(s, true)
	b, _ := connect(s, true)
	freeA, _ := a.HoldReply("key", 100)
	freeB, _ := b.HoldReply("key", 100)
	both := s.ReplyBytes()
	freeA()
	one := s.ReplyBytes()
	freeB()
	if both != 100 || one != 100 || s.ReplyBytes() != 0 {
		t.Error(both, one, s.ReplyBytes())
	}
}

func TestAClientHasRequestsOfItsOwnWhenTheSharedOnesAreTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{})
		begun := func() (n int) {
			p, _ := connect(s, false)
			go func() {
				for {
					if _, err := p.BeginRequest(t.Context(), true); err != nil {
						return
					}
					n++
				}
			}()
			synctest.Wait()
			return n
		}
		if first, second := begun(), begun(); first != ownRequests+sharedRequests || second != ownRequests {
			t.Error(first, second)
		}
	})
}

func TestAnEmptySeatWaitsAndThenGoesToSomeoneElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{Connections: 2}) // so there is one seat
		first, _ := connect(s, true)
		second, _ := connect(s, true)
		first.KeepSeat("a")()
		time.Sleep(seatKept - time.Second)
		second.KeepSeat("b")
		early := second.seated()
		time.Sleep(time.Second)
		if second.KeepSeat("b"); early || !second.seated() {
			t.Errorf("seated before the time was up: %v; after: %v", early, second.seated())
		}
	})
}
