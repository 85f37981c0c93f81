package engine

import "gonum.org/v1/gonum/spatial/r2"

// RunInner runs the inner method from a start, and appends its steps to path. Their evaluations
// are counted from 0, and are for the caller to Spend.
func (s *Search) RunInner(start r2.Vec, steps int, path []Step) []Step {
	problem, setup := *s.Problem, *s.Inner
	problem.Start, setup.Steps = start, min(steps, s.steps)
	keep := func(b *Batch) error {
		path = append(path, b.Steps...)
		return nil
	}
	// Nobody reads an inner run's verdict, and the outer run's work does not allow for one.
	inner := searches.Get().(*Search)
	defer inner.release()
	inner.prepare(s.ctx, &problem, &setup, Observer{Steps: keep, Yield: s.observer.Yield})
	inner.probe.forbidden = true
	if inner.drive(); inner.err == nil {
		inner.flush()
	}
	if s.err = inner.err; s.err != nil {
		panic(unwind{})
	}
	return path
}
