package backdrop

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/contour"
)

// Mesh is a surface for the 3-D view. It is shared: do not change it.
type Mesh struct {
	Box                      r2.Box
	Size                     int
	Costs, Heights, Contours []float64
	Grid                     []float32
}

const meshSize, heightSteps = 193, 128

// MakeMesh samples the surface over Box. It needs no size in pixels, and no layers.
func MakeMesh(ctx context.Context, r Request) (*Mesh, error) {
	if err := checkBox(r.Box); err != nil {
		return nil, err
	}
	if r.Problem.OnCurve() {
		return nil, msg.T("A curve has no 3-D view.")
	}
	r.Width, r.Height = 600, 600
	r.ensureCache()
	return r.Cache.meshes.Get(ctx, fmt.Sprint(r.Key, "|", r.Step, r.Box), newJob(ctx, r).mesh)
}

func (j *job) mesh() (*Mesh, error) {
	l := lattice{j.Box, meshSize, meshSize, float64(j.Width) / meshSize}
	scale, _, err := j.scale()
	if err != nil {
		return nil, err
	}
	field, price, err := j.affordable(j.surface.Cost, fine, l)
	if err != nil {
		return nil, err
	}
	grid, err := contour.Sample(field, l.box, l.columns, l.rows, j.countWork(price))
	if err != nil {
		return nil, err
	}
	levels := scale.Levels(grid, j.zoom(), l.pixels)
	if least := scale.Height(floor(j.surface)); len(levels.Costs) > 0 && least < levels.Low && j.Box.Contains(j.surface.Minima()[0].W) {
		levels.Low = least
	}
	relief := scale.Relief(levels)

	m := &Mesh{Box: j.Box, Size: meshSize, Grid: make([]float32, len(grid.Values)), Contours: []float64{}}
	for i, cost := range grid.Values {
		m.Grid[i] = float32(relief(cost))
	}
	for _, cost := range levels.Costs {
		m.Contours = append(m.Contours, relief(cost))
	}
	for i := range heightSteps + 1 {
		cost := scale.Cost(levels.Low + (levels.High-levels.Low)*float64(i)/heightSteps)
		if n := len(m.Costs); !math.IsInf(cost, 0) && (n == 0 || cost > m.Costs[n-1]) {
			m.Costs, m.Heights = append(m.Costs, cost), append(m.Heights, relief(cost))
		}
	}
	return m, nil
}
