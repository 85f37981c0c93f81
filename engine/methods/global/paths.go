package global

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// finishedPaths holds the finished paths, grouped by where they end.
type finishedPaths struct {
	groups []pathGroup
	// lost holds the paths that left the domain, or ended where there is no value.
	lost pathGroup
}

type pathGroup struct {
	engine.Point
	starts, paths []r2.Vec
}

func (g *finishedPaths) add(s *engine.Search, path []engine.Step, left bool) {
	end, group := path[len(path)-1].Point, &g.lost
	if !left && engine.Finite(end.Cost) {
		i := slices.IndexFunc(g.groups, func(e pathGroup) bool { return units.Apart(s.Problem, e.W, end.W) < 1.0/40 })
		if i < 0 {
			i, g.groups = len(g.groups), append(g.groups, pathGroup{Point: end})
		}
		group = &g.groups[i]
	}
	group.starts = append(group.starts, path[0].W)
	group.paths = append(append(group.paths, simplify(s, path)...), draw.PenUp)
}

// simplify drops the moves that are too small to see, and more if all the paths would have too many points.
func simplify(s *engine.Search, path []engine.Step) []r2.Vec {
	const allPoints = 2500
	most := max(allPoints/s.Int("starts"), 2)
	sides := plane.Units(s.Surface.Domain)
	for least := 1.0 / 400; ; least *= 2 {
		points := []r2.Vec{path[0].W}
		for _, step := range path {
			if r2.Norm(plane.Over(r2.Sub(step.W, points[len(points)-1]), sides)) > least {
				points = append(points, step.W)
			}
		}
		if len(points) < most {
			return append(points, path[len(path)-1].W)
		}
	}
}

// show draws the finished paths and, unless it is one of them, the path under way.
func (g *finishedPaths) show(s *engine.Search, path []engine.Step, finished bool) {
	if len(g.lost.starts) > 0 {
		s.Draw(pathsLayer, draw.New(draw.Path, draw.Discarded, g.lost.paths...).Named(msg.T("paths that were lost")),
			draw.New(draw.Points, draw.Discarded, g.lost.starts...))
	}
	var bars []draw.Mark
	tallest := 1.0
	for i, e := range g.groups {
		count := float64(len(e.starts))
		marks := []draw.Mark{
			draw.New(draw.Path, draw.Step, e.paths...),
			draw.New(draw.Points, draw.Probe, e.starts...).Named(msg.T("starts, coloured by where they end")),
			draw.New(draw.Points, draw.Member, e.W),
			draw.New(draw.Boxes, draw.Member, r2.Vec{X: float64(i) + 0.1}, r2.Vec{X: float64(i) + 0.9, Y: count}),
		}
		for j := range marks {
			marks[j].Group = i + 1
		}
		s.Draw(pathsLayer, marks[:3]...)
		bars, tallest = append(bars, marks[3]), max(tallest, count)
	}
	if !finished {
		s.Draw(pathsLayer, draw.New(draw.Path, draw.Active, simplify(s, path)...), draw.New(draw.Points, draw.Active, path[0].W))
	}
	s.Panel(draw.Panel{
		ID: "endings", Title: msg.T("Where the paths end"), Y: msg.T("starts"), Marks: bars,
		Box:  r2.NewBox(0, 0, float64(max(len(bars), 4)), tallest*1.1),
		Note: msg.Count(len(bars), "The paths so far end in {n} place.", "The paths so far end in {n} different places."),
	})
}
