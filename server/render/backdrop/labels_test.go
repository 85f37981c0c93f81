package backdrop_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func TestALabelSaysTheCostWhereItStands(t *testing.T) {
	plain := strings.NewReplacer("−", "-", "×10", "e", "⁻", "-", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
	for _, link := range []string{
		"", "surface=himmelblau", "surface=rosenbrock", "f=x%2B0*y", "f=x^2-y^2", "f=1000%2B(x^2%2By^2)/1e4", "view=-1e-4,1e-4,-1e-4,1e-4",
	} {
		r := request(t, link)
		b := finest(t, r)
		labels := b.Labels(r.Box, r2.Vec{X: float64(r.Width), Y: float64(r.Height)})
		if len(labels) < 3 || len(labels) > 6 {
			t.Errorf("%s has %d labels", link, len(labels))
		}
		for _, label := range labels {
			said, err := strconv.ParseFloat(plain.Replace(label.Text), 64)
			if err != nil {
				t.Fatal(err)
			}
			for _, w := range label.Places {
				cost, gradient := r.Problem.Surface.Gradient(w)
				pixels := math.Abs(cost-said) / r2.Norm(gradient) * float64(r.Height) / r.Box.Size().Y
				if !r.Box.Contains(w) || !(pixels < 3) {
					t.Errorf("%s: %s stands at %v, where the cost is %g: %.1f pixels from that level", link, label.Text, w, cost, pixels)
				}
			}
		}
	}
}
