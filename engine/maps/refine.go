package maps

import (
	"context"
	"errors"
	"iter"

	"zigzag/engine"
	"zigzag/engine/experiment"
)

// Tile is what a picture needs of a cell.
type Tile struct {
	// Value is the map's measure, less Sketch.Origin so that a shifted cost keeps its digits.
	Value   float32
	Minimum int16
	status  uint8
}

var statuses = [...]engine.Status{
	"", engine.Converged, engine.Budget, engine.Diverged, engine.Saddle, engine.Stalled, engine.Undefined, engine.Stopped, engine.Infeasible,
}

// Status is the run's verdict; it is empty if the cell's settings do not go together.
func (t Tile) Status() engine.Status { return statuses[t.status] }

// Sketch is a map that is partly made. It is valid only during the call that hands it over.
type Sketch struct {
	Findings
	// Xs and Ys are the values of the columns and rows that are made so far.
	Xs, Ys []float64
	Origin float64
	// Made counts the runs so far.
	Made int
	// Fresh says that the tiles are finer than in the last sketch; Final, that none follows.
	Fresh, Final bool

	tiles            []Tile
	columns          int
	strideX, strideY int
}

// At returns the tile for Xs[column] and Ys[row].
func (s *Sketch) At(column, row int) Tile {
	return s.tiles[row*s.strideY*s.columns+column*s.strideX]
}

// firstPassWork bounds the first pass, were every run to take all its steps: about 40 ms.
const firstPassWork = 4e7 / engine.Slowdown

var errSpent = errors.New("the work is spent")

// Refine makes a map of basins or a sweep in passes, each twice as fine as the last, and reports
// after each pass and often within one. It makes no pass that it expects to take the work past
// the allowance, so the final sketch may be coarser than the map.
func (m *Map) Refine(ctx context.Context, turns Turns, allowance float64, report func(*Sketch) error) error {
	s, err := m.newJob(ctx, turns)
	if err != nil {
		return err
	}
	sketch := &Sketch{Findings: s.Findings, tiles: make([]Tile, m.Size()), columns: len(m.X.Values)}
	if m.Show.IsCost() {
		sketch.Origin = origin(m.Problem)
	}
	stride := 1
	for m.passSize(stride) > 1024 || float64(m.passSize(stride))*s.price() > firstPassWork && m.passSize(2*stride) < m.passSize(stride) {
		if stride *= 2; stride > MaxSide {
			break
		}
	}
	take := func(cells []Cell) error {
		for i := range cells {
			sketch.tiles[cells[i].Index] = m.tile(&cells[i], sketch.Origin)
		}
		if s.spent > experiment.MaxWork {
			return errSpent
		}
		sketch.Made, sketch.Fresh = s.made, false
		return report(sketch)
	}
	for coarser := 0; !sketch.Final; coarser, stride = stride, stride/2 {
		switch err := s.visit(m.pass(stride, coarser), take); {
		case errors.Is(err, errSpent) && coarser == 0:
			return m.tooMuchWork(s.price() * float64(m.Size()))
		case errors.Is(err, errSpent):
			sketch.Final = true
		case err != nil:
			return err
		default:
			sketch.strideX, sketch.Xs = m.X.every(stride)
			sketch.strideY, sketch.Ys = m.Y.every(stride)
			sketch.Final = stride == 1 || float64(m.passSize(stride/2))*s.price() > allowance
		}
		sketch.Fresh = true
		if err := report(sketch); err != nil {
			return err
		}
	}
	return nil
}

// origin is a cost of the size that the runs will end with.
func origin(p *engine.Problem) float64 {
	if minima := p.Surface.FeasibleMinima(); len(minima) > 0 {
		return minima[0].Cost
	}
	return 0
}

func (m *Map) tile(cell *Cell, origin float64) Tile {
	t := Tile{Value: float32(cell.Steps), Minimum: int16(cell.Minimum)}
	if m.Kind == Sweep {
		t.Value = float32(m.Show.Of(&cell.Outcome) - origin)
	}
	for statuses[t.status] != cell.Status {
		t.status++
	}
	return t
}

// stride returns the step between the axis's cells in a pass. A short axis keeps a few.
func (a *Axis) stride(wanted int) int {
	const fewest = 4
	stride := 1
	for stride < wanted && len(a.Values) >= 2*stride*fewest {
		stride *= 2
	}
	return stride
}

func (a *Axis) every(wanted int) (stride int, values []float64) {
	stride = a.stride(wanted)
	for i := 0; i < len(a.Values); i += stride {
		values = append(values, a.Values[i])
	}
	return stride, values
}

func (m *Map) passSize(stride int) int {
	return ((len(m.X.Values)-1)/m.X.stride(stride) + 1) * ((len(m.Y.Values)-1)/m.Y.stride(stride) + 1)
}

// pass lists the cells at a stride, less those of the coarser pass before it, if there was one.
func (m *Map) pass(stride, coarser int) iter.Seq[int] {
	dx, dy, doneX, doneY := m.X.stride(stride), m.Y.stride(stride), m.X.stride(coarser), m.Y.stride(coarser)
	return func(yield func(int) bool) {
		for row := 0; row < len(m.Y.Values); row += dy {
			for column := 0; column < len(m.X.Values); column += dx {
				done := coarser > 0 && row&(doneY-1) == 0 && column&(doneX-1) == 0
				if !done && !yield(row*len(m.X.Values)+column) {
					return
				}
			}
		}
	}
}
