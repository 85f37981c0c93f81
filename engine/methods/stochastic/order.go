package stochastic

import (
	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var orderParam = &param.Param{
	Key: "order", Label: msg.T("order of samples"), Help: msg.T("Rows come in turn, shuffled afresh for each pass, or drawn at random with replacement."), Main: true,
	Choices: []param.Choice{
		{ID: "cycle", Label: msg.T("in turn")},
		{ID: "shuffle", Label: msg.T("shuffled")},
		{ID: "draw", Label: msg.T("at random")},
	},
}

func orderIsRandom(v param.Values) bool { return v.Choice("order") != "cycle" }

// dealer returns a function that gives the next training row, in the chosen order.
func dealer(s *engine.Search) func() int {
	n, dealt := len(s.Now.Samples.Train), -1
	inTurn := func() int {
		if dealt++; dealt == n {
			dealt = 0
		}
		return dealt
	}
	switch s.Choice("order") {
	case "draw":
		return func() int { return s.Rand().IntN(n) }
	case "shuffle":
		var pass []int
		return func() int {
			if inTurn() == 0 {
				pass = s.Rand().Perm(n)
			}
			return pass[dealt]
		}
	}
	return inTurn
}
