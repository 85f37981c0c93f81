package draw

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/samples"
)

// The samples of a mixture lie in a strip of this depth under its densities.
const stripDepth = 0.09

// mixture draws both densities over a histogram, and under them the samples, coloured by responsibility.
func (v dataView) mixture() Panel {
	half := math.Ceil(max(6, v.reach(column(0))))
	bars, tallest := histogram(v.data.Train, half)
	box := r2.NewBox(-half, -stripDepth, half, max(0.42, 1.05*tallest))
	density := func(mean float64) func(float64) float64 {
		return func(x float64) float64 { return math.Exp(-(x-mean)*(x-mean)/2) / math.Sqrt(2*math.Pi) / 2 }
	}
	first, second := density(v.w.X), density(v.w.Y)

	// A sample's depth in the strip only keeps it clear of its neighbours; it comes from its later digits.
	place := func(row []float64) r2.Vec {
		return r2.Vec{X: row[0], Y: -stripDepth * (0.2 + 0.6*math.Mod(math.Abs(row[0])*1000, 1))}
	}
	at := Places(v.train, place)
	halves := []Mark{
		graph(Step, box, first).Named(msg.T("Gaussian at w₁")), New(Points, Member, at...),
		graph(Step, box, second).Named(msg.T("Gaussian at w₂")), New(Points, Member, at...),
	}
	for i := range halves {
		halves[i].Group = 1 + i/2
	}
	for _, row := range v.train {
		r := samples.Responsibilities(row[0], v.w)
		halves[1].Opacity, halves[3].Opacity = append(halves[1].Opacity, r.X), append(halves[3].Opacity, r.Y)
	}
	sum := graph(Curve, box, func(x float64) float64 { return first(x) + second(x) }).Named(msg.T("their sum"))
	return Panel{
		X: msg.Raw("x"), Y: msg.T("density"), Box: box,
		Marks: append(append([]Mark{bars, sum}, halves...), v.used(place)...),
		Note:  msg.T("Each sample takes the colour of the Gaussian that is responsible for it, or a blend of both."),
	}
}

// histogram draws the density of the rows' first entries between −half and half.
func histogram(rows [][]float64, half float64) (bars Mark, tallest float64) {
	heights := make([]float64, min(48, 6+int(math.Sqrt(float64(len(rows))))))
	width := 2 * half / float64(len(heights))
	for _, row := range rows {
		if math.Abs(row[0]) < half {
			heights[min(int((row[0]+half)/width), len(heights)-1)] += 1 / (width * float64(len(rows)))
		}
	}
	bars = New(Boxes, Guide).Named(msg.T("histogram"))
	for i, height := range heights {
		if left := float64(i)*width - half; height > 0 {
			bars.At = append(bars.At, r2.Vec{X: left}, r2.Vec{X: left + width, Y: height})
			tallest = max(tallest, height)
		}
	}
	return bars, tallest
}
