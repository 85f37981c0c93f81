package lessons

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

func shareOnTheLeft(r result) float64 {
	return float64(r.count(func(k int) bool { return r.Steps[k].W.X < 0 })) / float64(r.steps())
}

func crossings(r result) int {
	return r.count(func(k int) bool { return r.Steps[k].W.X*r.Steps[k-1].W.X < 0 })
}

// boltzmannShareOnTheLeft integrates the Boltzmann density of the double well over x < 0. Its y factors out.
func boltzmannShareOnTheLeft(r result) float64 {
	left, all := 0.0, 0.0
	for x := -1.9995; x < 2; x += 0.001 {
		density := math.Exp(-r.Problem.Surface.Value(r2.Vec{X: x}) / r.last("T"))
		left, all = left+density*one(x < 0), all+density
	}
	return left / all
}

func startsInTheShallowerWell(r result) bool {
	return r.Steps[0].W.X > 0 && r.Steps[0].Cost > r.Problem.Surface.Value(r2.Vec{X: -1})
}

func alternates(r result) bool {
	return r.count(func(k int) bool { return r.move(k).X != 0 && r.move(k).Y != 0 }) == 0
}

var annealingClaims = claims{
	"grid": {
		func(s step) { s.gives("49", float64(s.run(1).Outcome.Last.Evals)) },
		func(s step) {
			s.says("in the shallow basin", near(s.run(1).Outcome.Best.W, broadWell, 1))
			s.says("until it finds the deep well", near(s.run(1, "n:10", "steps:100").Outcome.Best.W, deepWell, 0.5))
		},
		func(s step) {
			grid, local := s.run(1), s.run(2)
			s.gives("1600", float64(grid.Outcome.Last.Evals))
			s.gives("0.034", grid.best()-local.best())
			s.says("under 20", local.converged() && local.Outcome.Last.Evals < 20, local.Outcome.Last.Evals)
		},
		func(s step) {
			points := float64(s.run(1).Outcome.Last.Evals)
			s.gives("100", points)
			s.says("nearly 3 hours", about(math.Pow(points, 5)/1e6/3600, 2.85, 0.05))
			s.says(`3 \times 10^6 years`, about(math.Pow(points, 10)/1e6/3600/24/365, 3e6, 0.1))
		},
	},
	"annealing": {
		func(s step) {
			s.says("starts in the shallower well", startsInTheShallowerWell(s.run(1)))
			s.gives("0.5", s.run(1).last("T"))
			s.rightChoice("three quarters", about(shareOnTheLeft(s.run(1)), 0.75, 0.07))
		},
		func(s step) {
			r, k := s.run(1), s.at()
			s.says("goes uphill", r.Reading(k, "delta") > 0)
			s.says("accepted because", r.Reading(k, "accepted") == 1 && r.Reading(k, "R") < r.Reading(k, "p"))
			s.says("until one is rejected", r.Reading(k+1, "accepted") == 0)
		},
		func(s step) {
			s.gives("74%", boltzmannShareOnTheLeft(s.run(1)))
			s.says("settle onto that law", about(s.mean(1, shareOnTheLeft), 0.74, 0.02) && about(shareOnTheLeft(s.run(1)), 0.74, 0.06), shareOnTheLeft(s.run(1)))
		},
		func(s step) {
			s.says("almost wholly in the deep well", boltzmannShareOnTheLeft(s.run(1)) > 0.999)
			s.usually("hardly ever climbs", 1, func(r result) bool { return crossings(r) == 0 })
			s.usually("crosses freely", 1, func(r result) bool { return crossings(r) > 50 }, "t0:1")
		},
	},
	"cooling": {
		func(s step) {
			s.says("start in the shallower well", startsInTheShallowerWell(s.run(1)))
			s.gives("0.999", s.run(1).Reading(2, "T"))
			s.gives("0.5", s.run(2).Reading(2, "T"))
		},
		func(s step) {
			s.usually("crosses the ridge many times", 1, func(r result) bool { return crossings(r) > 5 })
			s.usually("settles in the deep well", 1, func(r result) bool { return r.end().X < 0 })
			s.says("cold within 10 proposals", s.run(2).Reading(10, "T") < 0.01)
			s.usually("freezes where it began", 2, func(r result) bool { return r.end().X > 0 })
		},
		func(s step) {
			s.says("fewer than 5%", s.found(1) < 0.05)
			s.says("more than 90%", s.found(1, "rate:0.999") > 0.9)
			s.rightChoice("0.99", s.found(1, "rate:0.9") < 0.5 && s.found(1, "rate:0.99") > 0.5)
		},
		func(s step) {
			r := s.run(1)
			s.gives("0.12", r.last("T"))
			s.gives("1.6", math.Exp(2/r.last("T"))/1e7)
		},
		func(s step) {
			s.says("one weight at a time", alternates(s.run(1)))
			s.usually("drift to the minimum", 1, func(r result) bool { return r.away(r.steps()) < r.away(0)/3 })
			s.usually("noisily", 1, func(r result) bool { return r.Outcome.Last.Cost > r.best() })
		},
	},
	"partition": {
		func(s step) {
			r := s.run(1)
			s.says("never rises", alternates(r) && r.neverRises())
			line := named(s.shown(), "best y for each x")
			slope := line[len(line)/2+1].Y / line[len(line)/2+1].X
			s.says("every second step lands on it", r.count(func(k int) bool { return k%2 == 0 && !about(r.Steps[k].W.Y, slope*r.Steps[k].W.X, 1e-3) }) == 0)
			s.says("a long staircase", r.steps() > 50)
			s.takes("2", s.run(1, "surface.angle:0"))
		},
		func(s step) {
			known := s.run(1).Problem.Surface.Known
			s.says("one minimum, at the origin", len(known) == 1 && known[0] == origin)
		},
		func(s step) {
			r := s.run(1)
			s.says("sticks at (2, 2)", r.is(engine.Stalled) && near(r.end(), r2.Vec{X: 2, Y: 2}, 1e-6))
			s.says("slide down the violet curve", slices.ContainsFunc(s.staged().Marks[0].At, func(at r2.Vec) bool { return near(at, origin, 1e-3) }))
		},
		func(s step) {
			r := s.run(1)
			s.says("takes turns", alternates(r))
			s.says("not certain", !r.neverRises())
			s.says("ever rejected", r.count(func(k int) bool { return r.move(k) == origin }) == 0)
		},
		func(s step) {
			s.says("nearly every seed", s.often(1, func(r result) bool { return near(r.end(), origin, 0.15) }) > 0.95)
			s.usually("sticks at a cost above 1", 1, func(r result) bool { return r.Outcome.Last.Cost > 1 }, "t0:0.06")
		},
	},
}
