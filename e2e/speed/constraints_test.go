package speed

import (
	"testing"

	"zigzag/e2e/harness"
)

const bentValley = "f=(1-x)^2%2B10*(y-x^2)^2&domain=-2,2,-2,2&start=-0.5,0.2"

func sqp(b *testing.B, t *table) {
	scipy := foreignPeer(b, python, "slsqp", object{"start": []float64{-0.5, 0.2}})
	results := bestOf(300, solver(b, bentValley+"&st=x^2%2By^2<=1&run=sqp", 100), scipy)
	agree(b, "SLSQP", results[0].Result[:2], results[1].Result, 1e-7)
	t.compare("SQP on a disc, a solve", 20, results[0].Time, timing{"SciPy’s SLSQP", results[1].Time})
}

const eightConstraints = "&st=x^2%2By^2<=r&st=-1<=x<=1&st=-1<=y<=1&st=x%2By<=1.3&st=y>=x^2-0.5&st=exp(x)%2By<=3&let=r:1.5"

func constraintSlider(b *testing.B, t *table) {
	tab := tabWithoutDebugger(b)
	openAtRest(tab, harness.Serve(b).URL, bentValley+eightConstraints+"&run=sqp&run=barrier&at=300")
	tab.Run(focusConstant)
	t.limit("Slider of a constant, with 8 constraints, p95", frame, slidingP95(b, tab), duration)
}
