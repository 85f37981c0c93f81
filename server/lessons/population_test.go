package lessons

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

// generation is the individuals that the first run draws at a step and phase.
func generation(s step, k, phase int, changes ...string) []r2.Vec {
	return named(enginetest.Detail(s, s.with(1, changes...), engine.Watch{From: k, Phase: phase}), "individuals")
}

// novel counts the individuals that were not there before.
func novel(now, before []r2.Vec) int {
	return len(slices.DeleteFunc(now, func(w r2.Vec) bool { return slices.Contains(before, w) }))
}

func fullestQuadrant(points []r2.Vec) (most int) {
	counts := map[[2]bool]int{}
	for _, w := range points {
		quadrant := [2]bool{w.X > 0, w.Y > 0}
		counts[quadrant]++
		most = max(most, counts[quadrant])
	}
	return most
}

func allAlike(r result) bool { return r.last("diversity") == 0 }

var populationClaims = claims{
	"genetic": {
		func(s step) {
			r := s.run(1)
			s.gives("20", float64(len(generation(s, 0, 0))))
			s.gives("16", 2*r.Setup.Values.Float("bits"))
			s.gives("40", float64(r.steps()))
			s.rightChoice("Mostly one", fullestQuadrant(generation(s, 40, 0)) >= 16)
		},
		func(s step) {
			s.says("some never", len(named(s.shown(), "not drawn")) > 0)
			s.says("makes no new point", novel(generation(s, 1, 2), generation(s, 0, 0)) == 0)
		},
		func(s step) {
			s.gives("0.7", s.run(1).Setup.Values.Float("pc"))
			s.says("swaps its tails", novel(generation(s, 1, 3), generation(s, 1, 2)) > 0)
		},
		func(s step) {
			v := s.run(1).Setup.Values
			s.gives("0.01", v.Float("pm"))
			s.gives("3", v.Float("pop")*2*v.Float("bits")*v.Float("pm"))
			s.says("each bit flips", novel(generation(s, 1, 4), generation(s, 1, 3)) > 0)
		},
		func(s step) {
			crowded := 0
			for seed := range seeds {
				crowded += int(one(fullestQuadrant(generation(s, 40, 0, fmt.Sprint("seed=", seed))) >= 16))
			}
			s.says("usually crowd into one basin", crowded > 2*seeds/3 && fullestQuadrant(generation(s, 40, 0)) >= 16, crowded)
			s.usually("here the deepest", 1, func(r result) bool { return r.end().X < 0 && r.end().Y < 0 })
		},
	},
	"ailments": {
		func(s step) {
			s.says("switch it off", s.run(1).Setup.Values.Float("pm") == 0)
			s.gives("30", float64(len(generation(s, 0, 0))))
		},
		func(s step) {
			s.usually("copies of one individual, short of the minimum", 1, func(r result) bool { return allAlike(r) && r.best() > 0.1 })
			s.says("a mutation chance of 0.02", s.often(1, allAlike, "pm:0.02") == 0)
			s.says("a share of 0.1", s.often(1, allAlike, "renew:0.1") == 0)
		},
		func(s step) {
			s.usually("takes much of the wheel, and its copies crowd out the rest", 1, func(r result) bool {
				return r.Reading(1, "share") > 0.4 && r.Reading(2, "diversity") < 0.4
			})
			s.says("more than 4%", s.often(1, func(r result) bool { return r.Reading(1, "share") <= 0.04+1e-12 }, "selection:rank") == 1)
		},
		func(s step) {
			s.usually("jumps up", 1, func(r result) bool { return !r.neverRises() })
			s.says("never rises", s.often(1, result.neverRises, "elite:1") == 1)
		},
		func(s step) {
			s.usually("Lamarck usually gets lower", 1, func(r result) bool {
				return r.best() < s.run(2, fmt.Sprint("seed=", r.Problem.Seed)).best()
			})
			plain := s.run(1, "hybrid:none").Outcome.Last.Evals
			s.says("many more evaluations", min(s.run(1).Outcome.Last.Evals, s.run(2).Outcome.Last.Evals) > 10*plain)
		},
	},
	"other-searches": {
		func(s step) {
			s.usually("shrinks by itself", 1, func(r result) bool { return r.last("sigma") < r.Reading(1, "sigma")/100 })
			s.says("over 90% of seeds", s.found(1) > 0.9 && s.run(1).best() < 0.01)
		},
		func(s step) {
			r := s.run(1)
			s.says("in a local minimum", r.Steps[1].Cost > r.Steps[0].Cost)
			s.gives("7", r.Setup.Values.Float("tenure"))
			s.says("Nothing is random", samePath(r, s.run(1, "seed=7"), 0))
		},
		func(s step) {
			r, forgetful := s.run(1), s.run(1, "tenure:0")
			s.says("reaches a global minimum", about(r.best(), -1.0316, 0.005))
			s.says("leaves that too", r.Outcome.Last.Cost > r.best())
			s.says("rocks to and fro", forgetful.count(func(k int) bool { return k%2 == 0 && forgetful.Steps[k].W == forgetful.Steps[0].W }) == 30)
		},
		func(s step) {
			r := s.run(1)
			least := r.Problem.Surface.Value(deepWell)
			s.takes("38", r)
			s.says("within 0.001", r.last("upper")-r.last("lower") <= 0.001)
			s.says("proof", r.last("lower") <= least && least <= r.last("upper"))
		},
	},
	"race": {
		func(s step) {
			s.gives("50", float64(s.run(3).Steps[0].Evals))
			s.gives("2000", float64(s.run(4).Outcome.Last.Evals))
		},
		func(s step) {
			r := s.run(1)
			s.says("in under 120 evaluations", r.converged() && r.Outcome.Last.Evals < 120)
			for n := 2; n <= 4; n++ {
				s.says("never come near", s.often(n, func(other result) bool { return other.best() > 1e6*r.best() }) == 1)
			}
		},
		func(s step) {
			r, annealing := s.run(3), s.found(1)
			s.says("the nearest pit", r.converged() && near(r.end(), r.Steps[0].W, 0.5))
			s.says("more than 95%", annealing > 0.95, annealing)
			s.says("about half as often", about(s.found(2), annealing/2, 0.15), s.found(2))
		},
		func(s step) {
			cost := s.run(1).Problem.Surface.Value
			outside := func(points []r2.Vec) bool {
				return slices.ContainsFunc(points, func(w r2.Vec) bool { return math.IsNaN(cost(w)) })
			}
			s.usually("keep having children outside", 1, func(r result) bool {
				seed := fmt.Sprint("seed=", r.Problem.Seed)
				return outside(generation(s, s.at(), 0, seed)) && outside(generation(s, r.steps(), 0, seed))
			})
		},
		func(s step) {
			late := func(r result) float64 { return r.settled("validation") }
			s.says("left behind, while LMS follows", s.mean(1, late) > 5*late(s.run(2)) && late(s.run(1)) > 5*late(s.run(2)))
			noisy := "surface=regression,n:20,noise:1,spread:100,data:91"
			stoppedEarly := s.run(2, noisy, "run=gd,eta:0.5,patience:10", "start=0,0")
			s.usually("noise and all", 1, func(r result) bool {
				best := r.first(func(k int) bool { return r.Steps[k].Cost == r.best() })
				return r.best() < stoppedEarly.best() && r.Reading(min(best, r.steps()), "validation") > stoppedEarly.last("validation")
			}, noisy, "pm:0.01")
		},
	},
}

