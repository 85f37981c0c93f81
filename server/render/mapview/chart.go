package mapview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/render/chart"
	"zigzag/surfaces/base/msg"
)

// settingAxis covers exactly the cells of a map's axis.
func settingAxis(a *maps.Axis) chart.Axis {
	axis := chart.Axis{Name: a.Label(), Log: a.Log, Whole: a.Whole()}
	axis.Min, axis.Max = a.Extent()
	if a.IsChoice() {
		for _, value := range a.Values {
			axis.Choices = append(axis.Choices, a.Format(value))
		}
	}
	return axis
}

// valueAxis is logarithmic where the values are positive and span a wide range.
func valueAxis(name msg.Text, values []float64) chart.Axis {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !engine.Finite(x) })
	return chart.FittedAxis(name, len(values) > 0 && slices.Min(values) > 0 && slices.Max(values) > 20*slices.Min(values))
}

// point is a gap in a curve unless y is finite.
func point(x, y float64) r2.Vec {
	if !engine.Finite(y) {
		y = math.NaN()
	}
	return r2.Vec{X: x, Y: y}
}
