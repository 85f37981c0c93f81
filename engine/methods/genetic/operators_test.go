package genetic

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func wheelOf(scheme string, costs ...float64) *selector {
	n := len(costs)
	generation := make([]individual, n)
	for i, cost := range costs {
		generation[i].cost = cost
	}
	l := &selector{scheme: scheme, entrants: 2, weights: make([]float64, n), wheel: make([]float64, n), order: make([]ranked, n)}
	l.prepare(generation, false)
	return l
}

func TestSelectionShares(t *testing.T) {
	none := math.Inf(1)
	for name, c := range map[string]struct {
		scheme        string
		costs, shares []float64
	}{
		"positive":        {"roulette", []float64{1, 4, 3}, []float64{0.75, 0, 0.25}},
		"negative":        {"roulette", []float64{-9, -6, -7}, []float64{0.75, 0, 0.25}},
		"equal":           {"roulette", []float64{-2, -2}, []float64{0.5, 0.5}},
		"undefined":       {"roulette", []float64{none, 1, 4, 3}, []float64{0, 0.75, 0, 0.25}},
		"one has a value": {"roulette", []float64{none, 7, none}, []float64{0, 1, 0}},
		"none has":        {"roulette", []float64{none, none}, []float64{0.5, 0.5}},
		"huge":            {"roulette", []float64{-1.7e308, 1.7e308, 0}, []float64{2.0 / 3, 0, 1.0 / 3}},
		"rank":            {"rank", []float64{5, -1e9, none, 6}, []float64{0.3, 0.4, 0.1, 0.2}},
		"rank, tied":      {"rank", []float64{1, 2, 1, 3}, []float64{0.35, 0.2, 0.35, 0.1}},
		// Of the nine ordered pairs, the best is in five, and the worst wins only against itself.
		"tournament": {"tournament", []float64{2, 1, 3}, []float64{3.0 / 9, 5.0 / 9, 1.0 / 9}},
	} {
		const draws = 40000
		l, random := wheelOf(c.scheme, c.costs...), rand.New(rand.NewPCG(1, 2))
		shares, drawn := make([]float64, len(c.costs)), make([]float64, len(c.costs))
		for i := range shares {
			shares[i] = l.share(i)
		}
		for range draws {
			drawn[l.pick(random)] += 1.0 / draws
		}
		if !floats.EqualApprox(shares, c.shares, 1e-12) || floats.Distance(drawn, c.shares, math.Inf(1)) > 0.01 {
			t.Errorf("%s: shares %v, drawn %v, want %v", name, shares, drawn, c.shares)
		}
	}
}

func TestCodings(t *testing.T) {
	if u, v := (coding{bits: 3}).shares(0b101_010); u != 5.0/7 || v != 2.0/7 {
		t.Errorf("binary 101 010 is %v, %v", u, v)
	}
	if u, v := (coding{bits: 3, gray: true}).shares(0b101_010); u != 6.0/7 || v != 3.0/7 {
		t.Errorf("Gray 101 010 is %v, %v", u, v)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		c := coding{bits: 1 + random.IntN(32), gray: random.IntN(2) == 0}
		g := c.random(random)
		u, v := c.shares(g)
		if c.encode(u, v) != g {
			t.Fatalf("%+v: %b does not survive decoding", c, g)
		}
		if next := c.encode(u+1/float64(c.top()), v); c.gray && u < 1 && bits.OnesCount64(uint64(g^next)) != 1 {
			t.Fatalf("%+v: the neighbours %b and %b differ by more than a bit", c, g, next)
		}
	}
}
