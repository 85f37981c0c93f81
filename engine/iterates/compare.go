package iterates

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
)

// roundingShare is the share of a path's largest coordinate that two correct programs may differ
// by, because they order their arithmetic differently.
const roundingShare = 1e-9

// Runner makes one run. Its error ends the comparison.
type Runner func(*engine.Problem, *engine.Setup, engine.Observer) (engine.Outcome, error)

// RunnerFor returns a Runner that ends with the context. Yield is as in engine.Observer.
func RunnerFor(ctx context.Context, yield func() error) Runner {
	return func(p *engine.Problem, u *engine.Setup, o engine.Observer) (engine.Outcome, error) {
		if o.Yield = yield; yield != nil {
			if err := yield(); err != nil { // a short run would end before it gave way
				return engine.Outcome{}, err
			}
		}
		return engine.Run(ctx, p, u, o)
	}
}

// Reference is a run that a path is compared with.
type Reference struct {
	Name    msg.Text
	Problem *engine.Problem
	Setup   *engine.Setup
}

// Comparison says how far a path agrees with a reference. Steps are the reference's.
type Comparison struct {
	Reference
	// Offset is 1 if the path leaves out the start, and otherwise 0.
	Offset int
	// Agrees says that no step differs. Step is then the last one compared, and otherwise the
	// first that differs.
	Agrees bool
	Step   int
	// Given and Expected are the two points of the step that differs.
	Given, Expected r2.Vec
	// Ended says that the reference has no such step: it diverged, or left the surface.
	Ended bool
	// Slip names a mistake that reproduces all of the path. It may be empty.
	Slip msg.Text
}

// work estimates what one run of the reference costs, as far as the path goes.
func (p *Path) work(ref Reference) float64 {
	problem, setup := *ref.Problem, *ref.Setup
	problem.Evals, setup.Steps = 0, len(p.W)
	return setup.Work(&problem)
}

// Work estimates what Compare costs at most, in about nanoseconds.
func (p *Path) Work(references ...Reference) (total float64) {
	for _, ref := range references {
		if work := p.work(ref); work > mostSlipWork {
			total += work
		} else {
			total += slipRuns * work
		}
	}
	return total
}

var errEnough = errors.New("enough steps")

// trace returns the steps 0 to last of a run, or fewer if it cannot go on. The link's budgets and
// stop rules are lifted, since the other program has its own. A run at rest repeats its point.
func trace(run Runner, ref Reference, last int) ([]r2.Vec, error) {
	problem, setup := *ref.Problem, *ref.Setup
	problem.Stop, problem.Evals, setup.Steps = engine.Stop{}, 0, last
	points := make([]r2.Vec, 0, last+1)
	outcome, err := run(&problem, &setup, engine.Observer{Terse: true, Steps: func(b *engine.Batch) error {
		for _, step := range b.Steps {
			points = append(points, step.W)
		}
		if len(points) > last {
			return errEnough // the verdict is not needed
		}
		return nil
	}})
	if errors.Is(err, errEnough) {
		return points, nil
	}
	for err == nil && outcome.Status != engine.Diverged && outcome.Status != engine.Undefined && len(points) <= last {
		points = append(points, outcome.Last.W)
	}
	return points, err
}

// agreeing counts the iterates at the path's beginning that match these points. Share is the
// allowance for arithmetic, as a share of the largest coordinate so far.
func (p *Path) agreeing(points []r2.Vec, share float64) int {
	var size r2.Vec
	for k, want := range points[:min(len(points), len(p.W))] {
		size = r2.Vec{X: max(size.X, math.Abs(want.X)), Y: max(size.Y, math.Abs(want.Y))}
		near := math.Abs(p.W[k].X-want.X) <= p.margin[k].X+share*size.X && math.Abs(p.W[k].Y-want.Y) <= p.margin[k].Y+share*size.Y
		if !near || !engine.Finite(size.X+size.Y) {
			return k
		}
	}
	return min(len(points), len(p.W))
}

// Compare compares the path with the reference that it agrees with longest. There must be one.
func (p *Path) Compare(run Runner, references []Reference) (Comparison, error) {
	var all []Comparison
	longest := 0
	for _, ref := range references {
		c, err := p.compareWith(run, ref)
		if err != nil || c.Agrees {
			return c, err
		}
		all, longest = append(all, c), max(longest, c.Step)
	}
	// A slip that reproduces the whole path is better evidence than a longer agreement.
	best := -1
	for i := range all {
		if err := p.findSlip(run, &all[i]); err != nil || !all[i].Slip.IsZero() && all[i].Step >= longest {
			return all[i], err
		}
		if best < 0 || all[best].Slip.IsZero() && (!all[i].Slip.IsZero() || all[i].Step > all[best].Step) {
			best = i
		}
	}
	return all[best], nil
}

func (p *Path) compareWith(run Runner, ref Reference) (Comparison, error) {
	points, err := trace(run, ref, len(p.W))
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{Reference: ref}
	if p.agreeing(points[1:], roundingShare) > p.agreeing(points, roundingShare) {
		c.Offset = 1
	}
	n := p.agreeing(points[c.Offset:], roundingShare)
	switch c.Step = n + c.Offset; {
	case n == len(p.W):
		c.Agrees, c.Step = true, c.Step-1
	case c.Step == len(points):
		c.Ended = true
	default:
		c.Given, c.Expected = p.W[n], points[c.Step]
	}
	return c, nil
}

// Text says how far the two agree, and why they differ if that is known.
func (c *Comparison) Text() msg.Text {
	var noStart, agreement, hint msg.Text
	if c.Offset > 0 {
		noStart = msg.T("The first row is not the start, so it is counted as step 1.")
	}
	switch {
	case c.Agrees:
		agreement = msg.T("Agrees with {run} up to the last row, step {k}, to the digits given.", "run", c.Name, "k", c.Step)
	case c.Ended:
		agreement = msg.T("Differs from {run} at step {k}, which that run never reaches: it has no finite cost before then.", "run", c.Name, "k", c.Step)
	case c.Step == 0:
		agreement = msg.T("Differs from {run} at step 0: it starts at {given}, not {expected}.", "run", c.Name, "given", c.Given, "expected", c.Expected)
	default:
		agreement = msg.T("Differs from {run} at step {k}: {given}, not {expected}. It agrees to step {before}.",
			"run", c.Name, "before", c.Step-1, "k", c.Step, "given", c.Given, "expected", c.Expected)
	}
	if random := c.Setup.Method.Random; !c.Slip.IsZero() {
		hint = msg.T("{slip} That reproduces every row.", "slip", c.Slip)
	} else if !c.Agrees && c.Step > 0 && random != nil && random(c.Setup.Values) {
		hint = msg.T("The method draws random numbers, and another program draws other ones.")
	}
	return msg.Sentences(agreement, hint, noStart)
}
