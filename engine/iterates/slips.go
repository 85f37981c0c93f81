package iterates

import (
	"cmp"
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/methods/descent"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/leastsquares"
)

// Looking for a slip takes up to about slipRuns runs, so it is not done where one is long.
const (
	slipRuns     = 200
	mostSlipWork = 2e7
)

// slip is a common mistake in a program.
type slip struct {
	says msg.Text
	// commit returns the reference with the mistake in it, ready for one run.
	commit func(Reference) Reference
	// share replaces roundingShare, unless it is 0.
	share float64
}

// findSlip tries the usual mistakes, and keeps the first that reproduces all of the path.
func (p *Path) findSlip(run Runner, c *Comparison) error {
	// With one move, too many mistakes fit by chance.
	const fewestRows = 3
	if len(p.W) < fewestRows || p.work(c.Reference) > mostSlipWork {
		return nil
	}
	// A path that differs at once may also have left out the start.
	offsets := []int{c.Offset}
	if c.Step == 0 {
		offsets = []int{0, 1}
	}
	for _, offset := range offsets {
		for s := range p.slips(run, c, offset) {
			found, err := p.reproducedBy(run, c, s, offset)
			if found {
				if c.Slip = s.says; offset != c.Offset {
					return p.startAtStepOne(run, c)
				}
			}
			if found || err != nil {
				return err
			}
		}
	}
	return nil
}

// startAtStepOne corrects a comparison, once a slip has shown that the path leaves out the start.
func (p *Path) startAtStepOne(run Runner, c *Comparison) error {
	points, err := trace(run, c.Reference, 1)
	if len(points) > 1 {
		c.Offset, c.Step, c.Given, c.Expected = 1, 1, p.W[0], points[1]
	}
	return err
}

// reproducedBy makes a short run first, as most slips fail soon after the step that differs.
func (p *Path) reproducedBy(run Runner, c *Comparison, s slip, offset int) (bool, error) {
	for _, rows := range []int{min(c.Step+2, len(p.W)), len(p.W)} {
		points, err := trace(run, s.commit(c.Reference), rows-1+offset)
		if err != nil || len(points) <= offset || p.agreeing(points[offset:], max(s.share, roundingShare)) < rows {
			return false, err
		}
	}
	return true, nil
}

// slips yields the mistakes to try, the simplest first.
func (p *Path) slips(run Runner, c *Comparison, offset int) iter.Seq[slip] {
	return func(yield func(slip) bool) {
		for _, s := range append(methodSlips(c.Reference), p.generalSlips()...) {
			if !yield(s) {
				return
			}
		}
		for _, setting := range c.Setup.Values.Params {
			for _, value := range p.otherValues(run, c, setting, offset) {
				if !yield(slip{says: describeValue(c.Setup.Values, setting, value), commit: withValue(setting.Key, value)}) {
					return
				}
			}
		}
	}
}

func (p *Path) generalSlips() []slip {
	const singlePrecision = 1e-5
	return []slip{
		{says: msg.T("The difference is no more than rounding in single precision (float32)."), share: singlePrecision,
			commit: func(ref Reference) Reference { return ref }},
		{says: msg.T("The start is another one."), commit: func(ref Reference) Reference {
			problem := *ref.Problem
			problem.Start, ref.Problem = p.W[0], &problem
			return ref
		}},
		gradientSlip(msg.T("The sign is wrong: it steps uphill."), func(g gradients) r2.Vec { return r2.Scale(-1, g.now) }),
		gradientSlip(msg.T("The gradient is that of the step before."), func(g gradients) r2.Vec {
			if g.calls == 0 {
				return g.now
			}
			return g.before
		}),
		gradientSlip(msg.T("The point moves before the gradient is brought up to date."), func(g gradients) r2.Vec { return g.before }),
		gradientSlip(msg.T("The gradient is computed once, at the start, and never again."), func(g gradients) r2.Vec { return g.first }),
		gradientSlip(msg.T("The gradient is added to the earlier ones, and never set back to zero."), func(g gradients) r2.Vec { return g.sum }),
		gradientSlip(msg.T("The gradient’s two components are swapped."), func(g gradients) r2.Vec { return r2.Vec{X: g.now.Y, Y: g.now.X} }),
		gradientSlip(msg.T("The sign of ∂C/∂x is wrong."), func(g gradients) r2.Vec { return r2.Vec{X: -g.now.X, Y: g.now.Y} }),
		gradientSlip(msg.T("The sign of ∂C/∂y is wrong."), func(g gradients) r2.Vec { return r2.Vec{X: g.now.X, Y: -g.now.Y} }),
	}
}

// gradients holds the true gradients that a run has asked for so far.
type gradients struct {
	now, before, first, sum r2.Vec
	calls                   int
}

// wrongGradient is a cost that answers with another gradient than the true one. It serves one run.
type wrongGradient struct {
	surfaces.Cost
	gradients
	answer func(gradients) r2.Vec
	// at is the point that was last asked about, and answered what it got.
	at, answered r2.Vec
}

