// Package constrained holds the methods that handle constraints, and the proximal methods for the lasso.
package constrained

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/feasible"
)

var (
	constraintSymbol = symbol.Of(`c_i`, msg.T("constraint i, written as c ≤ 0 or c = 0"))
	multiplierSymbol = symbol.Of(`\lambda_i`, msg.T("the multiplier of constraint i"))
	setSymbol        = symbol.Of(`S`, msg.T("the feasible set"))

	violation      = &engine.Reading{Key: "violation", Label: msg.T("largest violation")}
	violationChart = engine.Chart{ID: "violation", Title: msg.T("Largest violation"), Log: true, Lines: []engine.Line{{Reading: violation}}}

	multipliers, multiplierChart = declareMultipliers()
)

func declareMultipliers() ([]*engine.Reading, engine.Chart) {
	readings := make([]*engine.Reading, feasible.MaxConstraints)
	chart := engine.Chart{ID: "multipliers", Title: msg.T("Estimates of the multipliers")}
	for i := range readings {
		name := "λ" + feasible.Subscript(i)
		readings[i] = &engine.Reading{
			Key: "lambda" + strconv.Itoa(i+1), Symbol: name, Label: msg.Raw(name),
			On: func(s *surfaces.Surface) bool { return s.Feasible != nil && i < len(s.Feasible.Constraints) },
		}
		chart.Lines = append(chart.Lines, engine.Line{Reading: readings[i]})
	}
	return readings, chart
}

// recordEstimates notes the multipliers of the pieces, and the violation at w.
func recordEstimates(s *engine.Search, w r2.Vec, estimates *feasible.PerPiece) {
	if set := s.Surface.FeasibleSet(); s.Recording() {
		s.Record(violation, set.Violation(w))
		for i, lambda := range set.ByConstraint(estimates) {
			s.Record(multipliers[i], lambda)
		}
	}
}

// yield reports a step. If it is watched and is a solution, it also shows the KKT conditions there.
func yield(s *engine.Search, p *engine.Point) bool {
	if set := s.Surface.Feasible; s.Watched() && s.K > 0 && set != nil {
		if kkt, ok := set.KKT(s.Now.Cost, p.W, 1e-5); ok && len(kkt.Forces) > 0 {
			showKKT(s, kkt)
		}
	}
	return s.Yield(p)
}

func showKKT(s *engine.Search, kkt feasible.KKT) {
	// The surface's own picture stands at its lowest minimum, with the labels.
	minima := s.Now.FeasibleMinima()
	elsewhere := len(minima) == 0 || units.Apart(s.Problem, minima[0].W, kkt.W) > 1e-3
	s.DrawGraph(draw.KKTLayer, draw.KKT(kkt, s.Now, elsewhere)...)
	rule, worked, numbers := ``, `@ = `, []any{r2.Scale(-1, kkt.Grad)}
	for k, force := range kkt.Forces {
		if k > 0 {
			rule, worked = rule+` + `, worked+` + `
		}
		i := strconv.Itoa(force.Of + 1)
		rule, worked = rule+`\lambda_`+i+` \nabla c_`+i, worked+`@ @`
		numbers = append(numbers, force.Multiplier, force.Normal)
	}
	s.Explain(msg.T("Here −g is a sum of the active constraints’ normals, with the multipliers as weights: the KKT conditions hold."),
		draw.Eq(`\term{downhill}{-g} = \term{normals}{`+rule+`}`, worked, numbers...))
}

// estimatesEquation lists the multipliers of the constraints, if there are any.
func estimatesEquation(set *feasible.Set, rule string, estimates *feasible.PerPiece) []draw.Equation {
	equation := draw.Eq(rule, `\lambda = (`)
	for i := range set.Constraints {
		if i > 0 {
			equation.Worked += `,\ `
		}
		equation.Worked, equation.Numbers = equation.Worked+`@`, append(equation.Numbers, set.ByConstraint(estimates)[i])
	}
	if equation.Worked += `)`; len(equation.Numbers) == 0 {
		return nil
	}
	return []draw.Equation{equation}
}

// remarkIfFree tells the user of a constrained method that the problem has no constraints.
func remarkIfFree(s *engine.Search) msg.Text {
	if s.Surface.Feasible == nil {
		return msg.T("There are no constraints yet.")
	}
	return msg.Text{}
}

func noFeasiblePoint() msg.Text { return msg.T("It found no feasible point to move to.") }

// countedCost counts each gradient of the surface as an evaluation of the run.
type countedCost struct {
	surfaces.Cost
	search *engine.Search
}

func (c *countedCost) Gradient(w r2.Vec) (float64, r2.Vec) {
	p := c.search.At(w)
	return p.Cost, p.Grad
}

func (c *countedCost) Hessian(w r2.Vec) surfaces.Sym { return c.search.Now.Hessian(w) }

// counted returns the run's cost in the coordinates in which its domain is about square.
func counted(s *engine.Search) surfaces.Cost {
	_, stretch := s.Surface.FeasibleSet().Even()
	return stretch.Cost(&countedCost{s.Now.Cost, s})
}

// overhead is the work of a step that evaluates the constraints so many times.
func overhead(times float64) func(param.Values) float64 {
	return func(param.Values) float64 { return 300 * times }
}
