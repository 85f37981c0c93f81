package lessons

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

func misadjustment(r result) float64 { return r.last("misadjustment") }

func arrival(r result) float64 {
	return float64(r.first(func(k int) bool { return r.Reading(k, "distance") < 0.5 }))
}

func lowestValidation(r result) (at int) {
	for k := range r.Steps {
		if r.Reading(k, "validation") < r.Reading(at, "validation") {
			at = k
		}
	}
	return at
}

func overfit(r result) float64 {
	return r.last("validation") / r.Reading(lowestValidation(r), "validation")
}

var sampleClaims = claims{
	"lms": {
		func(s step) {
			r := s.run(1)
			s.says("one sample", r.Outcome.Last.Evals == r.steps())
			s.rightChoice("jitter round it", r.settled("distance") > 0.03 && r.settled("distance") < 0.3)
		},
		func(s step) {
			s.usually("they never do", 1, func(r result) bool { return r.settled("distance") > 0.03 })
			s.gives("3.75", 100*s.run(1).last("predicted"))
			s.says(`M \approx`, about(s.mean(1, misadjustment), 0.0375, 0.1))
		},
		func(s step) {
			sooner, noisier := s.mean(2, arrival)/s.mean(1, arrival), s.mean(1, misadjustment)/s.mean(2, misadjustment)
			s.says("After 100 samples the small step is still on its way", s.run(2).Reading(100, "distance") > 1)
			s.says("about 10 times sooner", about(sooner, 10, 0.2), sooner)
			s.says("about 10 times the misadjustment", about(noisier, 10, 0.2), noisier)
		},
		func(s step) {
			large, small, between := s.run(1), s.run(2), s.run(1, "eta:0.08")
			s.says("lags behind", small.settled("distance") > 1.5*large.settled("distance"), small.settled("distance"), large.settled("distance"))
			jumps := func(r result) int { return r.count(func(k int) bool { return r2.Norm(r.move(k)) > 0.05 }) }
			s.says("jitters", jumps(large) > 10*jumps(small))
			s.says("below 0.2", misadjustment(between) < 0.2 && min(misadjustment(large), misadjustment(small)) > 0.2)
		},
	},
	"nlms": {
		func(s step) {
			usual := s.run(1, "surface.scale:1")
			s.says("works well", usual.settled("distance") < 0.15)
			s.says("far longer", r2.Norm(s.run(1).move(1)) > 10*r2.Norm(usual.move(1)))
			s.says("best weights are the same", near(usual.Problem.Surface.Known[0], s.run(1).Problem.Surface.Known[0], 0.05))
		},
		func(s step) {
			r, usual := s.run(1), s.run(1, "surface.scale:1")
			s.gives("100", r.Problem.Surface.Hessian(origin).Eigen().Max/usual.Problem.Surface.Hessian(origin).Eigen().Max)
			s.says("LMS diverges", r.is(engine.Diverged))
			s.says("until it settles", s.run(1, "surface.scale:2").settled("distance") < 0.2)
		},
		func(s step) {
			r, k := s.run(1), s.at()
			row := r.Problem.Surface.Samples.Train[int(r.Reading(k, "sample"))]
			x := r2.Vec{X: row[0], Y: row[1]}
			s.says("shortest move onto that line", about(r2.Dot(r.Steps[k].W, x), row[2], 1e-12) && math.Abs(r2.Cross(r.move(k), x)) < 1e-12)
		},
		func(s step) {
			s.says("does not mind", s.run(1).settled("distance") < 0.01)
			for _, scale := range []string{"surface.scale:1", "surface.scale:100", "surface.scale:10000"} {
				s.says("at any scale", s.run(1, scale, "mu:1.9").is(engine.Budget) && s.run(1, scale, "mu:2.2").is(engine.Diverged), scale)
			}
		},
		func(s step) {
			s.gives("6", arrival(s.run(1)))
			s.gives("40", arrival(s.run(2)))
			rows := len(s.run(1).Problem.Surface.Samples.Train)
			s.says("the best fit so far", s.run(1).away(rows) < 0.01, s.run(1).away(rows))
		},
	},
	"overfitting": {
		func(s step) {
			r := s.run(1)
			s.gives("16", float64(len(r.Problem.Surface.Samples.Train)))
			s.gives("4", float64(len(r.Problem.Surface.Samples.Validation)))
			s.says("lowers the training cost", r.neverRises())
		},
		func(s step) {
			r, far := s.run(1), 0
			s.gives("4", float64(lowestValidation(r)))
			s.says("more than 5-fold", overfit(r) > 5)
			for data := range seeds {
				far += int(one(overfit(s.run(1, fmt.Sprint("surface.data:", data))) < 1.5))
			}
			s.says("most data seeds overfit far less", far > 2*seeds/3, far)
		},
		func(s step) {
			r := s.run(1)
			s.says("stops at step 14", r.is(engine.Stopped) && r.steps() == 14)
			s.says("weights of step 4", r.Outcome.Best.W == r.Steps[4].W)
			s.gives("0.17", r.Reading(4, "validation"))
			s.gives("1.14", s.run(1, "patience:0").last("validation"))
		},
		func(s step) {
			r := s.run(1)
			s.says("the minimum itself", r.converged())
			s.gives("0.22", r.last("validation"))
			heavy := s.run(1, "surface.ridge:2")
			s.rightChoice("Both weights shrink", heavy.last("validation") > 2*r.last("validation") &&
				math.Abs(heavy.end().X) < math.Abs(r.end().X) && math.Abs(heavy.end().Y) < math.Abs(r.end().Y))
		},
	},
}