func (c *wrongGradient) Gradient(w r2.Vec) (float64, r2.Vec) {
	cost, now := c.Cost.Gradient(w)
	if c.before, c.now, c.sum = c.now, now, r2.Add(c.sum, now); c.calls == 0 {
		c.first = now
	}
	c.at, c.answered = w, c.answer(c.gradients)
	c.calls++
	return cost, c.answered
}

// Squares gives the same wrong gradient to the methods that need a sum of squares.
func (c *wrongGradient) Squares() leastsquares.Linearise {
	squares := leastsquares.Of(c.Cost)
	if squares == nil {
		return nil
	}
	return func(w r2.Vec) leastsquares.Point {
		if c.calls == 0 || w != c.at {
			c.Gradient(w)
		}
		p := squares(w)
		p.Grad = c.answered
		return p
	}
}

func gradientSlip(says msg.Text, answer func(gradients) r2.Vec) slip {
	return slip{says: says, commit: func(ref Reference) Reference {
		problem, s := *ref.Problem, ref.Problem.Surface
		problem.Surface = &surfaces.Surface{
			Cost: &wrongGradient{Cost: s.Cost, answer: answer}, Domain: s.Domain, Work: s.Work, Samples: s.Samples,
		}
		ref.Problem = &problem
		return ref
	}}
}

func methodSlips(ref Reference) (slips []slip) {
	for _, mistake := range descent.MistakesIn(ref.Setup.Method) {
		slips = append(slips, slip{says: mistake.Says, commit: func(ref Reference) Reference {
			setup, method := *ref.Setup, *ref.Setup.Method
			method.Search, method.SearchMany, setup.Method, ref.Setup = mistake.Search, nil, &method, &setup
			return ref
		}})
	}
	return slips
}

func withValue(key string, value float64) func(Reference) Reference {
	return func(ref Reference) Reference {
		setup := *ref.Setup
		setup.Values, ref.Setup = setup.Values.Clone(), &setup
		setup.Values.Set(key, value)
		return ref
	}
}

// otherValues lists values of a setting that the program may have used: the other choices, or
// the number that fits best, with ever more digits.
func (p *Path) otherValues(run Runner, c *Comparison, setting *param.Param, offset int) (values []float64) {
	own := c.Setup.Values.Float(setting.Key)
	if setting.Integer || setting.Optional && own == setting.Default || !c.Setup.Values.Applies(setting) {
		return nil
	}
	if len(setting.Choices) > 0 {
		for i := range setting.Choices {
			if float64(i) != own && c.Setup.Inner == nil {
				values = append(values, float64(i))
			}
		}
		return values
	}
	// The first steps give a safe estimate. More of them make it exact enough for all the digits.
	const mostDigits = 9
	fitted := own
	for _, rows := range []int{c.Step + 1, c.Step + 8} {
		fitted = p.fit(run, c.Reference, setting, fitted, min(rows, len(p.W)), offset)
	}
	for digits := 1; digits <= mostDigits; digits++ {
		if value := param.Round(fitted, digits); value != own && setting.Accepts(value) {
			if values = append(values, value); math.Abs(value-fitted) < 1e-12*math.Abs(fitted) {
				break
			}
		}
	}
	return values
}

// fit finds, by Gauss–Newton, the value of a setting that best reproduces the path's first rows.
func (p *Path) fit(run Runner, ref Reference, setting *param.Param, value float64, rows, offset int) float64 {
	const iterations, nudge = 6, 1e-6
	for range iterations {
		h := -nudge * max(math.Abs(value), 1e-12)
		if !setting.Accepts(value + h) {
			h = nudge
		}
		here, _ := trace(run, withValue(setting.Key, value)(ref), rows-1+offset)
		there, _ := trace(run, withValue(setting.Key, value+h)(ref), rows-1+offset)
		var along, square float64
		for k := offset; k < min(len(here), len(there)); k++ {
			slope := r2.Scale(1/h, r2.Sub(there[k], here[k]))
			along, square = along+r2.Dot(slope, r2.Sub(p.W[k-offset], here[k])), square+r2.Norm2(slope)
		}
		next := value + along/square
		if math.Abs(next) < nudge*math.Abs(value) { // a term that the program left out
			next = 0
		}
		if !setting.Accepts(next) || math.Abs(next-value) <= 1e-12*math.Abs(value) {
			break
		}
		value = next
	}
	return value
}

func describeValue(v param.Values, setting *param.Param, value float64) msg.Text {
	own := v.Float(setting.Key)
	if len(setting.Choices) > 0 {
		return msg.T("Its {setting} is “{given}”, not “{expected}”.",
			"setting", setting.Label, "given", setting.Choices[int(value)].Label, "expected", setting.Choices[int(own)].Label)
	}
	name := cmp.Or(setting.Symbol, setting.Key)
	if own == 0 || value == 0 {
		return msg.T("Its {setting} is {given}, not {expected}.", "setting", name, "given", value, "expected", own)
	}
	return msg.T("Its {setting} is {given}, not {expected}: a factor of {factor}.", "setting", name, "given", value, "expected", own, "factor", value/own)
}
