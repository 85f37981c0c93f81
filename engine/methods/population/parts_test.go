package population

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// These are the published weights and effective mass for the default population in two dimensions.
func TestRecombinationWeights(t *testing.T) {
	got := constantsFor(6, 2)
	if !floats.EqualApprox(got.weights, []float64{0.63704257, 0.28457026, 0.07838717}, 1e-7) || math.Abs(got.muEff-2.0286115) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestDonorsAreDistinctAndEquallyLikely(t *testing.T) {
	random, counts := rand.New(rand.NewPCG(1, 2)), map[[3]int]int{}
	for range 24000 {
		counts[drawDonors(random, 5, 2)]++
	}
	for d, countParam := range counts {
		if distinct := map[int]bool{2: true, 5: true, d[0]: true, d[1]: true, d[2]: true}; len(distinct) != 5 || countParam < 870 || countParam > 1130 {
			t.Errorf("%v was drawn %d times in 24,000", d, countParam)
		}
	}
}
