package genetic_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// variants calls f with every mix of selection, coding and learning.
func variants(f func(settings string)) {
	for _, selection := range []string{"roulette", "rank", "tournament"} {
		for _, coding := range []string{"binary", "gray", "real"} {
			for _, hybrid := range []string{"none", "lamarck", "baldwin"} {
				f(fmt.Sprintf("selection:%s,coding:%s,hybrid:%s", selection, coding, hybrid))
			}
		}
	}
}

func TestWithAnEliteTheBestNeverWorsens(t *testing.T) {
	variants(func(settings string) {
		r := enginetest.Run(t, "surface=eggholder&run=ga,pop:11,elite:1,pm:0.3,renew:0.5,"+settings)
		for k, step := range r.Steps {
			if !r.Problem.Contains(step.W) || step.Cost != r.Problem.Surface.Value(step.W) || k > 0 && step.Cost > r.Steps[k-1].Cost {
				t.Fatalf("%s: generation %d has its best at %v, with cost %v", settings, k, step.W, step.Cost)
			}
		}
	})
}

func TestNegativeEqualAndUndefinedCosts(t *testing.T) {
	for formula, goal := range map[string]float64{"x^2+y^2-100": -99.9, "5": 5, "sqrt(x-1)+y^2": 0.6} {
		variants(func(settings string) {
			r := enginetest.Run(t, "f="+formula+"&domain=-2,2,-2,2&run=ga,steps:30,"+settings)
			if mean := r.Reading(30, "mean"); !(r.Outcome.Best.Cost <= goal) || !(mean >= r.Steps[30].Cost) {
				t.Errorf("%s, %s: best %v, mean %v", formula, settings, r.Outcome.Best.Cost, mean)
			}
		})
	}
}

// matrix returns the rows of bits that a phase of generation 3 shows.
func matrix(t *testing.T, link string, phase int) [][]byte {
	t.Helper()
	panels := enginetest.Detail(t, link, engine.Watch{From: 3, Phase: phase}).Panels
	mark := panels[slices.IndexFunc(panels, func(p draw.Panel) bool { return p.ID == "genes" })].Marks[0]
	return slices.Collect(slices.Chunk(mark.Cells, mark.Columns))
}

func TestEachPhaseFollowsFromTheOneBefore(t *testing.T) {
	var pairs, crossed, bits, flipped float64
	for seed := range 64 {
		link := fmt.Sprintf("surface=himmelblau&seed=%d&run=ga,pop:64,pm:0.05", seed)
		old, pool, crossedGenes, mutated := matrix(t, link, 1), matrix(t, link, 2), matrix(t, link, 3), matrix(t, link, 4)
		for i := range pool {
			if !slices.ContainsFunc(old, func(row []byte) bool { return slices.Equal(row, pool[i]) }) {
				t.Fatalf("seed %d: row %d is nobody's copy", seed, i)
			}
			cut := slices.IndexFunc(crossedGenes[i], func(cell byte) bool { return cell&draw.BitCrossed != 0 })
			if pairs++; cut > 0 {
				crossed++
			}
			for j := range pool[i] {
				want := pool[i][j]
				if cut > 0 && j >= cut {
					want = pool[i^1][j] | draw.BitCrossed
				}
				if crossedGenes[i][j] != want || mutated[i][j] != want && mutated[i][j] != want^draw.BitSet|draw.BitFlipped {
					t.Fatalf("seed %d, row %d, bit %d: %d became %d, then %d", seed, i, j, pool[i][j], crossedGenes[i][j], mutated[i][j])
				}
				if bits++; mutated[i][j] != want {
					flipped++
				}
			}
		}
	}
	if math.Abs(crossed/pairs-0.7) > 0.03 || math.Abs(flipped/bits-0.05) > 0.002 {
		t.Errorf("%v of the pairs crossed, and %v of the bits flipped", crossed/pairs, flipped/bits)
	}
}

