// Package backdrop makes what lies behind the runs: contours, minima and the surface's own layers.
package backdrop

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/minima"
)

// Request asks for the backdrop of one view.
type Request struct {
	Problem *engine.Problem
	// Key identifies the surface, its settings and its domain, for caches.
	Key string
	// Cache, unless nil, is shared with other requests.
	Cache *Cache
	Box   r2.Box
	// Width and Height are those of Box, in CSS pixels.
	Width, Height int
	// Step matters only when the surface drifts.
	Step int
	// Draft asks for something cheaper and smaller, while the user drags.
	Draft bool
	Shows func(*draw.Layer) bool
	// Reached holds low points of the runs on screen. No mark is called the lowest found if one of them is lower.
	Reached []r2.Vec
	// Yield, unless nil, is called about every millisecond of work, and stops it with an error.
	Yield func() error
	// Reserve, unless nil, waits until there is memory to make draft or fine contours.
	Reserve func(draft bool) (free func(), err error)
}

// Backdrop is the contours and marks of one view. Its slices are shared, and must not be changed.
type Backdrop struct {
	// Box covers the one asked for, with up to a few dozen pixels to spare.
	Box            r2.Box
	Scale          int
	Levels, Shades []float64
	Validation     int
	Marks          []draw.Mark
	// Coarse says that a better backdrop follows.
	Coarse  bool
	Payload []byte
	// Unproved is the surface's lowest cost found, if that has no proof. It is otherwise NaN.
	Unproved float64

	lowestNodes []minima.Minimum
	// constraints are the marks that lie under all others.
	constraints []draw.Mark
}

// Make emits the backdrop: after a coarse one if the contours will take a while, and after one that
// calls no minimum global if the proof of that has yet to be made. It may wait for other callers,
// so no core may be held when it is called, or when emit returns.
func Make(ctx context.Context, r Request, emit func(*Backdrop) error) error {
	if err := r.check(); err != nil {
		return err
	}
	r.ensureCache()
	passes := []quality{r.quality()}
	if _, ready := r.Cache.backdrops.Peek(r.key(fine)); !r.Draft && !ready && fine.slow(r) {
		passes = []quality{draft, fine}
	}
	var shared *Backdrop
	for _, q := range passes {
		var err error
		shared, err = r.Cache.backdrops.Get(ctx, r.key(q), func() (*Backdrop, error) {
			if r.Reserve != nil {
				free, err := r.Reserve(q == draft)
				if err != nil {
					return nil, err
				}
				defer free()
			}
			return newJob(ctx, r).backdrop(q)
		})
		if err != nil {
			return err
		}
		survey := r.surface().ReadySurvey()
		b := r.complete(*shared, survey)
		b.Coarse = q != r.quality() || survey == nil && r.needsSurvey()
		if err := emit(b); err != nil || !b.Coarse {
			return err
		}
	}
	survey, err := r.survey(ctx)
	if err != nil {
		return err
	}
	return emit(r.complete(*shared, survey))
}

// MakeAlone gives the finished backdrop to a caller that is doing long work: unlike Make, it
// never waits for another caller who is making the same one.
func MakeAlone(ctx context.Context, r Request) (*Backdrop, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	r.ensureCache()
	shared, err := r.Cache.backdrops.GetAlone(r.key(r.quality()), func() (*Backdrop, error) { return newJob(ctx, r).backdrop(r.quality()) })
	if err != nil {
		return nil, err
	}
	survey, err := r.survey(ctx)
	if err != nil {
		return nil, err
	}
	return r.complete(*shared, survey), nil
}

func (r Request) quality() quality {
	if r.Draft {
		return draft
	}
	return fine
}

// complete adds the marks that are not cached. The survey is nil if it has not been made yet.
func (r Request) complete(b Backdrop, survey *minima.Survey) *Backdrop {
	b.Marks = slices.Concat(b.constraints, r.surfaceMarks(survey, b.lowestNodes), b.Marks)
	if b.Unproved = math.NaN(); survey != nil && !survey.Proved {
		b.Unproved = survey.Least
	}
	return &b
}

func (r Request) surface() *surfaces.Surface { return r.Problem.Surface.At(r.Step) }

func (r Request) validates() bool {
	return validationCost(r.Problem.Surface) != nil && r.Shows(validationLayer)
}

