package rule

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// declareBatches gives the rule the settings "batch" and "order", unless it has such a name of its own.
func (t *Typed) declareBatches() {
	if slices.ContainsFunc(firstorder.BatchParams, func(p *param.Param) bool { return t.Declares(p.Key) }) {
		return
	}
	t.takesBatches, t.Params = true, append(t.Params, firstorder.BatchParams...)
	t.Check = func(v param.Values) error {
		if t.batch(v) > 0 && t.code.Searches > 0 {
			return msg.T("search(d) needs the whole cost, so a rule with it takes no batches. Set the batch size to 0.")
		}
		return nil
	}
}

// batch is the number of rows that a step uses; 0 is all.
func (t *Typed) batch(v param.Values) int {
	if !t.takesBatches {
		return 0
	}
	return int(v.Or("batch", 0))
}

// batchLoop is a run in which g, C, grad and f are those of each step's rows. The Hessian stays
// that of the whole cost.
type batchLoop struct {
	*loop
	batch firstorder.Batch
	// last is the point that this step last asked about, if known.
	last  engine.Point
	known bool
}

// At implements formula.Run.
func (b *batchLoop) At(p r2.Vec) (float64, r2.Vec) {
	if !b.known || p != b.last.W {
		b.last.W, b.known = p, true
		b.last.Cost, b.last.Grad = b.batch.At(b.s, p)
	}
	return b.last.Cost, b.last.Grad
}

func (t *Typed) searchInBatches(l *loop, size int) {
	s := l.s
	b := &batchLoop{loop: l, batch: firstorder.NewBatch(s, size, firstorder.SharedStream)}
	l.machine.Start(t.code, l.settings, b)
	for l.here = s.Peek(s.Start); s.Yield(&l.here); {
		from, given := l.here, l.here
		b.batch.Next()
		if b.known = false; t.code.Point {
			given.Cost, given.Grad = b.At(from.W)
		}
		l.here = s.Peek(l.machine.Step(given.W, given.Cost, given.Grad))
		if s.Watched() {
			s.Use(b.batch.Rows...)
			s.Explain(firstorder.DescribeBatch(b.batch.Rows))
		}
		if s.Recording() || s.Observed() {
			t.report(l, from.Cost)
		}
	}
}
