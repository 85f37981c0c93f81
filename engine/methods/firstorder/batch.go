package firstorder

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
	"zigzag/surfaces/samples"
)

// BatchParams are the settings "batch" and "order" of a method that uses all the rows unless they are set.
var BatchParams = []*param.Param{{
	Key: "batch", Label: msg.T("batch size"), Help: msg.T("How many samples each step averages; 0 takes them all."),
	Allowed: param.Between(0, samples.MaxRows), Slider: param.Span{Max: 64}, Integer: true, Optional: true, NeedsSamples: true,
}, {
	Key: Order.Key, Label: Order.Label, Help: Order.Help, Choices: Order.Choices,
	When: param.Condition{Key: "batch"}, Optional: true, NeedsSamples: true,
}}

// SharedStream names the random stream of the rows that racing methods have in common.
const SharedStream = "sgd"

// RowWork is the price of one row of a batch, in about nanoseconds.
const RowWork = 25

// Batch is the training rows of the present step. The zero Batch stands for the whole cost.
type Batch struct {
	Rows []int
	// Lasso is added to the rows' mean.
	Lasso   objective.Lasso
	nextRow func() int
}

// NewBatch readies batches of so many rows, in the order that the run has chosen.
func NewBatch(s *engine.Search, size int, stream string) Batch {
	return Batch{make([]int, size), s.Surface.Lasso, RowOrder(s, s.Stream(stream))}
}

// Next takes the rows of the next step.
func (b *Batch) Next() {
	for i := range b.Rows {
		b.Rows[i] = b.nextRow()
	}
}

// At returns the rows' mean cost and gradient at w, and counts one evaluation.
func (b *Batch) At(s *engine.Search, w r2.Vec) (float64, r2.Vec) {
	s.Spend(1)
	var total float64
	var sum r2.Vec
	for _, row := range b.Rows {
		cost, grad := s.Now.Samples.One(row, w)
		total, sum = total+cost, r2.Add(sum, grad)
	}
	share := 1 / float64(len(b.Rows))
	return b.Lasso.Penalty(w) + share*total, plane.Along(b.Lasso.Slope(w), share, sum)
}

// DescribeBatch says which rows a step has used.
func DescribeBatch(rows []int) msg.Text {
	if len(rows) == 1 {
		return msg.T("The step follows the gradient of training row {row} alone.", "row", rows[0])
	}
	return msg.T("The step follows the mean gradient of {n} training rows, the first of which is row {row}.", "n", len(rows), "row", rows[0])
}
