package speed

import (
	"errors"
	"slices"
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
	ours := func() lap {
		ends := make([]float64, 3*n)
		return lap{stopwatch(1, func() {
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
	laps := race(15, ours, outsider(b, python, "basins", object{
		"xs": m.X.Values, "ys": m.Y.Values, "eta": m.Setup.Values.Float("eta"), "steps": m.Setup.Steps, "tolerance": m.Problem.Stop.Grad,
	}))
	agree(b, "NumPy", laps[0].Result[:2*n], laps[1].Result[:2*n], 1e-8)
	agree(b, "NumPy", laps[0].Result[2*n:], laps[1].Result[2*n:], 0.05) // rounding may move a stop by one step
	t.compare("Basin map, Himmelblau, 256² starts", 2, laps[0].Time, timing{"NumPy", laps[1].Time})
}

var errPictured = errors.New("the first picture is there")

func coarseBasins(b *testing.B, t *table) {
	var slowest timing
	for _, method := range methods.Methods() {
		if method.Kind == engine.Global {
			continue
		}
		grounds := []string{"himmelblau", "regression", "mixture"}
		ground := grounds[slices.IndexFunc(grounds, func(id string) bool { return method.RunsOn(enginetest.Parse(b, "surface="+id).Surface) == nil })]
		m := parseMap(b, "steps=500&map=basins&surface="+ground+"&run="+method.ID)
		first := func() lap {
			return lap{Time: stopwatch(1, func() {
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
		if time := race(5, first)[0].Time; time > slowest.time {
			slowest = timing{method.ID, time}
		}
	}
	t.limit("A coarse basin map, slowest method (`"+slowest.name+"`)", 100e6, slowest.time, duration)
}
