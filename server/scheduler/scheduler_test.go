package scheduler

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAGroupIsFullBeforeTheScheduler(t *testing.T) {
	s := New(Config{})
	small, large := s.NewGroup(2), s.NewGroup(MaxLongJobs)
	var jobs []*Job
	admitted := func(g *Group) (n int) {
		for ; ; n++ {
			job := g.Start(t.Context())
			jobs = append(jobs, job)
			if err := job.Acquire(); errors.Is(err, ErrBusy) {
				return n
			}
			job.Release()
		}
	}
	if a, b := admitted(small), admitted(large); a != 2 || b != MaxLongJobs-2 || s.LongJobs() != MaxLongJobs {
		t.Errorf("%d and %d jobs were admitted, and %d counted", a, b, s.LongJobs())
	}
	for _, job := range jobs {
		job.Close()
		job.Close()
	}
	if n := admitted(large); n != MaxLongJobs {
		t.Errorf("after all had closed, %d jobs were admitted", n)
	}
}

func TestAJobIsLongOnlyAfterItsFreeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := New(Config{}).NewGroup(0).Start(t.Context())
		for range freeTurns {
			time.Sleep(time.Hour)
			for range 100 {
				if err := job.Yield(); err != nil {
					t.Fatal(err)
				}
			}
		}
		time.Sleep(time.Millisecond)
		if err := job.Yield(); !errors.Is(err, ErrBusy) {
			t.Error(err)
		}
	})
}

func TestAGroupOfManyJobsGetsNoMoreTurnsThanOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s := New(Config{Cores: 1})
		turns := make(chan string)
		work := func(g *Group, name string) {
			job := g.Start(ctx)
			defer job.Close()
			for job.Acquire() == nil {
				select {
				case turns <- name:
				case <-ctx.Done():
				}
			}
		}
		flooder := s.NewGroup(50)
		for range 50 {
			go work(flooder, "flooder")
		}
		go work(s.NewGroup(50), "student")
		counts := map[string]int{}
		for range 100 {
			synctest.Wait()
			counts[<-turns]++
		}
		if counts["student"] < 45 {
			t.Error(counts)
		}
	})
}

// waitFor returns how long a job waited for a core, or -1 if it had none within a second.
func waitFor(g *Group) time.Duration {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	start := time.Now()
	if g.Start(ctx).Acquire() != nil {
		return -1
	}
	return time.Since(start)
}

func TestTheNumberOfCoresFollowsGOMAXPROCS(t *testing.T) {
	defer runtime.SetDefaultGOMAXPROCS()
	synctest.Test(t, func(t *testing.T) {
		g := New(Config{}).NewGroup(100)
		runtime.GOMAXPROCS(3)
		if a, b, c, d := waitFor(g), waitFor(g), waitFor(g), waitFor(g); a != 0 || b != 0 || c != 0 || d != -1 {
			t.Errorf("four jobs on three cores waited %v, %v, %v and %v", a, b, c, d)
		}
	})
}

func TestTwoLongJobsTakeTurnsAtLeavingACoreFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{Cores: 2})
		var working atomic.Int32
		var jobs sync.WaitGroup
		for range 2 {
			jobs.Go(func() {
				job := s.NewGroup(1).Start(t.Context())
				defer job.Close()
				for range 30 {
					if s.NoteDrag(); job.Acquire() != nil || working.Add(1) > 1 {
						t.Error("no core was free")
					}
					time.Sleep(3 * time.Millisecond)
					working.Add(-1)
				}
			})
		}
		jobs.Wait()
	})
}

func TestLongWorkLeavesACoreFreeDuringADrag(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for since, want := range map[time.Duration][2]time.Duration{0: {pollTime, 2 * idleTime}, dragTimeout: {0, 0}} { // the first job never yields
			s := New(Config{Cores: 2})
			s.NoteDrag()
			time.Sleep(since)
			if first, last := waitFor(s.NewGroup(1)), waitFor(s.NewGroup(1)); first != want[0] || last != want[1] {
				t.Errorf("%v after a move, the first core came after %v, and the last after %v", since, first, last)
			}
		}
	})
}

func TestACancellationArrivesDuringAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		job := New(Config{Cores: 1, Pause: cancel}).NewGroup(1).Start(ctx)
		turns := 0
		for ; job.Yield() == nil && turns < 100; turns++ {
			time.Sleep(time.Millisecond)
		}
		if turns != freeTurns+1 {
			t.Errorf("the job had %d turns", turns)
		}
	})
}

func TestAJobWaitsForMemoryWithoutACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(Config{Cores: 1}).NewGroup(10)
		free, _ := g.Start(t.Context()).Reserve(Figures, 1<<40)
		waiting, served := g.Start(t.Context()), false
		go func() {
			_ = waiting.Acquire()
			_, err := waiting.Reserve(Figures, 1<<40)
			served = err == nil
		}()
		synctest.Wait()
		if served || waitFor(g) != 0 {
			t.Errorf("served at once: %v; or it kept its core", served)
		}
		free()
		if synctest.Wait(); !served {
			t.Error("the freed memory was not handed on")
		}
	})
}

func TestAMapIsRefusedRatherThanKeptWaiting(t *testing.T) {
	job := New(Config{}).NewGroup(1).Start(t.Context())
	_, first := job.Reserve(Maps, 1<<40)
	if _, second := job.Reserve(Maps, 1<<40); first != nil || !errors.Is(second, ErrBusy) {
		t.Error(first, second)
	}
}

func TestLongJobsHoldBoundedMemoryAndSmallOnesStillPass(t *testing.T) {
	s := New(Config{})
	g := s.NewGroup(MaxLongJobs)
	start := func(bytes int) (*Job, error) {
		job := g.Start(t.Context())
		defer job.Release()
		return job, errors.Join(job.Hold(bytes), job.Acquire())
	}
	large, err := start(freeHeldBytes + maxHeldBytes)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := start(freeHeldBytes + 1); !errors.Is(err, ErrBusy) || s.LongJobs() != 1 {
		t.Errorf("past the limit: %d jobs, error %v", s.LongJobs(), err)
	}
	small, err := start(freeHeldBytes)
	if err != nil || !errors.Is(small.Hold(freeHeldBytes+1), ErrBusy) {
		t.Errorf("a small job must pass, and may not grow; error %v", err)
	}
	large.Close()
	if _, err := start(freeHeldBytes + maxHeldBytes); err != nil {
		t.Errorf("after the large job had closed: %v", err)
	}
}
