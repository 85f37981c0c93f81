package gate

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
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
