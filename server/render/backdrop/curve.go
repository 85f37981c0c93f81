package backdrop

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/minima"
)

// curve makes the backdrop of a cost in one variable: its graph, and hatching where it has no value.
func (j *job) curve(q quality) (*Backdrop, error) {
	l := q.lattice(j.Request)
	b := &Backdrop{Box: l.box, Scale: int(q.quanta * l.pixels * float64(max(l.columns, l.rows))), Shades: []float64{1}}
	g := graph{job: j, box: l.box, pixel: j.Box.Size().Y / float64(j.Height)}
	pieces, countWork := 3*(l.columns-1), j.countWork(j.surface.Work)
	before := g.at(l.box.Min.X)
	g.add(before)
	for i := 1; i <= pieces; i++ {
		next := g.at(l.box.Min.X + l.box.Size().X*float64(i)/float64(pieces))
		g.join(before, next)
		if err := countWork(g.evals); err != nil {
			return nil, err
		}
		before, g.evals = next, 0
	}
	b.lowestNodes = g.lowest()
	b.Payload = appendGroups(nil, [][]contour.Ring{g.holes(l)}, l, b.Scale)
	b.Marks = []draw.Mark{draw.New(draw.Path, draw.Curve, g.path(q.tolerance)...)}
	var err error
	b.constraints, err = j.constraintBands(l)
	return b, err
}

// graph is a curve's points from left to right. One whose cost is NaN breaks the line.
type graph struct {
	*job
	box r2.Box
	// pixel is the change of cost that moves a point by one pixel.
	pixel  float64
	points []r2.Vec
	evals  int
}

func (g *graph) at(x float64) r2.Vec {
	g.evals++
	return g.surface.Drawn(r2.Vec{X: x})
}

func (g *graph) add(points ...r2.Vec) { g.points = append(g.points, points...) }

// join adds the way from a to b. It closes in on the edge of a hole or on the steepest part, and
// lifts the pen if a gap remains there, as at a jump or a pole.
func (g *graph) join(a, b r2.Vec) {
	apart := func(a, b r2.Vec) bool { return math.IsNaN(a.Y) != math.IsNaN(b.Y) || math.Abs(a.Y-b.Y) > 6*g.pixel }
	left, right := a, b
	for i := 0; i < 40 && apart(left, right); i++ {
		middle := g.at((left.X + right.X) / 2)
		if math.IsNaN(left.Y) != math.IsNaN(middle.Y) || math.Abs(middle.Y-left.Y) > math.Abs(right.Y-middle.Y) {
			right = middle
		} else {
			left = middle
		}
	}
	if apart(left, right) {
		g.add(left, r2.Vec{X: left.X, Y: math.NaN()}, right)
	}
	g.add(b)
}

// path returns the line to draw: kept near the view, and without the points that lie on a straight
// piece to within so many pixels.
func (g *graph) path(tolerance float64) (path []r2.Vec) {
	beyond := 4 * g.box.Size().Y
	// Every slope from least to most passes near all the points left out since the last but one.
	var least, most float64
	for _, p := range g.points {
		n := len(path)
		if math.IsNaN(p.Y) {
			if n > 0 && !math.IsNaN(path[n-1].Y) {
				path = append(path, draw.PenUp)
			}
			continue
		}
		p.Y = min(max(p.Y, g.box.Min.Y-beyond), g.box.Max.Y+beyond)
		if n >= 2 {
			if slope := (p.Y - path[n-2].Y) / (p.X - path[n-2].X); slope >= least && slope <= most {
				path, n = path[:n-1], n-1
			} else {
				least, most = math.Inf(-1), math.Inf(1)
			}
		} else {
			least, most = math.Inf(-1), math.Inf(1)
		}
		if n > 0 {
			rise, run := p.Y-path[n-1].Y, p.X-path[n-1].X
			least, most = max(least, (rise-tolerance*g.pixel)/run), min(most, (rise+tolerance*g.pixel)/run)
		}
		path = append(path, p)
	}
	return path
}

// holes returns an upright band, in the lattice's cells, over each stretch that has no value.
func (g *graph) holes(l lattice) (bands []contour.Ring) {
	column := func(i int) float64 { return (g.points[i].X - l.box.Min.X) / l.box.Size().X * float64(l.columns-1) }
	for first := 0; first < len(g.points); first++ {
		last := first
		for last+1 < len(g.points) && math.IsNaN(g.points[last].Y) && math.IsNaN(g.points[last+1].Y) {
			last++
		}
		if last > first {
			var band contour.Ring
			for _, corner := range r2.NewBox(column(first), 0, column(last), float64(l.rows-1)).Vertices() {
				band = append(band, contour.Vertex{Vec: corner, Seam: true})
			}
			bands = append(bands, band)
		}
		first = last
	}
	return bands
}

// lowest returns the lowest point inside the domain and the lowest outside it, where there are any.
func (g *graph) lowest() (points []minima.Minimum) {
	for _, inside := range []bool{true, false} {
		least := minima.Minimum{Cost: math.Inf(1)}
		for _, p := range g.points {
			if w := (r2.Vec{X: p.X}); p.Y < least.Cost && g.Box.Min.X <= p.X && p.X <= g.Box.Max.X && plane.Holds(g.surface.Domain, w) == inside {
				least = minima.Minimum{W: w, Cost: p.Y}
			}
		}
		if !math.IsInf(least.Cost, 0) {
			points = append(points, least)
		}
	}
	return points
}
