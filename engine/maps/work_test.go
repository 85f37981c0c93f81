package maps_test

import (
	"strings"
	"testing"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
)

func TestTheCapCountsVerdicts(t *testing.T) {
	for link, fits := range map[string]bool{
		"f=x^4+y^4&run=newton&steps=30":             true,
		"surface=rosenbrock&run=gd&steps=500":       true,
		"f=x^2+y^2&run=gd,eta:1.001&steps=300":      true,
		"f=ln(x^2+y^2)&run=nelder-mead&steps=100":   false,
		"f=abs(x-y)+cosh(x-y)&run=steepest&steps=1": false,
	} {
		err := parse(t, link+"&map=basins,n:1024").Fit(t.Context(), nil)
		if (err == nil) != fits || err != nil && !strings.Contains(err.Error(), "smaller n") {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestADefaultSizeIsHalvedUntilItsVerdictsFit(t *testing.T) {
	m := parse(t, "surface=neuron,n:1000&run=gd,eta:50&steps=1&map=basins")
	before := m.Size()
	if err := m.Fit(t.Context(), nil); err != nil || m.Size() >= before || m.Size() < before/16 {
		t.Fatalf("%d runs became %d; error %v", before, m.Size(), err)
	}
	// A coarse map of the same runs shows their real price.
	cells, _ := scan(t, parse(t, "surface=neuron,n:1000&run=gd,eta:50&steps=1&map=basins,n:10"))
	if work := meanWork(cells) * float64(m.Size()); work > 1.2*experiment.MaxWork {
		t.Errorf("the map would take %g", work)
	}
}

func meanWork(cells []maps.Cell) (mean float64) {
	for i := range cells {
		mean += cells[i].Work / float64(len(cells))
	}
	return mean
}
