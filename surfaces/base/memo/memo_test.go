package memo_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"zigzag/surfaces/base/memo"
)

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	c := memo.New(25_000, func(size int) int { return size })
	for _, key := range []string{"a", "b", "a", "c"} {
		_, _ = c.Get(t.Context(), key, func() (int, error) { return 10_000, nil })
	}
	for key, want := range map[string]bool{"a": true, "b": false, "c": true} {
		if _, held := c.Peek(key); held != want {
			t.Errorf("%s held: %v", key, held)
		}
	}
}

func TestCallersShareOneResultButNoFailure(t *testing.T) {
	c := memo.New(1000, func(int) int { return 0 })
	var calls, failures atomic.Int32
	var callers sync.WaitGroup
	for range 50 {
		callers.Go(func() {
			v, err := c.Get(t.Context(), "key", func() (int, error) {
				if calls.Add(1) == 1 {
					return 0, errors.New("gave up")
				}
				return 7, nil
			})
			if err != nil || v != 7 {
				failures.Add(1)
			}
		})
	}
	callers.Wait()
	if calls.Load() != 2 || failures.Load() != 1 {
		t.Errorf("%d computations, %d failures", calls.Load(), failures.Load())
	}
}

func TestAWaitingCallerCanLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := memo.New(1000, func(int) int { return 0 })
		slow := func() (int, error) {
			<-t.Context().Done()
			return 0, nil
		}
		go c.Get(t.Context(), "key", slow) //nolint:errcheck // it only keeps the key in the making
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := c.Get(ctx, "key", slow); !errors.Is(err, context.DeadlineExceeded) {
			t.Error(err)
		}
	})
}
