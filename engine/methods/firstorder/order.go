package firstorder

import (
	"math/rand/v2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Order is the setting that says in which order the training rows are used.
var Order = &param.Param{
	Key: "order", Label: msg.T("order of samples"), Help: msg.T("Rows come in turn, shuffled afresh for each pass, or drawn at random with replacement."), Main: true,
	Choices: []param.Choice{
		{ID: "cycle", Label: msg.T("in turn")},
		{ID: "shuffle", Label: msg.T("shuffled")},
		{ID: "draw", Label: msg.T("at random")},
	},
}

// OrderIsRandom reports whether the chosen order depends on the seed.
func OrderIsRandom(v param.Values) bool { return v.Choice("order") != "cycle" }

// RowOrder returns a function that gives the next training row, in the chosen order.
func RowOrder(s *engine.Search, random *rand.Rand) func() int {
	n, position := len(s.Now.Samples.Train), -1
	inTurn := func() int {
		if position++; position == n {
			position = 0
		}
		return position
	}
	switch s.Choice("order") {
	case "draw":
		return func() int { return random.IntN(n) }
	case "shuffle":
		var pass []int
		return func() int {
			if inTurn() == 0 {
				pass = random.Perm(n)
			}
			return pass[position]
		}
	}
	return inTurn
}
