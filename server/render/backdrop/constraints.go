package backdrop

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/minima"
	"zigzag/surfaces/objective"
)

// excess is the most by which a point misses some inequalities, each divided by its usual slope.
// It is above zero exactly where one is missed or has no value.
type excess struct {
	pieces []feasible.Piece
	slopes []float64
	row    []float64
}

func excessOf(set *feasible.Set, counts func(feasible.Piece) bool) *excess {
	e := &excess{}
	for i, piece := range set.Pieces {
		if counts(piece) {
			e.pieces, e.slopes = append(e.pieces, piece), append(e.slopes, set.Slopes()[i])
		}
	}
	return e
}

func (e *excess) scaled(i int, c float64) float64 {
	if math.IsNaN(c) {
		return 1
	}
	return c / e.slopes[i]
}

func (e *excess) Value(w r2.Vec) float64 {
	most := math.Inf(-1)
	for i := range e.pieces {
		most = max(most, e.scaled(i, e.pieces[i].Value(w)))
	}
	return most
}

func (e *excess) Row(dst, xs []float64, y float64) {
	e.row = slices.Grow(e.row[:0], len(xs))[:len(xs)]
	for i := range e.pieces {
		e.pieces[i].Row(e.row, xs, y)
		for k, c := range e.row {
			if c = e.scaled(i, c); i == 0 || c > dst[k] {
				dst[k] = c
			}
		}
	}
}

// constraintMarks shades what the inequalities rule out, and draws each constraint's curve.
func (j *job) constraintMarks(q quality, l lattice) ([]draw.Mark, error) {
	set := j.surface.Feasible
	if set == nil {
		return nil, nil
	}
	// Costly constraints get a coarser grid than the cost's.
	shrink := min(math.Sqrt(q.budget/2/set.Work/float64(l.columns*l.rows)), 0.5)
	columns, rows := max(int(shrink*float64(l.columns)), 8), max(int(shrink*float64(l.rows)), 8)
	trace := func(field contour.Field) (*contour.Grid, []contour.Ring, error) {
		grid, err := contour.Sample(field, l.box, columns, rows, j.countWork(set.Work))
		if err != nil {
			return nil, nil, err
		}
		traced, err := contour.Trace(grid, []float64{math.SmallestNonzeroFloat64}, contour.Options{
			Tolerance: q.tolerance / l.pixels * shrink, Field: field, Evaluations: len(grid.Values), Progress: j.countWork(set.Work),
		})
		if err != nil {
			return nil, nil, err
		}
		return grid, traced.Above[0], nil
	}

	var marks, labels []draw.Mark
	for i, c := range set.Constraints {
		grid, rings, err := trace(c.Cost)
		if err != nil {
			return nil, err
		}
		curve := draw.Contours(draw.Guide, grid, rings)
		if c.Equality {
			curve.Role, curve.Name = draw.Constraint, msg.T("equality constraint")
		}
		if marks = append(marks, curve); len(set.Constraints) > 1 {
			labels = append(labels, constraintLabel(set, i, curve.At, plane.Grow(l.box, 0.75)))
		}
	}
	if all := excessOf(set, func(p feasible.Piece) bool { return !p.Equality }); len(all.pieces) > 0 {
		grid, rings, err := trace(all)
		if err != nil {
			return nil, err
		}
		marks = append(marks, draw.Region(draw.Infeasible, grid, rings).Named(msg.T("infeasible")), draw.Contours(draw.Constraint, grid, rings))
	}
	return slices.DeleteFunc(append(marks, labels...), func(m draw.Mark) bool { return len(m.At) == 0 }), nil
}

// constraintBands is constraintMarks for a curve: upright bands, and a line at each end of the set.
func (j *job) constraintBands(l lattice) ([]draw.Mark, error) {
	if j.surface.Feasible == nil {
		return nil, nil
	}
	set := j.surface.Feasible.Within(plane.Interval(l.box.Min.X, l.box.Max.X))
	upright := func(x float64) []r2.Vec { return []r2.Vec{{X: x, Y: l.box.Min.Y}, {X: x, Y: l.box.Max.Y}} }
	ruledOut := draw.New(draw.Area, draw.Infeasible).Named(msg.T("infeasible"))
	edges, labels := draw.New(draw.Segments, draw.Constraint), []draw.Mark{}
	ends := []float64{l.box.Min.X}
	for _, w := range set.Outline() {
		if i := set.Holding(w); i >= 0 {
			edges.At = append(edges.At, upright(w.X)...)
			if len(set.Constraints) > 1 {
				labels = append(labels, draw.New(draw.Label, draw.Constraint, r2.Vec{X: w.X, Y: l.box.Min.Y + 0.8*l.box.Size().Y}).Labelled(msg.Raw("c"+feasible.Subscript(i))))
			}
		}
	}
	all := excessOf(set, func(p feasible.Piece) bool { return !p.Equality && p.Of >= 0 })
	ruledOutAt := func(x float64) bool { return all.Value(r2.Vec{X: x}) > 0 }
	pixel := l.box.Size().X / (l.pixels * float64(l.columns))
	for x, outside := l.box.Min.X, true; x < l.box.Max.X; x += pixel {
		if ruledOutAt(x+pixel/2) != outside {
			ends, outside = append(ends, x), !outside
		}
		if err := j.countWork(set.Work)(1); err != nil {
			return nil, err
		}
	}
	ends = append(ends, l.box.Max.X)
	for i := 1; i < len(ends); i += 2 { // the bands are joined along the bottom, which covers nothing
		if left, right := upright(ends[i-1]), upright(ends[i]); ends[i] > ends[i-1] {
			ruledOut.At = append(ruledOut.At, left[0], left[1], right[1], right[0])
		}
	}
	if set.HasEquality() {
		edges.Name = msg.T("equality constraint")
	}
	return slices.DeleteFunc(append([]draw.Mark{ruledOut, edges}, labels...), func(m draw.Mark) bool { return len(m.At) == 0 }), nil
}

