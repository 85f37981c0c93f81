package rule

import (
	"math/rand/v2"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
)

// loop is one run of a rule. It answers the rule's calls, and counts a point once in a step,
// however much is asked about it.
type loop struct {
	machine  formula.Machine
	settings []float64
	state
}

type state struct {
	s *engine.Search
	// here is where the step began. It is not counted until the rule uses its cost or gradient.
	here    engine.Point
	counted bool
	// other is the last other point that this step evaluated, if hasOther.
	other    engine.Point
	hasOther bool
	// asked is the point that this step last asked about, or nil.
	asked *engine.Point

	ray *linesearch.Ray
	// searched says that this step made a line search, and result how the last one ended.
	searched bool
	result   linesearch.Result
	random   *rand.Rand
}

// loops saves a map of many short runs its allocations.
var loops = sync.Pool{New: func() any { return new(loop) }}

func (t *Typed) search(s *engine.Search) {
	l := loops.Get().(*loop)
	defer func() {
		l.state = state{}
		loops.Put(l)
	}()
	l.s, l.counted, l.settings = s, true, t.appendSettings(l.settings[:0], s)
	if size := t.batch(s.Values); size > 0 {
		t.searchInBatches(l, size)
		return
	}
	l.machine.Start(t.code, l.settings, l)
	calls, reports := t.code.Evaluations > 0, s.Recording() || s.Observed()
	s.Move(&l.here, s.Start)
	for s.Yield(&l.here) {
		from := l.here.Cost
		next := s.Confine(l.machine.Step(l.here.W, l.here.Cost, l.here.Grad))
		if l.searched && (l.result == linesearch.Unbounded || l.result == linesearch.Failed && next == l.here.W) {
			l.ray.End(l.result)
			return
		}
		if next == l.here.W && l.machine.Changing() {
			s.Pause()
		}
		if calls {
			l.arrive(next)
		} else {
			s.Move(&l.here, next)
		}
		if reports {
			t.report(l, from)
		}
		l.searched = false
	}
}

func (t *Typed) appendSettings(values []float64, s *engine.Search) []float64 {
	for _, key := range t.keys {
		values = append(values, s.Float(key))
	}
	return values
}

// arrive moves to the step's end, after calls that may have evaluated it already.
func (l *loop) arrive(next r2.Vec) {
	switch {
	case l.hasOther && next == l.other.W:
		l.here, l.counted = l.other, true
	case l.hasOther && next == l.here.W:
	case l.asked != nil && !l.machine.Point: // as in Nesterov's method, the cost here is only for display
		l.here, l.counted = l.s.Peek(next), false
	default:
		l.s.Move(&l.here, next)
		l.counted = true
	}
	l.hasOther, l.asked = false, nil
}

// At implements formula.Run.
func (l *loop) At(p r2.Vec) (float64, r2.Vec) {
	switch l.asked = &l.other; {
	case p == l.here.W:
		if l.asked = &l.here; !l.counted {
			l.s.Spend(1)
			l.counted = true
		}
	case !l.hasOther || p != l.other.W:
		l.s.Move(&l.other, p)
		l.hasOther = true
	}
	return l.asked.Cost, l.asked.Grad
}

// Hessian implements formula.Run.
func (l *loop) Hessian(p r2.Vec) (xx, xy, yy float64) {
	h := l.s.Now.Hessian(p)
	return h.XX, h.XY, h.YY
}

// Search implements formula.Run. It gives 0 if d does not lead downhill.
func (l *loop) Search(d r2.Vec) float64 {
	if l.ray == nil {
		l.ray = linesearch.NewRay(l.s)
	}
	if l.searched && l.result == linesearch.Unbounded {
		return 0
	}
	if l.searched, l.result = true, linesearch.Failed; l.ray.Reset(l.asked, d) {
		l.result = l.ray.Search(linesearch.Exact)
	}
	if l.result != linesearch.Moved {
		return 0
	}
	l.other, l.hasOther = l.ray.To.Point, true
	return l.ray.Alpha(&l.ray.To)
}

// Rand implements formula.Run. It is the stream of the setting "noise", so that a rule can race a
// built-in method on the same noise.
func (l *loop) Rand() *rand.Rand {
	if l.random == nil {
		l.random = l.s.Stream("noise")
	}
	return l.random
}

// report records the step's readings, and shows the step if it is watched.
func (t *Typed) report(l *loop, costBefore float64) {
	s := l.s
	for _, reading := range t.Readings {
		s.Record(reading, l.machine.Reading(strings.TrimPrefix(reading.Key, readingPrefix)))
	}
	if !s.Watched() {
		return
	}
	if l.searched && l.result == linesearch.Moved {
		l.ray.Show("α", draw.Probe, linesearch.NoConditions)
	}
	s.Explain(costChange(costBefore, l.here))
	for _, line := range l.machine.Show() {
		equation := draw.Equation{Rule: line.TeX, Worked: line.Worked}
		for _, number := range line.Numbers {
			equation.Numbers = append(equation.Numbers, number)
		}
		if s.OnCurve() {
			equation = firstElements(equation)
		}
		s.Explain(msg.Text{}, equation)
		for _, move := range line.Moves {
			if move.From != move.To && plane.Finite(move.From) && plane.Finite(move.To) {
				s.Draw(draw.Moves, arrow(move))
			}
		}
	}
}

func arrow(move formula.Move) draw.Mark {
	mark := draw.New(draw.Arrows, draw.Step, move.From, move.To).For(move.ID)
	switch {
	case move.OfGradient && !move.OfMemory:
		mark.Role = draw.Gradient
	case move.OfMemory && !move.OfGradient && move.Partial:
		mark.Role = draw.Memory
	}
	if move.Label != "" {
		mark.Label = msg.Raw(move.Label)
	}
	return mark
}

func costChange(before float64, after engine.Point) msg.Text {
	switch {
	case !plane.Finite(after.W):
		return msg.T("The rule gave w no finite value. Look for the first line that has none, such as 0/0.")
	case after.Cost < before:
		return msg.T("The step lowered the cost from {before} to {after}.", "before", before, "after", after.Cost)
	case after.Cost > before:
		return msg.T("The cost rose from {before} to {after}.", "before", before, "after", after.Cost)
	case after.Cost == before:
		return msg.T("The step left the cost at {cost}.", "cost", before)
	}
	return msg.T("The step landed where the cost has no value.")
}
