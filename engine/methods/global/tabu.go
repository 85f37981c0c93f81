package global

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var (
	aspired   = &engine.Reading{Key: "aspired", Label: msg.T("tabu overridden")}
	tabuLayer = &draw.Layer{ID: "tabu", Label: msg.T("Tabu list")}
)

// Tabu is Glover's tabu search on a lattice. What is tabu is a value of a coordinate, not a point:
// so a tabu neighbour can be one never seen, and aspiration has something to do.
var Tabu = &engine.Method{
	ID:    "tabu",
	Name:  msg.T("Tabu search"),
	About: msg.T("Moves to the best of eight neighbours on a lattice, even uphill. A row or column that it has just left is tabu for a while, unless going back beats the best so far."),
	Rule:  `w \leftarrow \arg\min_{v \in N(w) \setminus T} C(v)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.C,
		symbol.Of(`N(w)`, msg.T("the eight neighbours of w")),
		symbol.Of(`T`, msg.T("the points that are tabu")),
	},
	Origin: "F. Glover (1986), Future paths for integer programming and links to artificial intelligence",
	Kind:   engine.Global, Variables: 2,
	Search: tabuSearch,
	Params: []*param.Param{{
		Key: "step", Symbol: "h", Label: msg.T("lattice step"), Help: msg.T("The distance between neighbours along an axis."),
		Default: 0.4, Auto: true, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 5, Log: true}, Main: true,
	}, {
		Key: "tenure", Label: msg.T("tenure"), Help: msg.T("For how many steps a row or column stays tabu after it is left; 0 forbids nothing."),
		Default: 7, Allowed: param.Between(0, engine.MaxSteps), Slider: param.Span{Max: 30}, Integer: true, Main: true,
	}, units.Aspect},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		units.SuggestAspect(p, v, "step")
		v.Suggest("step", units.MeanSide(p, v)/25)
	},
	Hints:    units.LengthHints("step"),
	Steps:    func(*engine.Problem, param.Values) int { return 100 },
	Work:     func(param.Values) float64 { return 12 },
	Trail:    engine.Walk,
	Readings: []*engine.Reading{bestSoFar, aspired},
	Charts:   []engine.Chart{bestChart},
	Layers:   []*draw.Layer{tabuLayer, draw.Probes, draw.Moves},
}

// index is a point on the lattice, in steps from the start along x and y.
type index [2]int

// line is a column (axis 0) or a row (axis 1) of the lattice.
type line struct{ axis, at int }

type neighbour struct {
	engine.Point
	index index
	// wait is the number of steps for which it is still tabu.
	wait int
}

type tabuRun struct {
	*engine.Search
	origin r2.Vec
	step   r2.Vec
	tenure int
	// freeAt is the first step at which a line may be entered again.
	freeAt map[line]int
}

func (t *tabuRun) place(at index) r2.Vec {
	return r2.Add(t.origin, plane.Times(t.step, r2.Vec{X: float64(at[0]), Y: float64(at[1])}))
}

func tabuSearch(s *engine.Search) {
	here := neighbour{Point: s.StartInside()}
	t := tabuRun{s, here.W, r2.Scale(s.Float("step"), units.Axes(s.Values)), s.Int("tenure"), map[line]int{}}
	var neighbours []neighbour
	for yield(s, here.Point) {
		bestCost := s.Seen().Cost
		if neighbours = t.neighbours(here.index, neighbours[:0]); len(neighbours) == 0 {
			s.Stall(msg.T("No neighbour lies inside the domain. Try a smaller lattice step."))
			return
		}
		next := choose(neighbours, bestCost)
		s.Record(aspired, float64(min(next.wait, 1)))
		if s.Watched() {
			t.show(here, next, neighbours, bestCost)
		}
		for axis, at := range here.index {
			if next.index[axis] != at {
				t.freeAt[line{axis, at}] = s.K + 1 + t.tenure
			}
		}
		here = next
	}
}

func (t *tabuRun) neighbours(from index, neighbours []neighbour) []neighbour {
	for _, move := range [...]index{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		n := neighbour{index: index{from[0] + move[0], from[1] + move[1]}}
		if n.W = t.place(n.index); !t.Contains(n.W) {
			continue
		}
		n.Cost = t.Score(n.W)
		for axis, at := range n.index {
			if move[axis] != 0 {
				n.wait = max(n.wait, t.freeAt[line{axis, at}]-t.K)
			}
		}
		neighbours = append(neighbours, n)
	}
	return neighbours
}

// choose takes the best neighbour that is free or lower than the best so far; failing that, the one that
// will be free soonest.
func choose(neighbours []neighbour, bestCost float64) neighbour {
	barred := func(n neighbour) int {
		switch {
		case math.IsInf(n.Cost, 1):
			return 2*engine.MaxSteps + n.wait
		case n.Cost < bestCost:
			return 0
		}
		return n.wait
	}
	best := neighbours[0]
	for _, n := range neighbours[1:] {
		if barred(n) < barred(best) || barred(n) == barred(best) && n.Cost < best.Cost {
			best = n
		}
	}
	return best
}

func (t *tabuRun) show(from, to neighbour, neighbours []neighbour, bestCost float64) {
	t.showList(from.index)
	free := draw.New(draw.Points, draw.Probe).Named(msg.T("neighbours"))
	barred := draw.New(draw.Points, draw.Rejected).Named(msg.T("tabu neighbours")).For("tabu")
	for _, n := range neighbours {
		if n.wait > 0 {
			barred.At = append(barred.At, n.W)
		} else {
			free.At = append(free.At, n.W)
		}
	}
	t.Draw(draw.Probes, free, barred)

	move := draw.New(draw.Arrows, draw.Step, from.W, to.W).For("move")
	sentence := msg.T("It moved to the best neighbour that is not tabu.")
	switch {
	case to.wait > 0 && to.Cost < bestCost:
		move = move.Labelled(msg.T("aspiration"))
		sentence = msg.T("This neighbour is tabu, but it beats the best so far, so it is taken: that is aspiration.")
	case to.wait > 0:
		sentence = msg.T("No free neighbour could be taken, so it took the one whose tabu ends soonest.")
	case to.Cost > from.Cost:
		move.Role = draw.Uphill
		sentence = msg.T("Every neighbour that is not tabu lies uphill. It took the lowest of them, which is how it climbs out of a minimum.")
	}
	t.Draw(draw.Moves, move)
	t.Explain(sentence,
		draw.Eq(`\term{move}{w'} = \arg\min_{v \in N(w) \setminus \term{tabu}{T}} C(v)`, `@ \to @`, from.W, to.W),
		draw.Eq(`\Delta C = C(w') - C(w)`, `@ - @ = @`, to.Cost, from.Cost, to.Cost-from.Cost),
		draw.Eq(`\term{best}{C^*} \leftarrow \min(C^*,\ C(w'))`, `\min(@,\ @) = @`, bestCost, to.Cost, min(bestCost, to.Cost)))
}

// showList draws the tabu rows and columns near the present point, fading as their time runs out.
func (t *tabuRun) showList(from index) {
	const reach = 60 // lattice steps
	list := draw.New(draw.Segments, draw.Rejected).Named(msg.T("tabu rows and columns")).For("tabu")
	box := t.Surface.Domain
	for axis, centre := range from {
		for at := centre - reach; at <= centre+reach; at++ {
			wait := t.freeAt[line{axis, at}] - t.K
			if wait <= 0 || at == centre {
				continue
			}
			w := t.place(index{at, at})
			ends := [2][]r2.Vec{{{X: w.X, Y: box.Min.Y}, {X: w.X, Y: box.Max.Y}}, {{X: box.Min.X, Y: w.Y}, {X: box.Max.X, Y: w.Y}}}
			list.At = append(list.At, ends[axis]...)
			list.Opacity = append(list.Opacity, 0.7*float64(wait)/float64(t.tenure))
		}
	}
	t.Draw(tabuLayer, list)
}