var auxiliaryClaims = claims{
	"auxiliary": {
		func(s step) {
			s.gives("15", float64(len(named(s.shown(), "samples"))))
			s.rightChoice("No, never", s.run(1).neverRises() && fallsAsFarAsTheBound(s.run(1)))
		},
		func(s step) { s.says("at least as far as the bowl", fallsAsFarAsTheBound(s.run(1))) },
		func(s step) {
			r, k := s.run(1), s.at()
			var sum r2.Vec
			total := 0.0
			for _, row := range r.Problem.Surface.Samples.Train {
				x := r2.Vec{X: row[0], Y: row[1]}
				xi := r2.Norm(r2.Sub(r.Steps[k-1].W, x))
				sum, total = r2.Add(sum, r2.Scale(1/xi, x)), total+1/xi
			}
			s.says("a weighted mean", near(r.Steps[k].W, r2.Scale(1/total, sum), 1e-12))
		},
		func(s step) {
			s.says("never rises", s.run(1).neverRises())
			reached := map[[2]bool]bool{}
			for _, start := range []string{"start=2,2", "start=-2,2", "start=-3,-3", "start=3,-2"} {
				r := s.run(1, start)
				reached[[2]bool{r.end().X > 0, r.end().Y > 0}] = r.converged()
			}
			s.gives("4", float64(len(reached)))
		},
	},
	"em": {
		func(s step) {
			r := s.run(1)
			s.says("The samples", len(enginetest.Select(s.staged().Marks, draw.Points, draw.Member)[0].At) == len(r.Problem.Surface.Samples.Train))
			s.says("farther to the right", r.Steps[0].W.Y > r.Steps[0].W.X && r.end().Y > r.end().X)
			s.says("left of both clusters", max(r.Steps[0].W.X, r.Steps[0].W.Y) < min(r.end().X, r.end().Y)-1.5)
		},
		func(s step) {
			r := s.run(1)
			s.says("a cluster each", r.converged() && near(r.end(), r2.Vec{X: -2, Y: 2}, 0.5))
		},
		func(s step) {
			r := s.run(1)
			s.says("never rises", r.neverRises() && fallsAsFarAsTheBound(r))
			s.takes("11", r)
			s.says("it slows down", s.run(1, "surface.separation:2").steps() > 2*r.steps())
		},
		func(s step) {
			r, above, below := s.run(1), s.run(1, "start=-3,-2.5"), s.run(1, "start=-2.5,-3")
			s.says("ends on a saddle", r.is(engine.Saddle) && r.end().X == r.end().Y)
			s.says("labels swapped", above.converged() && near(above.end(), r2.Vec{X: below.end().Y, Y: below.end().X}, 1e-6))
		},
	},
}

func fallsAsFarAsTheBound(r result) bool {
	return r.count(func(k int) bool { return r.Reading(k, "fall") >= r.Reading(k, "promised")-1e-14 }) == r.steps()
}
