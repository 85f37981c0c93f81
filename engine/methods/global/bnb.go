package global

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/bound"
)

var (
	lowerBound = &engine.Reading{Key: "lower", Symbol: "L", Label: msg.T("lower bound")}
	upperBound = &engine.Reading{Key: "upper", Symbol: "U", Label: msg.T("upper bound")}
	boundsGap  = &engine.Reading{Key: "gap", Symbol: "U − L", Label: msg.T("gap")}
	boxesLayer = &draw.Layer{ID: "boxes", Label: msg.T("Boxes")}
)

// BranchAndBound proves where the minimum is, by interval arithmetic.
var BranchAndBound = &engine.Method{
	ID:    "bnb",
	Name:  msg.T("Branch and bound"),
	About: msg.T("Halves the box with the lowest bound, and prunes each box whose bound is above the best cost found. Its answer is a proof."),
	Rule:  `L = \min_B \underline{C}(B) \le C^* \le U`,
	Symbols: []engine.Symbol{
		symbol.Of(`\underline{C}(B)`, msg.T("a lower bound of the cost in the box B")),
		symbol.Of(`C^*`, msg.T("the least cost in the domain")),
		symbol.Of(`L,\ U`, msg.T("the lowest bound of any box, and the lowest cost found")),
	},
	Origin: "A. H. Land and A. G. Doig (1960), An automatic method of solving discrete programming problems; R. E. Moore (1966), Interval Analysis",
	Kind:   engine.Global, IgnoresStart: true, Constrained: true, Trail: engine.NoTrail,
	Search: branchAndBound,
	Params: []*param.Param{{
		Key: "gap", Symbol: "ε", Label: msg.T("gap"), Help: msg.T("It stops when the two bounds on the least cost are this close."),
		Default: 1e-3, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-9, Max: 10, Log: true}, Main: true,
	}},
	AutoDefaults: func(p *engine.Problem, v param.Values) { v.Suggest("gap", defaultGap(p)) },
	Hints: func(p *engine.Problem, _ param.Values) []engine.Hint {
		gap := defaultGap(p)
		return []engine.Hint{{Key: "gap", Span: units.LogSpan(gap/1e6, gap*1e4)}}
	},
	Steps:    func(*engine.Problem, param.Values) int { return 10_000 },
	Work:     func(param.Values) float64 { return 30 }, // an enclosure costs as much as many values
	Readings: []*engine.Reading{lowerBound, upperBound, boundsGap},
	Charts: []engine.Chart{
		{ID: "gap", Title: msg.T("Gap between the bounds"), Log: true, Lines: []engine.Line{{Reading: boundsGap}}},
		{ID: "bounds", Title: msg.T("Bounds on the least cost"), Lines: []engine.Line{{Reading: upperBound}, {Reading: lowerBound}}},
	},
	Layers: []*draw.Layer{boxesLayer, draw.Moves},
}

// defaultGap is 0.001, or less on a cost that varies little, or more where rounding is larger than that.
func defaultGap(p *engine.Problem) float64 {
	lowest, rise := units.CostRange(p)
	// The samples may all miss a narrow well, which the enclosure cannot.
	if value, _, _ := p.Surface.Enclose(p.Surface.Domain); engine.Finite(value.Lo) {
		rise = max(rise, (lowest-value.Lo)/10)
	}
	gap := 1e-3
	if rise < 0.1 {
		gap = 1e-4 * rise
	}
	return units.PowerOfTen(max(gap, 1e-12*math.Abs(lowest)))
}

func branchAndBound(s *engine.Search) {
	boxes := bound.Queue{tighten(s, bound.Whole(s.Surface.Domain))}
	if s.Watched() {
		s.Explain(msg.T("The whole domain is the first box. Interval arithmetic bounds its cost from below, and any point in it bounds the least cost from above."))
	}
	for report(s, boxes) {
		parent := boxes.Pop()
		left, right, ok := parent.Halve()
		if !ok {
			s.Stall(msg.T("The box at {w} is too small to halve, and the gap is still open. The cost may have a pole there; otherwise ask for a wider gap.",
				"w", parent.Center()))
			return
		}
		left, right = tighten(s, left), tighten(s, right)
		boxes.Push(left)
		boxes.Push(right)
		if s.Watched() {
			showSplit(s, left, right)
		}
	}
}

// report makes a step of the best point so far, and says whether the gap is still open.
func report(s *engine.Search, boxes bound.Queue) bool {
	best := s.SeenFeasible()
	if !engine.Finite(best.Cost) {
		best.W = s.Surface.Domain.Center()
	}
	lower := min(boxes[0].Lower, best.Cost)
	s.Record(lowerBound, lower)
	s.Record(upperBound, best.Cost)
	s.Record(boundsGap, best.Cost-lower)
	if s.Watched() {
		showBoxes(s, boxes, best, lower)
	}
	switch {
	case s.Surface.Drift != nil:
		s.Stall(msg.T("The surface drifts, so no bound stays true from one step to the next. Set the drift to 0."))
	case best.Cost-lower <= s.Float("gap") && s.Surface.Feasible != nil:
		s.Prove(msg.T("The gap has closed: {w} costs {upper}, and no feasible point of the domain beats that by more than {gap}.",
			"w", best.W, "upper", best.Cost, "gap", best.Cost-lower))
	case best.Cost-lower <= s.Float("gap"):
		s.Prove(msg.T("The gap has closed: {w} costs {upper}, and no point of the domain beats that by more than {gap}.",
			"w", best.W, "upper", best.Cost, "gap", best.Cost-lower))
	case math.IsInf(lower, 1):
		s.Finish(msg.T("The formula has no value anywhere in the domain."))
	}
	return s.Yield(&best)
}

// tighten raises a box's bound, and tries a point in it.
func tighten(s *engine.Search, box bound.Box) bound.Box {
	s.Spend(1)
	if set := s.Surface.Feasible; set != nil && set.Excludes(box.Box) {
		box.Lower = math.Inf(1)
		return box
	}
	box, probe, hasValue := box.Tighten(s.Now)
	if set := s.Surface.Feasible; set != nil { // only a feasible point bounds the least cost from above
		probe, _ = set.Repair(probe)
	}
	if hasValue {
		s.Score(probe)
	}
	return box
}
