package speed

import (
	"errors"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/engine/methods"
)

func parseMap(b *testing.B, link string) *maps.Map {
	m, err := maps.Parse(enginetest.Parse(b, link))
	check(b, err)
	return m
}

func basins(b *testing.B, t *table) {
	m := parseMap(b, "surface=himmelblau&steps=500&run=gd,eta:0.005&map=basins,n:256")
	n := m.Size()
	ours := func() measurement {
		ends := make([]float64, 3*n)
		return measurement{meanTime(1, func() {
			_, err := m.Scan(b.Context(), nil, func(cells []maps.Cell, _ maps.Findings) error {
				for i := range cells {
					c := &cells[i]
					ends[c.Index], ends[n+c.Index], ends[2*n+c.Index] = c.Last.W.X, c.Last.W.Y, float64(c.Steps)
				}
				return nil
			})
			check(b, err)
		}), ends}
	}
	input := object{
		"xs": m.X.Values, "ys": m.Y.Values, "eta": m.Setup.Values.Float("eta"), "steps": m.Setup.Steps, "tolerance": m.Problem.Stop.Grad,
	}
	results := bestOf(15, ours, foreignPeer(b, python, "basins", input), foreignPeer(b, python, "compiled_basins", input))
	for i, peer := range []string{"NumPy", "Numba"} {
		agree(b, peer, results[0].Result[:2*n], results[1+i].Result[:2*n], 1e-8)
		agree(b, peer, results[0].Result[2*n:], results[1+i].Result[2*n:], 0.05) // rounding may move a stop by one step
	}
	t.compare("Basin map, Himmelblau, 256² starts", 2, results[0].Time, timing{"NumPy", results[1].Time})
	t.compare("The same, beside a compiled loop on all cores", 1, results[0].Time, timing{"Numba", results[2].Time})
}

var errPictured = errors.New("the first picture is there")

func coarseBasins(b *testing.B, t *table) {
	var slowest timing
	for _, method := range methods.Methods() {
		if method.Kind == engine.Global || method.IgnoresStart {
			continue
		}
		landscape := "surface=himmelblau"
		if method.RunsOn(enginetest.Parse(b, landscape).Surface) != nil {
			landscape = methods.Home(method)
		}
		m := parseMap(b, landscape+"&steps=500&map=basins&run="+method.ID)
		first := func() measurement {
			return measurement{Time: meanTime(1, func() {
				err := m.Refine(b.Context(), nil, experiment.MaxWork, func(s *maps.Sketch) error {
					if s.Fresh {
						return errPictured
					}
					return nil
				})
				if !errors.Is(err, errPictured) {
					b.Fatalf("%s made no picture: %v", method.ID, err)
				}
			})}
		}
		if time := bestOf(5, first)[0].Time; time > slowest.time {
			slowest = timing{method.ID, time}
		}
	}
	t.limit("A coarse basin map, slowest method (`"+slowest.name+"`)", 100e6, slowest.time, duration)
}
