package msg_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
)

func pair(a, b any) string {
	return msg.Text{English: "{a} | {b}", Args: []any{"a", a, "b", b}}.Error()
}

func TestNumbersAndPlacesKeepTheDigitsThatMatter(t *testing.T) {
	fine := r2.Vec{X: 5e-7, Y: 5e-7}
	for _, c := range []struct {
		a, b any
		want string
	}{
		{0.18181818, -3.2e-9, "0.1818 | −3.2×10⁻⁹"},
		{0.2, 0.19999, "0.2 | 0.19999"},
		{0.2000001, 0.2, "0.2000001 | 0.2"},
		{0.1 + 1e-16, 0.1, "0.1 | 0.1"},
		{1e9 + 3, 1e9 + 4, "1000000003 | 1000000004"},
		{math.NaN(), math.Inf(-1), "— | −∞"},
		{r2.Vec{X: 2024.5, Y: 12345.6}, r2.Vec{X: math.Pi, Y: 404.2319}, "(2024.5, 12345.6) | (3.142, 404.2)"},
		{r2.Vec{X: 1e9 + 4, Y: 1.23456e30}, r2.Vec{X: math.Inf(1)}, "(1000000004, 1.235×10³⁰) | (∞, 0)"},
		{r2.Vec{X: 1.00001, Y: 2}, r2.Vec{X: 0.99999, Y: 2}, "(1, 2) | (0.99999, 2)"},
		{msg.Place{W: r2.Vec{X: 1.00023456, Y: 0}, Within: fine}, 3, "(1.000235, 0) | 3"},
	} {
		if got := pair(c.a, c.b); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestDifferentNumbersInOneSentenceNeverLookAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a := random.NormFloat64() * math.Pow(10, 40*random.Float64()-20)
		b := a * (1 + math.Pow(10, -11*random.Float64()))
		for _, text := range []string{pair(a, b), pair(r2.Vec{X: 1, Y: a}, r2.Vec{X: 1, Y: b})} {
			if first, second, _ := strings.Cut(text, " | "); first == second {
				t.Fatalf("%v and %v are written %s", a, b, text)
			}
		}
	}
}
