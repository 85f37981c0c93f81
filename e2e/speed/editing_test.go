package speed

import (
	"math"
	"net/url"
	"testing"

	"gonum.org/v1/gonum/stat"

	"zigzag/e2e/harness"
)

// instant is the longest wait for a key's answer that still feels like none, in nanoseconds.
const instant = 100e6

// The texts end in a number, to which digits are typed.
var (
	typedFormula = "f=" + url.PathEscape("sin(3x)cos(2y)+0.1(x^2+y^2)+tanh(x*y)+x*0.1")
	typedRule    = "def=mine:" + url.PathEscape("m=0.9*m+0.1*g;v=0.99*v+0.01*g^2;w-=m/(sqrt(v)+1e-8)*0.02")
)

// typeDigits times keys in a box, each until its picture is whole.
func typeDigits(b *testing.B, tab *harness.Tab, box string, keys int) []float64 {
	return call[[]float64](b, tab, "page/keys.js", object{"box": box, "keys": keys})
}

// scrubBack times the frames of a drag of the playhead, from the end to the start.
func scrubBack(b *testing.B, tab *harness.Tab) []float64 {
	return call[[]float64](b, tab, "page/scrub.js", 90)
}

func keystrokes(b *testing.B, t *table) {
	server, tab := harness.Serve(b), tabWithoutDebugger(b)
	for _, c := range []struct{ work, link, box string }{
		{"A key in the formula box, to the new path and contours, p95", typedFormula + "&run=gd", "[data-formula]"},
		{"A key in the rule box, to the new path, p95", valley + "&" + typedRule + "&run=mine", "[data-rule]"},
	} {
		var times []float64
		for range 2 { // a number has room for only so many digits
			openAtRest(tab, server.URL, c.link+"&at=300")
			times = append(times, typeDigits(b, tab, c.box, 12)...)
		}
		t.limit(c.work, instant, quantile(0.95, times), duration)
	}
}

func scrubbing(b *testing.B, t *table) {
	server, tab, slowest := harness.Serve(b), tabWithoutDebugger(b), math.Inf(1)
	for _, link := range []string{valley + "&stop=grad:0&run=gd", "surface=himmelblau&run=gd,noise:30", "surface=rastrigin&run=anneal"} {
		openAtRest(tab, server.URL, link+"&steps=100000&at=100000")
		slowest = min(slowest, 1e9/stat.Mean(scrubBack(b, tab), nil))
	}
	t.rate("Pictures a second, scrubbing back through 100,000 steps", 45, slowest)
}
