package lessons

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// anyBowl holds something of a step's first run on many bowls, from many starts.
func anyBowl(s step, holds func(changes ...string) bool) bool {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		bowl := fmt.Sprintf("surface=quadratic,l1:1,l2:%.3f,angle:%.1f", 0.1+20*random.Float64(), 180*random.Float64()-90)
		if !holds(bowl, fmt.Sprintf("start=%.2f,%.2f", 10*random.Float64()-5, 10*random.Float64()-5)) {
			s.Log(bowl)
			return false
		}
	}
	return true
}

func within(s step, steps int) func(changes ...string) bool {
	return func(changes ...string) bool {
		r := s.run(1, changes...)
		return r.converged() && r.steps() <= steps
	}
}

var curvatureClaims = claims{
	"line-search": {
		func(s step) {
			r := s.run(1)
			s.says("to its lowest point", math.Abs(r2.Cos(r.Steps[1].Grad, r.move(1))) < 1e-9)
		},
		func(s step) {
			s.says("Always 90°", anyBowl(s, func(changes ...string) bool {
				r := s.run(1, changes...)
				return r.count(func(k int) bool { return k > 1 && !about(degrees(r.move(k), r.move(k-1)), 90, 1e-4) }) == 0
			}))
		},
		func(s step) {
			s.says("about 1000-fold", about(math.Pow(2, 10), 1000, 0.05))
			s.says("trap a minimum", near(s.run(1).Steps[1].W, s.run(1, "search:exact").Steps[1].W, 1e-6))
			s.says("needs no slopes", near(s.run(1, "search:golden").Steps[1].W, s.run(1).Steps[1].W, 1e-6))
		},
		func(s step) {
			r := s.run(1)
			start, minimum := r.Steps[0], r.Problem.Surface.Known[0]
			s.says("downhill is to the left", start.Grad.X > 0 && r.move(1).X < 0)
			s.says("the minimum lies to the right", minimum.X > start.W.X && r2.Dot(start.Grad, r2.Sub(minimum, start.W)) > 0)
		},
	},
	"conjugate-gradient": {
		func(s step) { s.says("both start downhill", near(s.run(1).Steps[1].W, s.run(2).Steps[1].W, 1e-12)) },
		func(s step) {
			s.takes("2", s.run(1))
			s.takes("33", s.run(2))
			s.says("never needs more", anyBowl(s, within(s, 2)))
		},
		func(s step) {
			r := s.run(1)
			s.says("conjugate", math.Abs(r.Problem.Surface.Hessian(origin).Form(r.move(1), r.move(2))) < 1e-9)
		},
		func(s step) {
			s.says("On a bowl they agree", anyBowl(s, func(changes ...string) bool {
				return samePath(s.run(1, changes...), s.run(2, changes...), 1e-9) && samePath(s.run(2, changes...), s.run(3, changes...), 1e-9)
			}))
			s.takes("68", s.run(1))
			s.takes("22", s.run(2))
			s.says("share one path", samePath(s.run(2), s.run(3), 1e-5))
		},
		func(s step) {
			s.says("over 100 steps", s.run(1).steps() > 100 && near(s.run(1).end(), s.run(2).end(), 1e-6))
			s.takes("5", s.run(2))
			s.says("within 10 steps", within(s, 10)("restart:2"))
		},
	},
	"newton": {
		func(s step) {
			s.takes("1", s.run(1))
			s.says("On a bowl", anyBowl(s, within(s, 1)))
		},
		func(s step) { s.says("a little to the right", s.run(1).Steps[0].W.X > 0) },
		func(s step) {
			r, dragged := s.run(1), s.run(1, "start=0.8,1.5")
			s.says("runs to the saddle", r.is(engine.Saddle) && near(r.end(), origin, 1e-6))
			s.says("until it finds the minimum", dragged.converged() && dragged.end().X > 0)
		},
		func(s step) {
			s.takes("110", s.run(1))
			s.takes("1", s.run(1, "surface.angle:0"))
		},
		func(s step) {
			for n := 1; n <= 2; n++ {
				r := s.run(n)
				s.says("under 40 steps", r.converged() && r.steps() < 40)
				s.says("close in on the true one", r.last("error") < 0.1 && r.Reading(1, "error") > 0.5, r.Reading(1, "error"))
			}
			s.says("their paths coincide", samePath(s.run(1, "search:exact"), s.run(2, "search:exact"), 1e-5))
		},
	},
}

// passing is the width of the stretch that the profile on the stage shades.
func passing(s step, changes ...string) float64 {
	corners := enginetest.Select(s.staged(changes...).Marks, draw.Area, draw.Accepted)[0].At
	return corners[1].X - corners[0].X
}

var wolfeClaims = claims{
	"wolfe": {
		func(s step) {
			r := s.run(1)
			s.says("every step goes down", r.neverRises())
			s.gives("0.99", r.Reading(1, "s"))
			s.says("always kept", r.count(func(k int) bool { return r.Reading(k, "trials") != 1 }) == 0)
		},
		func(s step) {
			r := s.run(1, "c1:0.1")
			s.says("until 10 steps are enough", s.run(1).steps() > 10 && r.converged() && r.steps() <= 10)
			s.says("half of it lands almost on the minimum", r.Reading(1, "trials") == 2 && near(r.Steps[1].W, origin, 0.05))
		},
		func(s step) {
			r := s.run(1)
			s.says("slope along the line to flatten", math.Abs(r2.Dot(r.Steps[1].Grad, r.move(1))) <= 0.5*math.Abs(r2.Dot(r.Steps[0].Grad, r.move(1))))
			s.says("closes in", passing(s, "c2:0.1") < passing(s)/3)
		},
		func(s step) {
			exact, wolfe := s.run(1), s.run(2)
			s.takes("22", exact)
			s.gives("113", float64(exact.Outcome.Last.Evals))
			s.takes("33", wolfe)
			s.gives("43", float64(wolfe.Outcome.Last.Evals))
			s.says("first try usually passes", 4*wolfe.count(func(k int) bool { return wolfe.Steps[k].Evals == wolfe.Steps[k-1].Evals+1 }) > 3*wolfe.steps())
		},
		func(s step) {
			r := s.run(1)
			s.says("At step 2 the cost would rise, so the move is refused", r.Reading(2, "rho") < 0 && r.move(2) == origin)
			s.gives("1", r.Reading(2, "radius"))
			s.gives("0.25", r.Reading(3, "radius"))
			s.says("grow again", r.Reading(3, "rho") > 0.75 && r.Reading(4, "radius") > r.Reading(3, "radius"))
		},
		func(s step) {
			s.says("ran to the saddle", s.run(1, "run=newton,search:none").is(engine.Saddle))
			s.says("away from the saddle", s.run(1).converged())
		},
	},
}