var gradientFreeClaims = claims{
	"without-gradients": {
		func(s step) {
			// A rising function of the cost keeps the order of any two points.
			const bowl = "(x+y)^2+10(x-y)^2"
			path := func(f string) result {
				return result{enginetest.Run(s, "f="+f+"&domain=-5,5,-5,5&start=-4,1&steps=30&run=nelder-mead,size:1")}
			}
			s.says("only ever asks which of two costs is lower", samePath(path(bowl), path("sqrt("+bowl+")"), 0))
		},
		func(s step) {
			r := s.run(1)
			s.says("at the centre", r.Problem.Surface.Known[0] == origin)
			s.gives("0.5", r.Setup.Values.Float("size"))
			s.says("nearest pit", near(r.end(), r.Steps[0].W, 0.5))
		},
		func(s step) {
			s.gives("16", float64(s.run(1).Steps[2].Evals-s.run(1).Steps[1].Evals))
			aspect := func(r result) float64 { return r.last("long") / r.last("short") }
			h := s.run(1).Problem.Surface.Hessian(origin).Eigen()
			s.gives("10", math.Sqrt(h.Max/h.Min))
			s.says("about 10 times longer than wide", about(s.mean(1, aspect), 10, 0.15) && about(aspect(s.run(1)), 10, 0.2), s.mean(1, aspect))
		},
		func(s step) {
			s.gives("30", float64(s.run(1).Steps[0].Evals))
			s.says("over 95% of seeds", s.found(1) > 0.95 && s.run(1).best() < 0.01)
			s.usually("With an inertia of 1, they never gather", 1, func(r result) bool { return r.last("mean") > 5 }, "inertia:1")
		},
		func(s step) {
			s.usually("the population gathers", 1, func(r result) bool { return r.last("mean") < r.Reading(1, "mean")/10 })
			s.says("keeps the better", s.run(1).neverRises())
			s.says("over 95% of seeds", s.found(1) > 0.95 && s.run(1).best() < 0.01)
		},
	},
}
