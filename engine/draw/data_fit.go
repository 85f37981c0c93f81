package draw

import (
	"cmp"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

// mostPoints is more than Shown allows, since a user looks for each of their own points.
const mostPoints = 1500

// Up to fewPoints are drawn large, each with its error.
const fewPoints = 60

// fitPanel draws a Fit's points, in their own units, with the model's curve through them.
func fitPanel(data *samples.Set, inUse [][]float64, w r2.Vec) Panel {
	fit := data.Fit
	stride := (len(fit.Points) + mostPoints - 1) / mostPoints
	view := dataView{data, everyNth(data.Train, stride), everyNth(data.Validation, stride), inUse, w}
	panel := Panel{
		ID: "data", Title: msg.T("Samples and model"), Box: boxAround(fit.Points),
		X: msg.Raw(cmp.Or(fit.Columns[0], "x")), Y: msg.Raw(cmp.Or(fit.Columns[1], "y")),
	}
	predict := func(x float64) float64 { return fit.Predict(w, x) }
	curve, name := brokenAtPoles(graph(Step, panel.Box, predict), panel.Box), msg.T("the model")
	points, few := view.scatter(samples.PointOf), len(view.train) <= fewPoints
	if few {
		points[0].Role = Datum
	}
	if fit.Loss.Kind == samples.Logistic {
		name = msg.T("the model’s probability that y = 1")
	} else if few {
		errors := New(Segments, Guide)
		for _, p := range Places(view.train, samples.PointOf) {
			if y := predict(p.X); !math.IsNaN(y) {
				errors.At = append(errors.At, p, r2.Vec{X: p.X, Y: min(max(y, panel.Box.Min.Y), panel.Box.Max.Y)})
			}
		}
		panel.Marks = append(panel.Marks, errors.Named(msg.T("errors")))
	}
	panel.Marks = append(append(panel.Marks, points...), curve.Named(name))
	if fit.Standardise {
		mean := param.Format(param.RoundWithin(fit.Shift, fit.Scale/1000)) // a year needs more than four digits
		panel.Note = msg.T("The model’s input is x minus {mean}, divided by {deviation}.", "mean", strings.Replace(mean, "-", "−", 1), "deviation", fit.Scale)
	}
	if stride > 1 {
		panel.Note = msg.Sentences(panel.Note, msg.T("One in {n} of the {all} samples is drawn; the costs use them all.", "n", stride, "all", len(fit.Points)))
	}
	return panel
}

// everyNth thins rows evenly, since a user's rows are often in order.
func everyNth(rows [][]float64, n int) (kept [][]float64) {
	for i := 0; i < len(rows); i += n {
		kept = append(kept, rows[i])
	}
	return kept
}

// boxAround holds the points, with room to drag one away from the others.
func boxAround(points []r2.Vec) r2.Box {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	margin := r2.Vec{X: 0.08 * cmp.Or(high.X-low.X, math.Abs(low.X), 1), Y: 0.2 * cmp.Or(high.Y-low.Y, math.Abs(low.Y), 1)}
	return r2.Box{Min: r2.Sub(low, margin), Max: r2.Add(high, margin)}
}

// brokenAtPoles lifts the pen where a curve goes from above the box to below it, or back, between two of its points.
func brokenAtPoles(curve Mark, box r2.Box) Mark {
	points := curve.At
	curve.At = nil
	for i, p := range points {
		if before := points[max(i-1, 0)].Y; max(before, p.Y) > box.Max.Y && min(before, p.Y) < box.Min.Y && i > 1 &&
			(p.Y-before)*(before-points[i-2].Y) < 0 {
			curve.At = append(curve.At, PenUp)
		}
		curve.At = append(curve.At, p)
	}
	return curve
}