func (r Request) key(q quality) string {
	step := 0
	if r.Problem.Surface.Drift != nil {
		step = r.Step
	}
	return fmt.Sprint(r.Key, "|", step, q.lattice(r), q.cell, r.validates(), r.Shows(fieldLayer))
}

// job is a request being worked on.
type job struct {
	Request
	ctx     context.Context
	surface *surfaces.Surface
	// sinceYield is the work done since the last call of Yield, in nanoseconds.
	sinceYield float64
}

func newJob(ctx context.Context, r Request) *job {
	return &job{Request: r, ctx: ctx, surface: r.surface()}
}

// countWork returns a function that counts evaluations, at a price in nanoseconds, and yields when due.
func (j *job) countWork(price float64) contour.Progress {
	return func(evaluations int) error {
		if j.sinceYield += float64(evaluations) * (price + 10); j.sinceYield < 1e6/engine.Slowdown {
			return nil
		}
		j.sinceYield = 0
		if err := j.ctx.Err(); err != nil || j.Yield == nil {
			return err
		}
		return j.Yield()
	}
}

func (j *job) backdrop(q quality) (*Backdrop, error) {
	if j.surface.IsCurve() {
		return j.curve(q)
	}
	l := q.lattice(j.Request)
	b := &Backdrop{Box: l.box, Scale: int(q.quanta * l.pixels * float64(max(l.columns, l.rows)))}
	cost, err := j.layer(j.surface.Cost, j.scale, q, l)
	if err != nil {
		return nil, err
	}
	b.Levels, b.Shades, b.lowestNodes = cost.levels.Costs, cost.shades(), cost.lowestNodes
	b.Payload = appendGroups(nil, append(cost.Above, cost.Holes), l, b.Scale)
	if j.Shows(fieldLayer) {
		b.Marks = gradientField(cost.field, l)
	}
	if b.constraints, err = j.constraintMarks(q, l); err != nil {
		return nil, err
	}
	if j.validates() {
		validation, err := j.layer(validationCost(j.surface), j.validationScale, q, l)
		if err != nil {
			return nil, err
		}
		b.Validation = len(validation.Above)
		b.Payload = appendGroups(b.Payload, validation.Above, l, b.Scale)
	}
	return b, nil
}

// traced is one cost's contours.
type traced struct {
	contour.Map
	field  contour.Field
	scale  contour.Scale
	levels contour.Levels
	// lowestNodes are the lowest points in view, inside the domain and outside it.
	lowestNodes []minima.Minimum
}

// layer traces a cost on a scale. The scale comes with how many times sparser its lines should be.
func (j *job) layer(cost surfaces.Cost, scale func() (contour.Scale, float64, error), q quality, l lattice) (t traced, err error) {
	var sparseness, price float64
	if t.scale, sparseness, err = scale(); err != nil {
		return t, err
	}
	if t.field, price, err = j.affordable(cost, q, l); err != nil {
		return t, err
	}
	grid, err := contour.Sample(t.field, l.box, l.columns, l.rows, j.countWork(price))
	if err != nil {
		return t, err
	}
	t.lowestNodes = lowestNodes(cost, j.surface.Domain, grid)
	t.levels = t.scale.Levels(grid, j.zoom()*sparseness, l.pixels)
	t.Map, err = contour.Trace(grid, t.levels.Costs, contour.Options{
		Tolerance: q.tolerance / l.pixels, Field: t.field, Progress: j.countWork(2 * price),
		Evaluations: min(int(q.budget/price), 8*len(grid.Values)),
	})
	return t, err
}

// zoom is 1 when the domain would span a laptop's plot, and halves as the picture doubles in size.
func (r Request) zoom() float64 {
	const plot = 520
	view, domain := r.Box.Size(), r.Problem.Surface.Domain.Size()
	return plot * math.Sqrt(view.X/float64(r.Width)/domain.X) * math.Sqrt(view.Y/float64(r.Height)/domain.Y)
}

// shades places each band between the lowest and the highest in view.
func (t traced) shades() []float64 {
	if len(t.levels.Costs) == 0 {
		return []float64{0.5}
	}
	shades := make([]float64, len(t.levels.Costs)+1)
	for i, cost := range t.levels.Costs {
		shades[i+1] = math.Round(1000*share(t.scale.Height(cost), t.levels)) / 1000
	}
	return shades
}

// share places a height from 0 to 1 in the span of a view.
func share(height float64, l contour.Levels) float64 {
	return min(max((height-l.Low)/(l.High-l.Low), 0), 1)
}
