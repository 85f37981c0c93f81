// Package methods lists every method.
package methods

import (
	"slices"

	"zigzag/engine"
	"zigzag/engine/methods/annealing"
	"zigzag/engine/methods/auxiliary"
	"zigzag/engine/methods/bracket"
	"zigzag/engine/methods/constrained"
	"zigzag/engine/methods/curvature"
	"zigzag/engine/methods/descent"
	"zigzag/engine/methods/direct"
	"zigzag/engine/methods/genetic"
	"zigzag/engine/methods/global"
	"zigzag/engine/methods/population"
	"zigzag/engine/methods/stochastic"
	"zigzag/surfaces/base/msg"
)

// Family is a group of methods, as menus show them.
type Family struct {
	Name    msg.Text
	Methods []*engine.Method
}

var (
	gradientSteps = []*engine.Method{
		descent.GD, descent.Momentum, descent.Nesterov, descent.Bold, descent.Backtrack,
		descent.Adagrad, descent.RMSProp, descent.Adam, descent.AdamW, descent.Lion,
	}
	lineSearches = []*engine.Method{
		curvature.Steepest, curvature.CG, curvature.Newton, curvature.PseudoNewton, curvature.DFP, curvature.BFGS,
		curvature.TrustRegion, direct.NelderMead, direct.Coordinate,
	}
	auxiliaries = []*engine.Method{auxiliary.MM, auxiliary.EM}
	// fromAnyStart are the constrained methods that need no feasible start and no convex set.
	fromAnyStart = []*engine.Method{constrained.SQP, constrained.AugmentedLagrangian, constrained.Projected}
)

// Families lists every method, in teaching order.
var Families = []Family{
	{msg.T("Gradient steps"), gradientSteps},
	{msg.T("Line searches and curvature"), lineSearches},
	{msg.T("Least squares"), []*engine.Method{curvature.GaussNewton, curvature.LevenbergMarquardt}},
	{msg.T("In one variable"), []*engine.Method{bracket.Golden, bracket.Bisection}},
	{msg.T("One sample at a time"), []*engine.Method{
		stochastic.SGD, stochastic.LMS, stochastic.NLMS, stochastic.RLS,
	}},
	{msg.T("Auxiliary functions"), auxiliaries},
	{msg.T("Constraints and the lasso"), []*engine.Method{
		constrained.Projected, constrained.FrankWolfe, constrained.Penalty, constrained.AugmentedLagrangian, constrained.Barrier,
		constrained.SQP, constrained.ISTA, constrained.FISTA,
	}},
	{msg.T("Annealing"), []*engine.Method{
		annealing.Anneal, annealing.Boltzmann, annealing.Gibbs,
	}},
	{msg.T("Populations"), []*engine.Method{
		genetic.GA, population.ES, population.CMAES, population.PSO, population.DE,
	}},
	{msg.T("Other global searches"), []*engine.Method{
		global.Grid, global.Random, global.Multistart(curvature.BFGS, slices.Concat(gradientSteps, lineSearches, auxiliaries, fromAnyStart)...),
		global.Tabu, global.BranchAndBound,
	}},
}

// Methods lists the methods of all families.
func Methods() []*engine.Method {
	var all []*engine.Method
	for _, family := range Families {
		all = append(all, family.Methods...)
	}
	return all
}

// Find returns the method with that id, or nil.
func Find(id string) *engine.Method {
	for _, family := range Families {
		for _, m := range family.Methods {
			if m.ID == id {
				return m
			}
		}
	}
	return nil
}
