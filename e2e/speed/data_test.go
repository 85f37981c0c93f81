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
	peer := func(method string) timer {
		return foreignPeer(b, python, "misra", object{"x": x, "y": y, "method": method})
	}
	results := bestOf(100, solver(b, link, 20), peer("trf"), peer("lm"))
	for _, theirs := range results[1:] {
		agree(b, "SciPy", []float64{results[0].Result[0], 1e6 * results[0].Result[1]}, []float64{theirs.Result[0], 1e6 * theirs.Result[1]}, 1e-6)
	}
	t.compare("Levenberg–Marquardt on NIST’s Misra1a, a solve", 20, results[0].Time, timing{"SciPy least_squares", results[1].Time})
	t.compare("The same, with the peer’s MINPACK", 0, results[0].Time, timing{"SciPy least_squares", results[2].Time})
}

// decay is so many noisy rows of a falling curve, as a link spells them. A link holds about 1,200.
func decay(count int) string {
	rows := make([]string, count)
	for i := range rows {
		x := math.Round(5000*float64(i)/float64(count)) / 1000
		rows[i] = fmt.Sprintf("%g,%.3f", x, 3*math.Exp(-0.7*x)+0.2*math.Sin(float64(i*i)))
	}
	return strings.Join(rows, ";")
}

func dataSlider(b *testing.B, t *table) {
	server, tab := harness.Serve(b), tabWithoutDebugger(b)
	for _, model := range []string{"a+b*x", "a*exp(-b*x)"} {
		openAtRest(tab, server.URL, "model="+model+"&data="+decay(500)+"&run=gd&at=300")
		t.limit("Slider with 500 rows of data, `"+model+"`, p95", frame, slidingP95(b, tab), duration)
	}
}
