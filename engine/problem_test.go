package engine_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
)

func TestTheTheoryIsOfTheMinimumThatDescentReaches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, surface := range []string{"himmelblau", "rastrigin", "styblinski"} {
		agree := 0
		for range 50 {
			r := enginetest.Run(t, fmt.Sprintf("surface=%s&start=%.3f,%.3f&steps=20000&run=gd,eta:0.0005", surface, 8*random.Float64()-4, 8*random.Float64()-4))
			if w, ok := r.Problem.Reference(); ok && r2.Norm(r2.Sub(w, r.Outcome.Last.W)) < 1e-4 {
				agree++
			}
		}
		if agree < 49 { // a start may lie on the very border of two basins
			t.Errorf("%s: the theory's minimum is the run's from %d starts in 50", surface, agree)
		}
	}
}