// constraintLabel names constraint i at the point of its curve in a box that is deepest inside all
// the others: about the middle of its edge of the feasible set.
func constraintLabel(set *feasible.Set, i int, curve []r2.Vec, box r2.Box) draw.Mark {
	others := excessOf(set, func(p feasible.Piece) bool { return p.Of != i && !p.Equality })
	label, least := draw.New(draw.Label, draw.Constraint).Labelled(msg.Raw("c"+feasible.Subscript(i))), math.Inf(1)
	for k := 1; k < len(curve); k++ {
		step := r2.Sub(curve[k], curve[k-1])
		for t := 0.0; t < 1; t += 0.02 / r2.Norm(plane.Over(step, box.Size())) {
			if w := plane.Along(curve[k-1], t, step); box.Contains(w) {
				if depth := others.Value(w); depth < least {
					label.At, least = []r2.Vec{w}, depth
				}
			}
		}
	}
	return label
}

// constrainedMinimaMarks is minimaMarks under constraints. It also marks the free minima that they rule out.
func (r Request) constrainedMinimaMarks(survey *minima.Survey) []draw.Mark {
	s := r.surface()
	list, name := r.rankedMinima(survey)
	lowest := draw.New(draw.Points, draw.Solution).Named(name)
	local := draw.New(draw.Points, draw.Minimum).Named(msg.T("constrained local minimum"))
	for _, m := range list {
		if m.Lowest {
			lowest.At = append(lowest.At, m.W)
		} else if r.Box.Contains(s.Drawn(m.W)) && len(list) <= mostLocalMinima {
			local.At = append(local.At, m.W)
		}
	}
	free := draw.New(draw.Points, draw.Discarded).Named(msg.T("minimum without constraints"))
	if all := s.Minima(); len(all) <= mostLocalMinima {
		for _, m := range all {
			if !s.Feasible.Accepts(m.W) {
				free.At = append(free.At, m.W)
			}
		}
	}
	return slices.DeleteFunc([]draw.Mark{free, local, lowest}, func(m draw.Mark) bool { return len(m.At) == 0 })
}

// rankedMinima lists the constrained minima, and names the lowest by no more than is known of it.
func (r Request) rankedMinima(survey *minima.Survey) ([]minima.Minimum, msg.Text) {
	s := r.surface()
	if survey == nil {
		list, _ := provisional(s.FeasibleMinima(), nil)
		return list, msg.T("constrained minimum")
	}
	for _, w := range r.Reached {
		if !survey.Proved {
			survey = survey.With(w, s.Value(w))
		}
	}
	if !survey.Proved {
		return survey.Minima, msg.T("lowest feasible point found")
	}
	if survey.OnEdge() || lowerBeyond(s.Cost, s.Feasible, survey, r.Reached) {
		return survey.Minima, msg.T("lowest feasible point in the domain")
	}
	return survey.Minima, msg.T("constrained global minimum")
}

// lowerBeyond reports whether a feasible point outside the domain is seen to be lower than all in it.
func lowerBeyond(cost objective.Cost, set *feasible.Set, survey *minima.Survey, reached []r2.Vec) bool {
	if set.IsInDomain() {
		return false
	}
	points := slices.Clone(reached)
	for _, times := range []float64{1.5, 4, 64} {
		points = append(points, set.Within(plane.Grow(set.Domain, times)).Outline()...)
	}
	return slices.ContainsFunc(points, func(w r2.Vec) bool { return survey.Undercuts(cost.Value(w)) && set.Contains(w) })
}

// kktMarks draws the balance of the gradients at the lowest constrained minimum.
func (r Request) kktMarks(survey *minima.Survey) []draw.Mark {
	s := r.surface()
	list := s.FeasibleMinima()
	if len(list) == 0 || survey != nil && survey.Undercuts(list[0].Cost) {
		return nil
	}
	if kkt, ok := s.Feasible.KKT(s.Cost, list[0].W, 1e-6); ok {
		return draw.KKT(kkt, s, true)
	}
	return nil
}
