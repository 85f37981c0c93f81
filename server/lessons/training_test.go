package lessons

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// cloud is the root mean square distance from the minimum, over the later half of a run.
func cloud(r result) float64 {
	sum, from := 0.0, r.steps()/2+1
	for k := from; k <= r.steps(); k++ {
		sum += r.away(k) * r.away(k)
	}
	return math.Sqrt(sum / float64(r.steps()-from+1))
}

// typed runs a rule that the step's text spells out, line by line.
func (s step) typed(settings string, lines ...string) result {
	s.Helper()
	for _, line := range lines {
		s.says(line, true)
	}
	return s.run(1, "def=mine:"+strings.ReplaceAll(strings.Join(lines, ";"), " ", ""), "run=mine,"+settings)
}

var trainingClaims = claims{
	"fitting": {
		func(s step) {
			r := s.run(1)
			s.gives("7", float64(len(named(&engine.Detail{Marks: s.staged().Marks}, "samples"))))
			s.says("goes downhill", r.neverRises() && r.converged())
			s.gives("0.49", r.end().Y)
		},
		func(s step) {
			r := s.run(1)
			rows := r.Problem.Surface.Samples.Fit.Points
			s.gives("0.5", rows[len(rows)-1].Y)
			s.gives("6", float64(len(rows)-1))
			s.gives("0.49", r.Steps[0].W.Y)
		},
		func(s step) {
			s.says("above 0.4 again", s.run(1).end().Y < 0.2 && s.run(1, "delta=0.3").end().Y > 0.4)
		},
		func(s step) {
			s.takes("7", s.run(1))
			s.says("not linear", s.run(1, "model=a+b*x").steps() == 1)
		},
		func(s step) {
			undamped, damped := s.run(1), s.run(2)
			s.gives("-12", undamped.Steps[1].W.Y)
			s.says("never finds the fit", !undamped.converged() && undamped.best() > 100*damped.best())
			s.says("until the cost falls", damped.Reading(1, "refused") > 0 && damped.neverRises())
			s.says("eases off", damped.last("lambda") < damped.Reading(1, "lambda")/1000)
			s.takes("8", damped)
		},
	},
	"sgd": {
		func(s step) {
			dots := enginetest.Select(s.staged().Marks, draw.Points, draw.Train)[0].At
			s.gives("160", float64(len(dots)))
			var mean r2.Vec
			for _, g := range dots {
				mean = r2.Add(mean, r2.Scale(1/float64(len(dots)), g))
			}
			s.says("the mean of", near(mean, s.run(1).Steps[0].Grad, 1e-9))
		},
		func(s step) {
			s.says("start by the minimum", s.run(1).away(0) < 0.1)
			s.gives("16", s.run(2).Setup.Values.Float("batch"))
			ratio := s.mean(1, cloud) / s.mean(2, cloud)
			s.rightChoice("4 times", about(ratio, 4, 0.1) && about(cloud(s.run(1))/cloud(s.run(2)), 4, 0.25), ratio)
		},
		func(s step) {
			batched, short := s.run(1).Setup.Values, s.run(2).Setup.Values
			s.gives("16", batched.Float("eta")/short.Float("eta"))
			s.gives("16", batched.Float("batch")/short.Float("batch"))
			s.says("about the same cloud", about(s.mean(1, cloud, "steps=1000"), s.mean(2, cloud), 0.1))
			s.says("slow to arrive", s.run(2, "start=-1,-3").away(100) > 10*s.run(1, "start=-1,-3").away(100))
		},
		func(s step) {
			s.says(`\frac{0.1}{1 + k/20}`, about(s.run(2).Reading(21, "eta"), 0.05, 1e-12))
			s.says("soon stops improving", about(cloud(s.run(1)), cloud(s.run(1, "steps=1000")), 0.15))
			s.usually("usually ends over 4 times closer", 2, func(r result) bool {
				fixed := s.run(1, fmt.Sprint("seed=", r.Problem.Seed))
				return 4*r.away(r.steps()) < fixed.away(fixed.steps())
			})
		},
		func(s step) {
			r, sum := s.run(1), 0.0
			for k := 1; k <= r.steps(); k++ {
				sum += r.Reading(k, "eta")
			}
			s.gives("0.9", r.Reading(2, "eta")/r.Reading(1, "eta"))
			s.says("add up to just 1", about(sum, 1, 1e-9))
			s.says("freezes on its way", r.away(r.steps()) > 1 && near(r.end(), r.Steps[200].W, 1e-6))
			s.gives("0.558", r.Problem.Surface.Value(r.Problem.Surface.Known[0]))
			s.says("below 0.565", s.run(1, "gamma:0.995").Outcome.Last.Cost < 0.565)
		},
	},
	"adam": {
		func(s step) {
			r := s.run(1)
			s.says("(-4, 300)", near(r.Steps[0].Grad, r2.Vec{X: -4, Y: 300}, 1e-9))
			s.says(`\eta = 2`, near(r.move(1), r2.Vec{X: 2, Y: -2}, 1e-6))
		},
		func(s step) {
			sums, forgets := s.run(1), s.run(2)
			s.says("only shrink", sums.count(func(k int) bool { return k > 1 && r2.Norm(sums.move(k)) > r2.Norm(sums.move(k-1)) }) == 0)
			s.says("after 200 it is still far off", sums.away(200) > 1)
			s.says("within 0.1 of the minimum by step 60", forgets.count(func(k int) bool { return k >= 60 && forgets.away(k) > 0.1 }) == 0)
		},
		func(s step) {
			s.says("under 500 steps", s.run(1).converged() && s.run(1).steps() < 500)
			s.says("over 1000", s.run(2).converged() && s.run(2).steps() > 1000)
			s.says("until Adam loses", s.run(1, "surface.angle:45").steps() > s.run(2, "surface.angle:45").steps())
		},
		func(s step) {
			s.says("(3, 3)", near(s.run(1, "decay:0").end(), r2.Vec{X: 3, Y: 3}, 1e-6))
			s.says("(2.0, 2.9)", near(s.run(1).end(), r2.Vec{X: 2, Y: 2.9}, 0.05))
			s.says("(1.8, 1.8)", near(s.run(2).end(), r2.Vec{X: 1.8, Y: 1.8}, 0.05))
		},
		func(s step) {
			r := s.run(1)
			s.says("diagonal and has the same length", r.count(func(k int) bool {
				return about(math.Abs(r.move(k).X), 0.3, 1e-9) && about(math.Abs(r.move(k).Y), 0.3, 1e-9)
			}) == r.steps())
			s.says("below 0.001", s.run(1, "schedule:cosine").Outcome.Last.Cost < 0.001)
		},
	},
	"own-rule": {
		func(s step) {
			s.says("is gradient descent", samePath(s.run(1), s.run(1, "run=gd,eta:0.1"), 1e-12))
			s.takes("186", s.run(1))
			s.says("watch it climb", s.run(1, "def=mine:w+=eta*g").is(engine.Diverged))
		},
		func(s step) {
			r := s.typed("eta:0.1,beta:0.5", "v = beta*v - eta*g", "w += v")
			s.says("within 70 steps", r.converged() && r.steps() <= 70)
			s.says("momentum", samePath(r, s.run(1, "run=momentum,eta:0.1,beta:0.5"), 1e-12))
		},
		func(s step) {
			r := s.typed("eta:0.5", "w -= eta*g/norm(g)")
			s.says("Every move is 0.5 long", samePath(r, s.run(1), 0) && r.count(func(k int) bool { return !about(r2.Norm(r.move(k)), 0.5, 1e-9) }) == 0)
		},
		func(s step) {
			r := s.run(1)
			s.says("longer than 1", about(r2.Norm(r.move(1)), 0.2, 1e-9) && near(r.move(40), r2.Scale(-0.2, r.Steps[39].Grad), 1e-12))
			s.says("plain descent explodes", s.run(2).is(engine.Diverged))
			s.takes("54", r)
		},
		func(s step) {
			s.takes("190", s.run(1))
			s.takes("375", s.run(2))
		},
	},
}
