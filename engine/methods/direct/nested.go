package direct

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var nestedLayer = &draw.Layer{ID: "nested", Label: msg.T("Best y for each x"), Off: true}

const (
	// nestedColumns is the number of gaps between the values of x for which the best y is found.
	nestedColumns = 120
	// A column is scanned in firstCells cells. The two cells beside the lowest point are then scanned
	// in finerCells, finerScans times over.
	firstCells, finerCells, finerScans = 48, 6, 8
)

// nestedMinima is the inner problem of min over x of [min over y of C], solved across the domain.
type nestedMinima struct {
	// curve has the best y for each x, and costs the cost there. Both have a PenUp where there is none.
	curve, costs []r2.Vec
	// lowest and highest are the range of the costs.
	lowest, highest float64
}

func findNestedMinima(cost func(r2.Vec) float64, domain r2.Box) *nestedMinima {
	n := &nestedMinima{lowest: math.Inf(1), highest: math.Inf(-1)}
	before, costBefore := draw.PenUp, math.NaN()
	for i := range nestedColumns + 1 {
		w, c := lowestInColumn(cost, domain.Min.X+domain.Size().X*float64(i)/nestedColumns, domain.Min.Y, domain.Max.Y)
		if !engine.Finite(c) || w.Y == domain.Min.Y || w.Y == domain.Max.Y {
			n.curve, n.costs, before = append(n.curve, draw.PenUp), append(n.costs, draw.PenUp), draw.PenUp
			continue
		}
		// A ridge between two distant points means that the best y has jumped to another valley.
		if math.Abs(w.Y-before.Y) > 2*domain.Size().Y/firstCells && !(cost(r2.Scale(0.5, r2.Add(w, before))) <= max(c, costBefore)) {
			n.curve = append(n.curve, draw.PenUp)
		}
		n.curve, n.costs, before, costBefore = append(n.curve, w), append(n.costs, r2.Vec{X: w.X, Y: c}), w, c
		n.lowest, n.highest = min(n.lowest, c), max(n.highest, c)
	}
	return n
}

// lowestInColumn returns the lowest point at x with y from lo to hi, and its cost.
func lowestInColumn(cost func(r2.Vec) float64, x, lo, hi float64) (best r2.Vec, least float64) {
	least = math.Inf(1)
	for scan, cells := 0, firstCells; scan <= finerScans; scan, cells = scan+1, finerCells {
		width := (hi - lo) / float64(cells)
		for i := range cells + 1 {
			share := float64(i) / float64(cells)
			w := r2.Vec{X: x, Y: (1-share)*lo + share*hi}
			// Of two valleys that differ only by rounding, every column takes the first.
			if c := cost(w); c+1e-13*math.Abs(c) < least {
				best, least = w, c
			}
		}
		lo, hi = max(lo, best.Y-width), min(hi, best.Y+width)
	}
	return best, least
}

// showNested draws the curve of nested minima, and the cost along it beside that of the point p.
func (l *slice) showNested(p *engine.Point) {
	s := l.s
	if !s.Shows(nestedLayer) {
		return
	}
	if l.nested == nil || s.Surface.Drift != nil {
		l.nested = findNestedMinima(s.Now.Value, s.Surface.Domain)
	}
	n, domain := l.nested, s.Surface.Domain
	s.Draw(nestedLayer, draw.New(draw.Path, draw.Memory, n.curve...).Named(msg.T("best y for each x")))
	if rise := n.highest - n.lowest; rise > 0 && engine.Finite(rise) {
		s.Panel(draw.Panel{
			ID: "nested", Title: msg.T("Cost with the best y for each x"), X: msg.Raw("x"), Y: msg.T("cost"),
			Box: r2.NewBox(domain.Min.X, n.lowest-0.08*rise, domain.Max.X, n.highest+0.08*rise),
			Marks: []draw.Mark{
				draw.New(draw.Path, draw.Memory, n.costs...).Named(msg.T("best y for each x")),
				draw.New(draw.Points, draw.Active, r2.Vec{X: p.W.X, Y: p.Cost}).Named(msg.T("after the step")),
			},
		})
	}
}
