package global

import (
	"slices"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var (
	startNumber = &engine.Reading{Key: "start", Label: msg.T("number of the start")}
	pathsLayer  = &draw.Layer{ID: "restarts", Label: msg.T("Paths of the starts")}
)

// Multistart runs one of the local methods from random starts. Its steps are theirs, in turn.
func Multistart(defaultMethod *engine.Method, methods ...*engine.Method) *engine.Method {
	local := &param.Param{Key: "local", Label: msg.T("local method"), Help: msg.T("The method that is run from each start."), Main: true}
	byID := map[string]*engine.Method{}
	for _, m := range methods {
		if m == defaultMethod {
			local.Default = float64(len(local.Choices))
		}
		byID[m.ID], local.Choices = m, append(local.Choices, param.Choice{ID: m.ID, Label: m.Name})
	}
	return &engine.Method{
		ID:    "multistart",
		Name:  msg.T("Multistart"),
		About: msg.T("Runs a local method from many random starts and keeps the best. A minimum is found about as often as its basin is wide."),
		Rule:  `w^* = \arg\min_i C(w^{(i)})`,
		Symbols: []engine.Symbol{
			symbol.C,
			symbol.Of(`w^{(i)}`, msg.T("where the run from start i ends")),
			symbol.Of(`w^*`, msg.T("the best of those points")),
		},
		Kind: engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.NoTrail,
		Search: multistart,
		Inner:  func(id string) *engine.Method { return byID[id] },
		Params: []*param.Param{local, {
			Key: "starts", Label: msg.T("starts"), Help: msg.T("The number of random starts."),
			Default: 20, Allowed: param.Between(1, 1000), Slider: param.Span{Min: 1, Max: 100}, Integer: true, Main: true,
		}, {
			Key: "each", Label: msg.T("steps per start"), Help: msg.T("The most steps that the local method takes from each start."),
			Default: 100, Allowed: param.Between(1, engine.MaxSteps), Slider: param.Span{Min: 1, Max: 500}, Integer: true,
		}},
		Steps:    func(_ *engine.Problem, v param.Values) int { return v.Int("starts") * (v.Int("each") + 1) },
		Readings: []*engine.Reading{startNumber, bestSoFar},
		Charts:   []engine.Chart{bestChart},
		Layers:   []*draw.Layer{pathsLayer, draw.Moves},
	}
}

func multistart(s *engine.Search) {
	var path []engine.Step
	var finished finishedPaths
	for start := 1; start <= s.Int("starts"); start++ {
		u := s.Uniform()
		path = s.RunInner(s.Across(u.X, u.Y), s.Int("each"), path[:0])
		path, left := keepInside(s, path)
		spent := 0
		for k, step := range path {
			s.Spend(step.Evals - spent)
			spent = step.Evals
			s.Record(startNumber, float64(start))
			if k == len(path)-1 && s.Observed() {
				finished.add(s, path, left)
			}
			if s.Watched() {
				finished.show(s, path[:k+1], k == len(path)-1)
				explainRestart(s, start, path, k, left)
			}
			if s.Surface.Feasible != nil { // the inner run knows costs, and not scores
				step.Cost = s.Now.Value(step.W)
			}
			if !yield(s, engine.Point{W: step.W, Cost: engine.Worst(step.Cost)}) {
				return
			}
		}
	}
	s.Finish(msg.T("Every start has been followed to its end."))
}

// keepInside ends a path that leaves the domain at the nearest point of the edge.
func keepInside(s *engine.Search, path []engine.Step) (inside []engine.Step, left bool) {
	k := slices.IndexFunc(path, func(step engine.Step) bool { return !s.Contains(step.W) })
	if k < 0 {
		return path, false
	}
	w := s.Nearest(path[k].W)
	if !s.Contains(w) { // not a number
		w = path[k-1].W
	}
	path[k] = engine.Step{Point: engine.Point{W: w, Cost: s.Now.Value(w)}, Evals: path[k].Evals + 1}
	return path[:k+1], true
}

func explainRestart(s *engine.Search, start int, path []engine.Step, k int, left bool) {
	p, name := path[k], s.Inner.Method.Name
	var sentence msg.Text
	switch {
	case k == 0:
		sentence = msg.T("Start {i} is drawn at random from the domain.", "i", start)
	case k < len(path)-1:
		sentence = msg.T("{method}: step {k} from start {i}.", "method", name, "k", k, "i", start)
	case left:
		sentence = msg.T("The path from start {i} left the domain, so it ends at the edge.", "i", start)
	default:
		sentence = msg.T("The path from start {i} ends here, at its step {k}.", "i", start, "k", k)
	}
	move := draw.Eq(`w \sim U(w_{\min},\ w_{\max})`, `w = @`, p.W)
	if k > 0 {
		move = draw.Eq(s.Inner.Method.Rule, `@ \to @`, path[k-1].W, p.W)
	}
	bestCost := s.Seen().Cost
	s.Explain(sentence, move,
		draw.Eq(`\term{best}{C^*} \leftarrow \min(C^*,\ C(w))`, `\min(@,\ @) = @`, bestCost, p.Cost, min(bestCost, engine.Worst(p.Cost))))
}
