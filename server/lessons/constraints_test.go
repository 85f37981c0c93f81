package lessons

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
)

// The solution of the bowl under x + y ≤ 2, worked out by hand from the KKT conditions.
var constrainedMinimum = r2.Vec{X: 0.4, Y: 1.6}

const leastCost, multiplier = 3.2, 3.2

func onBoundary(w r2.Vec) bool { return math.Abs(w.X+w.Y-2) < 1e-9 }

var constraintClaims = claims{
	"kkt": {
		func(s step) {
			r, cost := s.run(1), s.run(1).Problem.Surface.Value
			s.says("(2, 2)", cost(r2.Vec{X: 2, Y: 2}) == 0)
			s.says("(0.4, 1.6)", r.converged() && near(r.end(), constrainedMinimum, 1e-7))
			s.says("(1, 1), costs more", cost(r2.Vec{X: 1, Y: 1}) > r.best())
		},
		func(s step) {
			r, k, along := s.run(1), s.at()+1, r2.Unit(r2.Vec{X: 1, Y: -1})
			s.says("along the boundary is left", onBoundary(r.Steps[k-1].W) && near(r.move(k), r2.Scale(-0.1*r2.Dot(r.Steps[k-1].Grad, along), along), 1e-9))
			s.says("until that part is gone", math.Abs(r2.Dot(r.Outcome.Last.Grad, along)) < 1e-7)
		},
		func(s step) {
			r := s.run(1)
			s.says("straight out through the boundary", r.steps() <= s.at() && onBoundary(r.end()) && about(r.Outcome.Last.Grad.X, r.Outcome.Last.Grad.Y, 1e-7))
			s.gives("3.2", -r.Outcome.Last.Grad.X)
		},
		func(s step) {
			s.gives("0.032", s.run(1).Outcome.Last.Cost-s.run(1, "let=b:2.01").Outcome.Last.Cost)
			s.says("From b = 4 on", s.run(1, "let=b:4").best() < 1e-9 && s.run(1, "let=b:3.99").best() > 1e-9)
		},
		func(s step) {
			r := s.run(1)
			headsFor := func(k int, corner r2.Vec) bool { return degrees(r.move(k), r2.Sub(corner, r.Steps[k-1].W)) < 0.01 }
			s.says("always a corner", r.count(func(k int) bool { return headsFor(k, r2.Vec{X: -1, Y: 3}) || headsFor(k, r2.Vec{X: 3, Y: -1}) }) == r.steps())
			s.says("zig-zags", r.count(func(k int) bool { return k > 1 && degrees(r.move(k), r.move(k-1)) > 90 }) == r.steps()-1)
			s.gives("40", float64(r.steps()))
			s.gives("3.54", r.best())
			s.gives("3.2", s.run(1, "run=sqp").best())
		},
	},
	"penalties": {
		func(s step) {
			s.says(`\mu = 1`, s.run(1).last("mu") == 1)
			s.says("always pays", s.run(1, "mu:1e6").last("violation") > 0)
		},
		func(s step) {
			r := s.run(1)
			s.gives("3", r.Reading(2, "mu")/r.Reading(1, "mu"))
			s.says(`about \lambda/\mu`, about(r.Reading(5, "violation"), multiplier/r.Reading(5, "mu"), 0.03))
			s.says("passes 10^9", r.converged() && r.last("mu") > 1e9)
		},
		func(s step) {
			r := s.run(1)
			s.says(`\lambda + \mu c`, about(r.Reading(3, "lambda1"), r.Reading(2, "lambda1")+r.Reading(3, "violation"), 1e-9))
			s.gives("3.2", r.last("lambda1"))
			s.says("the violation vanishes", r.converged() && r.last("violation") < 1e-8)
			s.says("stays at 1", r.last("mu") == 1)
		},
		func(s step) {
			r := s.run(1)
			s.says("Every one is feasible", r.converged() && r.count(func(k int) bool { return r.Reading(k, "violation") > 0 }) == 0)
			s.says("at most t more", r.count(func(k int) bool { return r.Steps[k].Cost > leastCost+r.Reading(k, "t")+1e-9 }) == 0)
		},
		func(s step) {
			r := s.run(1)
			s.says("may pass outside", r.Reading(s.at(), "violation") > 0)
			s.takes("6", r)
		},
	},
	"lasso": {
		func(s step) {
			s.says(`\lambda = 1.5`, enginetest.Parse(s, s.link).Settings.Float("lasso") == 1.5)
			s.says("bottom at (3, 1)", near(s.run(1, "lasso=0").end(), r2.Vec{X: 3, Y: 1}, 1e-7))
			s.says("(1.5, 0)", near(s.run(1).end(), r2.Vec{X: 1.5}, 1e-7))
		},
		func(s step) {
			hops := func(r result) (n int, highest float64) {
				for k := r.steps() / 2; k <= r.steps(); k++ {
					n, highest = n+int(one(r.Steps[k].W.Y*r.Steps[k-1].W.Y < 0)), max(highest, math.Abs(r.Steps[k].W.Y))
				}
				return n, highest
			}
			n, high := hops(s.run(1, "steps=10000"))
			m, low := hops(s.run(1, "steps=10000", "eta:0.03"))
			s.says("hops across it for ever", n > 1000, n)
			s.says("smaller hops", m > 1000 && low < high/5, m, low, high)
		},
		func(s step) {
			r := s.run(1)
			s.says(`\eta\lambda towards zero`, about(r.Steps[3].W.Y, r.Steps[2].W.Y-0.3*(r.Steps[2].W.Y-1)-0.3*1.5, 1e-12))
			s.says("From step 6 on", r.count(func(k int) bool { return (r.Steps[k].W.Y == 0) != (k >= 6) }) == 0)
		},
		func(s step) {
			ridge := s.run(1, "lasso=0", "run=gd,eta:0.1,decay:5").end()
			s.says("shrink both weights, and keep both", near(ridge, r2.Vec{X: 3.0 / 6, Y: 1.0 / 6}, 1e-7))
			s.says("above 1.5", s.run(1, "lasso=1.2").end().X > 1.5)
			s.says("that slope is 1", s.run(1, "lasso=0.99").end().Y > 0 && s.run(1, "lasso=1.01").end().Y == 0)
		},
		func(s step) {
			minimum, fista := s.run(1, "steps=5000").end(), s.run(2)
			s.says("overshoots", fista.count(func(k int) bool { return fista.Steps[k].W.X > minimum.X+0.1 }) > 0)
			s.gives("100", float64(fista.steps()))
			s.gives("0.03", r2.Norm(r2.Sub(fista.end(), minimum)))
			s.gives("0.46", r2.Norm(r2.Sub(s.run(1).end(), minimum)))
		},
	},
}
