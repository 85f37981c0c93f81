package speed

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
)

// misra fits NIST's Misra1a from its first start. SciPy is given the exact derivatives, as we have them.
func misra(b *testing.B, t *table) {
	link := enginetest.Rows[struct{ Link string }](b, "fits.json")[0].Link + "&start=500,0.0001&run=lm"
	var x, y []float64
	for _, p := range enginetest.Parse(b, link).Data.Points {
		x, y = append(x, p.X), append(y, p.Y)
	}
	peer := func(method string) contender {
		return outsider(b, python, "misra", object{"x": x, "y": y, "method": method})
	}
	laps := race(100, solver(b, link, 20), peer("trf"), peer("lm"))
	for _, theirs := range laps[1:] {
		agree(b, "SciPy", []float64{laps[0].Result[0], 1e6 * laps[0].Result[1]}, []float64{theirs.Result[0], 1e6 * theirs.Result[1]}, 1e-6)
	}
	t.compare("Levenberg–Marquardt on NIST’s Misra1a, a solve", 20, laps[0].Time, timing{"SciPy least_squares", laps[1].Time})
	t.compare("The same, with the peer’s MINPACK", 0, laps[0].Time, timing{"SciPy least_squares", laps[2].Time})
}

func dataSlider(b *testing.B, t *table) {
	rows := make([]string, 500)
	for i := range rows {
		x := float64(i) / 100
		rows[i] = fmt.Sprintf("%g,%.3f", x, 3*math.Exp(-0.7*x)+0.2*math.Sin(float64(i*i)))
	}
	server, tab := harness.Serve(b), unwatched(b)
	for _, model := range []string{"a+b*x", "a*exp(-b*x)"} {
		openAtRest(tab, server.URL, "model="+model+"&data="+strings.Join(rows, ";")+"&run=gd&at=300")
		var times []float64
		for range 5 {
			for _, move := range slide(b, tab, 40) {
				times = append(times, move.Time)
			}
		}
		t.limit("Slider with 500 rows of data, `"+model+"`, p95", frame, quantile(0.95, times), duration)
	}
}
