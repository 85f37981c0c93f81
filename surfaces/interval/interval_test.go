package interval

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestArithmeticHoldsTheExactResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	exact := func(x float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(x) }
	for range 2000 {
		scale := []int{4, 2000}[random.IntN(2)] // the wide one overflows and underflows
		x := math.Ldexp(random.NormFloat64(), random.IntN(scale)-scale/2)
		y := math.Ldexp(random.NormFloat64(), random.IntN(scale)-scale/2)
		a, b := Point(x), Point(y)
		for name, c := range map[string]struct {
			got  Interval
			want *big.Float
		}{
			"+": {Add(a, b), exact(0).Add(exact(x), exact(y))}, "-": {Sub(a, b), exact(0).Sub(exact(x), exact(y))},
			"*": {Mul(a, b), exact(0).Mul(exact(x), exact(y))}, "/": {Div(a, b), exact(0).Quo(exact(x), exact(y))},
			"²": {Sqr(a), exact(0).Mul(exact(x), exact(x))}, "√": {Sqrt(Abs(a)), exact(0).Sqrt(exact(math.Abs(x)))},
		} {
			if exact(c.got.Lo).Cmp(c.want) > 0 || exact(c.got.Hi).Cmp(c.want) < 0 {
				t.Fatalf("%v %s %v is not in %v", x, name, y, c.got)
			}
		}
	}
}

func TestNoValueStaysNoValue(t *testing.T) {
	none := Log(Interval{-2, -1})
	for i, got := range []Interval{
		none, Add(none, unit), Mul(none, Point(0)), Div(unit, none), Sqr(none), Sin(none), Tan(none), Exp(none),
		Max(none, unit), Pow(unit, none), Pow(Interval{-2, -1}, Point(0.5)), Asin(Interval{2, 3}),
	} {
		if !got.IsEmpty() {
			t.Errorf("case %d is %v", i, got)
		}
	}
}
