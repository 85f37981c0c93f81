package lessons

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/maps"
)

var (
	broadWell = r2.Vec{X: -1.363, Y: -0.454}
	deepWell  = r2.Vec{X: 2.484, Y: 1.491}
	basin     = r2.Vec{X: 3} // beyond the plateau
)

func shareInTheDeepWell(cells []maps.Cell) float64 {
	deep := slices.DeleteFunc(slices.Clone(cells), func(c maps.Cell) bool { return !near(c.Last.W, deepWell, 0.01) })
	return float64(len(deep)) / float64(len(cells))
}

var descentClaims = claims{
	"minima": {
		func(s step) {
			r := s.run(1)
			start, cost := r.Steps[0].W, r.Problem.Surface.Value
			s.says("deeper, narrow one on the right", cost(deepWell) < cost(broadWell))
			s.says("nearer to the start", r2.Norm(r2.Sub(start, deepWell)) < r2.Norm(r2.Sub(start, broadWell)))
			s.says("every step goes downhill", r.neverRises())
		},
		func(s step) {
			r, dragged := s.run(1), s.run(1, "start=2,2.8")
			s.says("ends in the broad well", r.converged() && near(r.end(), broadWell, 0.01))
			s.gives("−0.95", r.best())
			s.gives("−1.85", dragged.best())
		},
		func(s step) {
			cells, _ := s.scan(1, "map=basins,n:48")
			share := shareInTheDeepWell(cells)
			s.says("fewer than 20%", share > 0.15 && share < 0.2, share)
		},
		func(s step) {
			s.gives("20", s.run(1).last("start"))
			s.says("about 98%", about(s.found(1), 0.98, 0.015) && near(s.run(1).Outcome.Best.W, deepWell, 0.01))
		},
		func(s step) {
			s.gives("3", s.run(1).last("start"))
			s.says("fewer than half of these 200", s.found(1) < 0.5)
			cells, _ := s.scan(1, "run=gd,eta:0.2", "steps=300", "map=basins,n:48")
			once := shareInTheDeepWell(cells)
			s.says("about 18%", about(once, 0.18, 0.05), once)
			s.says(`1 - 0.82^{12} \approx 0.9`, about(1-math.Pow(0.82, 12), 0.9, 0.01))
			s.answerIs(math.Log(0.1) / math.Log(1-once))
			s.says("nine times in ten", about(s.found(1, "starts:12", "steps:5000"), 0.9, 0.05))
		},
	},
	"step-size": {
		func(s step) {
			r := s.run(1)
			h := r.Problem.Surface.Hessian(origin).Eigen()
			s.gives("1", h.Min)
			s.gives("10", h.Max)
			s.gives("0.21", r.Setup.Values.Float("eta"))
		},
		func(s step) {
			r := s.run(1)
			s.says("It diverges", r.is(engine.Diverged))
			s.gives("0.79", r.Reading(5, "slow")/r.Reading(4, "slow"))
			s.gives("−1.1", -r.Reading(5, "fast")/r.Reading(4, "fast"))
			s.says("= 0.2.", s.run(1, "eta:0.199", "steps=5000").converged() && s.run(1, "eta:0.201", "steps=5000").is(engine.Diverged))
		},
		func(s step) {
			r := s.run(1)
			s.gives("0.182", r.Setup.Values.Float("eta"))
			s.says("where the lines cross", about(enginetest.Select(s.staged().Marks, draw.Points, draw.Best)[0].At[0].X, 0.182, 0.002))
			s.says("equal and opposite", about(r.Reading(1, "slow")/r.Reading(0, "slow"), r.Reading(1, "fast")/r.Reading(0, "fast"), 1e-4))
			rate := func(r result) float64 {
				return max(r.Reading(9, "slow")/r.Reading(8, "slow"), r.Reading(9, "fast")/r.Reading(8, "fast"))
			}
			s.says("the best", rate(r) < rate(s.run(1, "eta:0.181")) && rate(r) < rate(s.run(1, "eta:0.183")))
		},
		func(s step) {
			before := s.run(1, "surface.l1:1", "surface.l2:10")
			s.says("now explodes", before.converged() && s.run(1).is(engine.Diverged))
			s.says("brings back the last path", near(s.run(1, "eta:0.0181818").Steps[20].W, before.Steps[20].W, 1e-9))
		},
	},
	"zigzag": {
		func(s step) {
			r := s.run(1)
			h := r.Problem.Surface.Hessian(origin).Eigen()
			s.gives("20", h.Max/h.Min)
			s.rightChoice("over 45° off", degrees(r.move(1), r2.Scale(-1, r.Steps[0].W)) > 45)
			s.says("nearly straight across", math.Abs(r2.Cos(r.move(1), h.MaxAxis)) > 0.98)
		},
		func(s step) {
			r := s.run(1)
			s.says("again and again", r.count(func(k int) bool { return k > 1 && degrees(r.move(k), r.move(k-1)) > 90 }) > 20)
			s.gives("0.9", r2.Norm(r.Steps[9].W)/r2.Norm(r.Steps[8].W))
		},
		func(s step) {
			r, narrow := s.run(1), s.run(1, "surface.l2:10", "eta:0.18")
			s.says("one step is enough", r.converged() && r.steps() == 1)
			s.says("the zig-zag return", narrow.converged() && degrees(narrow.move(1), narrow.move(2)) > 90)
		},
		func(s step) {
			s.says("over 200 steps", s.run(1).converged() && s.run(1).steps() > 200)
			s.says("under 60", s.run(2).converged() && s.run(2).steps() < 60)
			s.takes("2", s.run(3))
			s.takes("1", s.run(4))
		},
	},
	"momentum": {
		func(s step) {
			s.says("the same", s.run(1).Setup.Values.Float("eta") == s.run(2).Setup.Values.Float("eta"))
			s.gives("300", float64(s.run(1).steps()))
		},
		func(s step) {
			r := s.run(2)
			s.says("still crawling", s.run(1).is(engine.Budget) && s.run(1).end().X < 1)
			s.says("arrives, overshoots and swings back", near(r.end(), basin, 1e-4) && r.count(func(k int) bool { return r.Steps[k].W.X > 3.5 }) > 0)
			s.says("under 200 steps", r.steps() > 200 && s.run(2, "beta:0.8").steps() < 200)
		},
		func(s step) {
			r, k := s.run(1), s.at()
			s.says("the sum of a push", near(r.move(k), r2.Add(r2.Scale(-0.05, r.Steps[k-1].Grad), r2.Scale(0.9, r.move(k-1))), 1e-12))
			steady := result{enginetest.Run(s, strings.Replace(s.link, "surface=quadratic,l1:1,l2:10,angle:30", "f=x", 1))}
			s.gives("10", steady.move(steady.steps()).X/steady.move(1).X)
		},
		func(s step) {
			r := s.run(1)
			s.gives("10%", r.Reading(2, "eta")/r.Reading(1, "eta")-1)
			s.says("more than 20-fold", r.count(func(k int) bool { return r.Reading(k, "eta") > 20*0.3 }) > 0)
			s.says("shrinks again", r.last("eta") < 1)
			s.takes("65", r)
		},
		func(s step) {
			s.says("stable as long as", s.run(1).converged() &&
				s.run(1, "beta:0.5", "eta:0.298", "steps=5000").converged() && s.run(1, "beta:0.5", "eta:0.302", "steps=5000").is(engine.Diverged))
			s.says("under 50 steps", s.run(1).steps() > 50 && s.run(1, "eta:0.2", "beta:0.4").steps() < 50)
		},
		func(s step) {
			r := s.run(2)
			ahead := r2.Add(r.Steps[1].W, r2.Scale(0.9, r.move(1)))
			_, g := r.Problem.Surface.Gradient(ahead)
			s.says("where the last move would carry it", near(r.Steps[2].W, r2.Sub(ahead, r2.Scale(0.05, g)), 1e-12))
			s.takes("223", r)
			s.takes("375", s.run(1))
		},
	},
	"backtracking": {
		func(s step) { s.gives("0.2", 2/s.run(1).Problem.Surface.Hessian(origin).Eigen().Max) },
		func(s step) {
			r := s.run(1)
			s.gives("6", r.Reading(s.at(), "trials"))
			s.gives("0.177", r.Reading(s.at(), "s"))
			view := enginetest.Parse(s, s.link).View.Box
			s.says("the first tries land far up", view.Contains(r2.Sub(r.Steps[0].W, r.Steps[0].Grad)), view)
			s.says("can never rise", r.neverRises())
		},
		func(s step) {
			r := s.run(1)
			s.says("bounces for ever", r.count(func(k int) bool { return r.Steps[k].W == r2.Scale(-1, r.Steps[k-1].W) }) == 30)
			s.says("it converges", s.run(2).converged())
		},
		func(s step) {
			r := s.run(1)
			s.gives("122", float64(r.steps()))
			s.says("middle of the plateau", r.is(engine.Stalled) && math.Abs(r.end().X+0.5) < 1)
			s.says("fooled in the same way", s.run(1, "stop=grad:0,move:0.01").is(engine.Stalled))
		},
		func(s step) {
			s.takes("702", s.run(1))
			s.says("until the budget runs out", s.run(1, "surface.tilt:0.0003").is(engine.Budget))
		},
	},
}
