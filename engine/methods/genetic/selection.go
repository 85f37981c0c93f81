package genetic

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"zigzag/engine"
)

// selector draws the parents of a generation. Every scheme is a roulette wheel:
// for tournaments, an individual's share of the wheel is its chance of winning one.
type selector struct {
	scheme   string
	entrants float64
	weights  []float64
	wheel    []float64 // the running sums of the weights
	order    []ranked  // best first; filled only by rank
	// worst is the highest cost that has a value.
	worst float64
}

type ranked struct {
	cost  float64
	index int
}

// rank sorts the generation, best first. Equals keep their order.
func (l *selector) rank(generation []individual) []ranked {
	for i := range generation {
		l.order[i] = ranked{generation[i].cost, i}
	}
	slices.SortFunc(l.order, func(a, b ranked) int {
		switch {
		case a.cost < b.cost:
			return -1
		case a.cost > b.cost:
			return 1
		}
		return cmp.Compare(a.index, b.index)
	})
	return l.order
}

// prepare divides the wheel among a generation. It leaves them ranked if that is asked for.
func (l *selector) prepare(generation []individual, ranking bool) {
	if ranking || l.scheme != "roulette" {
		l.rank(generation)
	}
	if l.scheme == "roulette" {
		l.byFitness(generation)
	} else {
		l.byRank()
	}
	sum := 0.0
	for i, weight := range l.weights {
		sum += weight
		l.wheel[i] = sum
	}
}

// byFitness weighs each by how far it costs less than the worst, which holds for costs of either
// sign. Equal costs share alike, and no value gets nothing unless none has one.
func (l *selector) byFitness(generation []individual) {
	best := generation[fittest(generation)].cost
	l.worst = best
	for i := range generation {
		if cost := generation[i].cost; cost > l.worst && engine.Finite(cost) {
			l.worst = cost
		}
	}
	span := l.worst/2 - best/2 // halved, so that it cannot overflow
	for i := range generation {
		switch cost := generation[i].cost; {
		case cost > l.worst:
			l.weights[i] = 0
		case span > 0:
			l.weights[i] = (l.worst/2 - cost/2) / span
		default:
			l.weights[i] = 1
		}
	}
}

// byRank weighs the best n, the next n − 1, and so on; or each by its chance in a tournament.
// Equals share their places' weights.
func (l *selector) byRank() {
	n := len(l.order)
	// from is the weight of all the places from one to the last.
	from := func(place int) float64 {
		left := float64(n - place)
		if l.scheme == "rank" {
			return left * (left + 1) / 2
		}
		return math.Pow(left/float64(n), l.entrants)
	}
	for first, end := 0, 0; first < n; first = end {
		for end < n && l.order[end].cost == l.order[first].cost {
			end++
		}
		weight := (from(first) - from(end)) / float64(end-first)
		for _, r := range l.order[first:end] {
			l.weights[r.index] = weight
		}
	}
}

// share is an individual's chance in each draw.
func (l *selector) share(i int) float64 { return l.weights[i] / l.wheel[len(l.wheel)-1] }

func (l *selector) pick(random *rand.Rand) int {
	// A draw in (0, 1] never stops on a stretch of no length.
	i, _ := slices.BinarySearch(l.wheel, (1-random.Float64())*l.wheel[len(l.wheel)-1])
	return i
}
