package speed

import (
	"math"
	"math/rand/v2"
	"net/url"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
)

// Zigzag gets the value alone and derives the rest. The peers are given the derivatives, simplified.
var typed = []struct {
	name  string
	parts [3]string
}{
	{"Rosenbrock", [3]string{"(1-x)^2+100*(y-x^2)^2", "-2*(1-x)-400*x*(y-x^2)", "200*(y-x^2)"}},
	{"Ackley", [3]string{
		"20+e-20*exp(-0.2*sqrt(0.5*(x^2+y^2)))-exp(0.5*(cos(2*pi*x)+cos(2*pi*y)))",
		"2*x*exp(-0.2*sqrt(0.5*(x^2+y^2)))/sqrt(0.5*(x^2+y^2))+pi*sin(2*pi*x)*exp(0.5*(cos(2*pi*x)+cos(2*pi*y)))",
		"2*y*exp(-0.2*sqrt(0.5*(x^2+y^2)))/sqrt(0.5*(x^2+y^2))+pi*sin(2*pi*y)*exp(0.5*(cos(2*pi*x)+cos(2*pi*y)))",
	}},
}

func formulas(b *testing.B, t *table) {
	random := rand.New(rand.NewPCG(1, 2))
	points := make([]r2.Vec, 300)
	for i := range points {
		points[i] = r2.Vec{X: 4*random.Float64() - 2, Y: 4*random.Float64() - 2}
	}
	for _, f := range typed {
		surface := enginetest.Parse(b, "f="+url.PathEscape(f.parts[0])).Surface
		results := bestOf(300,
			atPoints(points, surface.Gradient),
			foreignPeer(b, node, "formula", object{"parts": f.parts, "points": points}),
			atPoints(points, exprGradient(b, f.parts)))
		agree(b, "mathjs", results[0].Result, results[1].Result, 1e-11)
		agree(b, "expr", results[0].Result, results[2].Result, 1e-11)
		t.compare("Typed formula, value and gradient, "+f.name, 15, results[0].Time, timing{"mathjs", results[1].Time}, timing{"expr", results[2].Time})
	}
}

func atPoints(points []r2.Vec, gradient func(r2.Vec) (float64, r2.Vec)) timer {
	return func() measurement {
		result := make([]float64, 0, 3*len(points))
		time := meanTime(1, func() {
			for _, w := range points {
				value, g := gradient(w)
				result = append(result, value, g.X, g.Y)
			}
		})
		return measurement{time / float64(len(points)), result}
	}
}

// exprGradient uses expr in the quickest way that it documents: a typed scope, plain functions and one machine.
func exprGradient(b *testing.B, parts [3]string) func(r2.Vec) (float64, r2.Vec) {
	scope := &struct {
		X  float64 `expr:"x"`
		Y  float64 `expr:"y"`
		E  float64 `expr:"e"`
		Pi float64 `expr:"pi"`
	}{E: math.E, Pi: math.Pi}
	options := []expr.Option{expr.Env(scope), expr.AsFloat64()}
	for name, f := range map[string]func(float64) float64{"exp": math.Exp, "sqrt": math.Sqrt, "sin": math.Sin, "cos": math.Cos} {
		options = append(options, expr.Function(name, func(args ...any) (any, error) { return f(args[0].(float64)), nil }, f))
	}
	var programs [3]*vm.Program
	for i, part := range parts {
		var err error
		programs[i], err = expr.Compile(part, options...)
		check(b, err)
	}
	var machine vm.VM
	run := func(part int) float64 {
		value, err := machine.Run(programs[part], scope)
		if err != nil {
			b.Fatal(err)
		}
		return value.(float64)
	}
	return func(w r2.Vec) (float64, r2.Vec) {
		scope.X, scope.Y = w.X, w.Y
		return run(0), r2.Vec{X: run(1), Y: run(2)}
	}
}
