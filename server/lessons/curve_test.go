package lessons

import "math"

// narrowed is the first step at which the bracket is narrower than 0.004.
func narrowed(r result) float64 {
	return float64(r.first(func(k int) bool { return r.Reading(k, "width") < 0.004 }))
}

var curveClaims = claims{
	"one-variable": {
		func(s step) {
			r := s.run(1)
			s.says("in proportion to it", about(r.move(1).X, -0.06*r.Steps[0].Grad.X, 1e-12))
			s.says("the moves shorten", r.count(func(k int) bool { return k > 1 && k < 50 && math.Abs(r.move(k).X) >= math.Abs(r.move(k-1).X) }) == 0)
		},
		func(s step) {
			r := s.run(1)
			s.gives("4", r.Reading(0, "width"))
			s.says("narrower than 0.004", about(r.end().X, math.Ln2, 1e-7))
			s.gives("1024", r.Reading(0, "width")/r.Reading(10, "width"))
			s.answerIs(narrowed(r))
		},
		func(s step) {
			r := s.run(1)
			s.says("one evaluation", r.Steps[5].Evals == r.Steps[4].Evals+1)
			s.gives("0.618", r.Reading(5, "width")/r.Reading(4, "width"))
			s.gives("15", narrowed(r))
			s.gives("10", narrowed(s.run(1, "run=bisection")))
		},
		func(s step) {
			r := s.run(1)
			digits := func(k int) float64 { return -math.Log10(math.Abs(r.Steps[k].W.X - math.Ln2)) }
			s.says("about doubles the correct digits", about(digits(5)/digits(4), 2, 0.15) && about(digits(6)/digits(5), 2, 0.15), digits(4), digits(5), digits(6))
			s.takes("6", r)
		},
		func(s step) {
			r := s.run(1)
			s.gives("1.1", r.Steps[0].W.X)
			x := r.Steps[1].W.X
			s.says("x to -x^3", about(r.Steps[2].W.X, -x*x*x, 1e-12))
			s.says("cannot run away", near(s.run(1, "run=bisection").end(), origin, 1e-6))
		},
	},
}
