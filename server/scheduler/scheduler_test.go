package scheduler

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestABranchIsFullBeforeItsTrunk(t *testing.T) {
	trunk := New(1, 3)
	a, b := trunk.Branch(2), trunk.Branch(2)
	var passes []*Pass
	for i, try := range []struct {
		gate *Gate
		want error
	}{{a, nil}, {a, nil}, {a, ErrBusy}, {b, nil}, {b, ErrBusy}, {trunk, ErrBusy}} {
		passes = append(passes, try.gate.Enter(t.Context()))
		if err := passes[i].Admit(); !errors.Is(err, try.want) {
			t.Errorf("job %d: %v, want %v", i, err, try.want)
		}
	}
	for _, pass := range passes {
		pass.Close()
	}
	if n := trunk.Admitted() + a.Admitted() + b.Admitted(); n != 0 {
		t.Errorf("%d places were not given back", n)
	}
}

func TestABranchOfManyJobsGetsNoMoreTurnsThanOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		trunk := New(1, 100)
		turns := make(chan string)
		work := func(g *Gate, name string) {
			pass := g.Enter(ctx)
			defer pass.Close()
			for pass.Wait() == nil {
				select {
				case turns <- name:
				case <-ctx.Done():
				}
			}
		}
		flooder := trunk.Branch(50)
		for range 50 {
			go work(flooder, "flooder")
		}
		go work(trunk.Branch(50), "student")
		counts := map[string]int{}
		for range 100 {
			synctest.Wait()
			counts[<-turns]++
		}
		if counts["student"] < 49 {
			t.Error(counts)
		}
	})
}

func TestLongWorkLeavesACoreWhileAHandMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(2, 100)
		first, second := g.Enter(t.Context()), g.Enter(t.Context())
		waited := func(p *Pass) time.Duration {
			start := time.Now()
			if err := p.Wait(); err != nil {
				t.Fatal(err)
			}
			return time.Since(start)
		}
		g.Branch(1).Enter(t.Context()).Urgent()
		if one, both := waited(first), waited(second); one != 0 || both != idleTurn {
			t.Errorf("the first core was had after %v, and the last after %v", one, both)
		}
		time.Sleep(handRests)
		if both := waited(second); both != 0 {
			t.Errorf("with the hand at rest, the last core was had after %v", both)
		}
	})
}