func TestPointingAtAnIndividualShowsIt(t *testing.T) {
	variants(func(settings string) {
		for phase := range 5 {
			for _, pick := range []int{1, 4, 7} {
				d := enginetest.Detail(t, "surface=camel&run=ga,pop:7,elite:1,renew:0.2,pm:0.2,"+settings, engine.Watch{From: 2, Phase: phase, Pick: pick})
				members := d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Pickable })]
				active := d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Role == draw.Active })]
				if active.At[0] != members.At[pick-1] || d.Sentence.IsZero() {
					t.Fatalf("%s, phase %d: individual %d is at %v, not %v", settings, phase, pick, members.At[pick-1], active.At[0])
				}
			}
		}
	})
}

func TestAFollowedIndividualIsShownAsItsCopies(t *testing.T) {
	const link, pop = "surface=himmelblau&run=ga,pop:12", 12
	marks := func(phase, pick int) (members, active []r2.Vec) {
		d := enginetest.Detail(t, link, engine.Watch{From: 1, Phase: phase, Pick: pick, Follow: true})
		return d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Pickable })].At,
			d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Role == draw.Active })].At
	}
	for i := range pop {
		parents, before := marks(1, i+1)
		drawn, after := marks(2, i+1)
		others := func(w r2.Vec) bool { return w != parents[i] }
		copies := len(slices.DeleteFunc(slices.Clone(drawn), others))
		if before[0] != parents[i] || len(after) != max(copies, 1) || slices.ContainsFunc(after, others) {
			t.Errorf("individual %d is at %v with %d copies, but %v and then %v are marked", i+1, parents[i], copies, before, after)
		}
	}
}

func TestEveryPhaseIsShownAtTheExtremes(t *testing.T) {
	for _, landscape := range []string{"surface=beale", "f=5", "f=sqrt(-1-x^2)", "f=log(x)+y^2"} {
		for _, settings := range []string{
			"pop:1", "pop:1,elite:1", "pop:2,bits:1,pm:1,pc:1", "pop:3,elite:3", "pop:5,renew:1", "pop:70,bits:32,coding:gray,pm:1",
			"pop:3,coding:real,pm:1,hybrid:lamarck", "pop:4,selection:tournament,entrants:1", "pop:2,elite:1,renew:0.5,selection:rank",
		} {
			for phase := range 6 {
				for _, pick := range []int{0, 2, 70, 5000} {
					link := landscape + "&run=ga," + settings
					d := enginetest.Detail(t, link, engine.Watch{From: 2, Phase: phase, Pick: pick})
					if sentence := d.Sentence.Error(); sentence == "" || strings.Contains(sentence, "{") || len(d.Panels) < 2 {
						t.Errorf("%s, phase %d: %q, with %d panels", link, phase, sentence, len(d.Panels))
					}
					for _, eq := range d.Equations {
						if strings.Count(eq.Worked, "@") != len(eq.Numbers) {
							t.Errorf("%s, phase %d: %q does not fit its numbers", link, phase, eq.Worked)
						}
					}
				}
			}
		}
	}
}

func TestAGenerationAllocatesNothing(t *testing.T) {
	allocations := func(steps int) float64 {
		e := enginetest.Parse(t, fmt.Sprintf("surface=rastrigin&run=ga,elite:2,selection:rank,steps:%d", steps))
		return testing.AllocsPerRun(3, func() {
			if _, err := engine.Run(t.Context(), &e.Problem, &e.Runs[0].Setup, engine.Observer{Terse: true}); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(10), allocations(210); many-few >= 200 {
		t.Errorf("10 generations make %v allocations, and 210 make %v", few, many)
	}
}

func BenchmarkThousand(b *testing.B) {
	for _, settings := range []string{"selection:roulette", "selection:rank,elite:1"} {
		b.Run(settings, func(b *testing.B) {
			for b.Loop() {
				enginetest.Detail(b, "surface=rastrigin&run=ga,pop:1000,"+settings, engine.Watch{From: 60})
			}
		})
	}
}
