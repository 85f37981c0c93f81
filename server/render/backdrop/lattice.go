package backdrop

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/objective"
)

// quality is how well a backdrop is made.
type quality struct {
	// A cell's side and a ring's error, in pixels; and how many places a vertex has in a pixel.
	cell, tolerance, quanta float64
	nodes                   float64
	// budget is the most to spend on the grid, in nanoseconds, and again on refining it.
	budget float64
	// A cost over samples is smooth, so it is evaluated on a sparse grid and interpolated. That
	// grid takes sparseBudget nanoseconds, but has at least sparseSide nodes along a side.
	sparseBudget, sparseSide float64
}

var (
	fine  = quality{cell: 2.5, tolerance: 0.12, quanta: 6, nodes: 300e3, budget: 300e6, sparseBudget: 20e6, sparseSide: 56}
	draft = quality{cell: 5, tolerance: 0.3, quanta: 3, nodes: 50e3, budget: 15e6, sparseBudget: 2e6, sparseSide: 16}
)

// MaxPixels is the greatest width or height of a backdrop.
const MaxPixels = 16384

func (r Request) check() error {
	if min(r.Width, r.Height) < 1 || max(r.Width, r.Height) > MaxPixels {
		return msg.T("A picture’s width and height must be from 1 to {most} pixels.", "most", MaxPixels)
	}
	return checkBox(r.Box)
}

func checkBox(box r2.Box) error {
	drawable := func(from, to float64) bool {
		far := max(math.Abs(from), math.Abs(to))
		return far < 1e300 && to-from > max(1e-14*far, 1e-300)
	}
	if !drawable(box.Min.X, box.Max.X) || !drawable(box.Min.Y, box.Max.Y) {
		return msg.T("This view is too small or too large to draw. Reset the view.")
	}
	return nil
}

// lattice is where a grid's nodes lie. It is fixed to the plane and comes in few sizes, so lines
// do not flicker under a pan and screens of about the same size share one backdrop.
type lattice struct {
	box           r2.Box
	columns, rows int
	// pixels is about the side of a cell.
	pixels float64
}

func (q quality) lattice(r Request) lattice {
	nodes := q.nodes
	if s := r.Problem.Surface; s.Samples == nil {
		nodes = max(min(nodes, q.budget/s.Work), 1000)
	}
	width, height := float64(r.Width), float64(r.Height)
	l := lattice{pixels: max(q.cell, math.Ceil(2*math.Sqrt(width*height/nodes))/2)}
	// The odd offsets keep nodes off the axes and the diagonals, where formulas have their 0/0.
	l.box.Min.X, l.box.Max.X, l.columns = cover(r.Box.Min.X, r.Box.Max.X, width/l.pixels, 0.3819660113)
	l.box.Min.Y, l.box.Max.Y, l.rows = cover(r.Box.Min.Y, r.Box.Max.Y, height/l.pixels, 0.2360679775)
	return l
}

// cover lays about so many cells over a stretch, in whole blocks.
func cover(from, to, cells, offset float64) (first, last float64, nodes int) {
	const block = 8
	cell := math.Exp2(math.Round(4*math.Log2((to-from)/cells)) / 4)
	low, high := math.Floor((from/cell-offset)/block)*block, math.Ceil((to/cell-offset)/block)*block
	high = max(high, low+block)
	return (low + offset) * cell, (high + offset) * cell, int(high-low) + 1
}

// sparse gives the size of the grid that stands in for a cost over samples, or 0 if none is needed.
func (q quality) sparse(s *surfaces.Surface, l lattice) (columns, rows int) {
	nodes, wanted := max(q.sparseBudget/s.Work, q.sparseSide*q.sparseSide), float64(l.columns*l.rows)
	if s.Quadratic {
		nodes = 16
	}
	if s.Samples == nil || nodes > wanted/2 {
		return 0, 0
	}
	shrink := math.Sqrt(nodes / wanted)
	return max(int(float64(l.columns)*shrink), 4), max(int(float64(l.rows)*shrink), 4)
}

// slow reports whether a reader would notice the wait.
func (q quality) slow(r Request) bool {
	s, l := r.Problem.Surface, q.lattice(r)
	columns, rows := q.sparse(s, l)
	if columns == 0 {
		columns, rows = l.columns, l.rows
	}
	return float64(columns*rows)*s.Work > 80e6/engine.Slowdown
}

// affordable returns the cost, or a stand-in for it, with the price of an evaluation.
func (j *job) affordable(cost surfaces.Cost, q quality, l lattice) (contour.Field, float64, error) {
	price := max(j.surface.Work, 1)
	columns, rows := q.sparse(j.surface, l)
	if columns == 0 {
		return cost, price, nil
	}
	if lasso, ok := cost.(objective.Lasso); ok { // interpolation would round off its kinks
		smooth, price, err := j.affordable(lasso.Smooth, q, l)
		return withLasso{smooth, lasso}, price, err
	}
	// Interpolation needs a node beyond each side.
	size := l.box.Size()
	cell := r2.Vec{X: size.X / float64(columns-1), Y: size.Y / float64(rows-1)}
	wider := r2.Box{Min: r2.Sub(l.box.Min, cell), Max: r2.Add(l.box.Max, cell)}
	grid, err := contour.Sample(cost, wider, columns+2, rows+2, j.countWork(price))
	return grid, 15, err
}

// withLasso adds a lasso's penalty to a stand-in for its smooth part.
type withLasso struct {
	smooth contour.Field
	lasso  objective.Lasso
}

func (f withLasso) Value(w r2.Vec) float64 { return f.smooth.Value(w) + f.lasso.Penalty(w) }

func (f withLasso) Row(dst, xs []float64, y float64) { objective.FillRow(f.Value, dst, xs, y) }
