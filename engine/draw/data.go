package draw

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/samples"
)

// mostShown is the number of training rows that a picture can hold and still be read.
const mostShown = 300

// Shown returns the rows to draw. Rows come in random order, so the first ones are a fair sample.
func Shown[Row any](rows []Row) []Row { return rows[:min(len(rows), mostShown)] }

// Places returns where each row is drawn.
func Places(rows [][]float64, place func(row []float64) r2.Vec) []r2.Vec {
	at := make([]r2.Vec, len(rows))
	for i, row := range rows {
		at[i] = place(row)
	}
	return at
}

// DataPanel draws the samples, with the model whose weights are w. The rows inUse stand out.
func DataPanel(data *samples.Set, inUse [][]float64, w r2.Vec) Panel {
	if data.Fit != nil {
		return fitPanel(data, inUse, w)
	}
	view := dataView{data, Shown(data.Train), data.Validation[:min(len(data.Validation), mostShown/4)], inUse, w}
	var panel Panel
	switch data.Model {
	case samples.LinearModel:
		panel = view.linear()
	case samples.NeuronModel:
		panel = view.neuron()
	case samples.MixtureModel:
		panel = view.mixture()
	case samples.MedianModel:
		panel = view.median()
	}
	panel.ID, panel.Title = "data", msg.T("Samples and model")
	if shown, all := len(view.train)+len(view.validation), len(data.Train)+len(data.Validation); shown < all {
		panel.Note = msg.Sentences(panel.Note,
			msg.T("Only the first {shown} of the {all} samples are drawn; the costs use them all.", "shown", shown, "all", all))
	}
	return panel
}

// dataView is the rows that a data panel draws, and the weights of its model.
type dataView struct {
	data                     *samples.Set
	train, validation, inUse [][]float64
	w                        r2.Vec
}

// scatter draws the rows, those in use on top.
func (v dataView) scatter(place func(row []float64) r2.Vec) []Mark {
	train := New(Points, Train, Places(v.train, place)...)
	if len(v.validation) == 0 {
		return append([]Mark{train.Named(msg.T("samples"))}, v.used(place)...)
	}
	held := New(Points, Validation, Places(v.validation, place)...)
	return append([]Mark{train.Named(msg.T("training samples")), held.Named(msg.T("validation samples"))}, v.used(place)...)
}

func (v dataView) used(place func(row []float64) r2.Vec) []Mark {
	if len(v.inUse) == 0 {
		return nil
	}
	return []Mark{New(Points, Active, Places(v.inUse, place)...).Named(msg.T("in use")).For("sample")}
}

// reach is a little more than the greatest size that any row gives, so that a box holds them all.
func (v dataView) reach(size func(row []float64) float64) (most float64) {
	for _, rows := range [][][]float64{v.train, v.validation, v.inUse} {
		for _, row := range rows {
			if x := 1.1 * math.Abs(size(row)); x > most && x < 1e300 {
				most = x
			}
		}
	}
	return most
}

func column(i int) func(row []float64) float64 { return func(row []float64) float64 { return row[i] } }

// graph is the curve of f across a box.
func graph(role Role, box r2.Box, f func(x float64) float64) Mark {
	curve := New(Path, role)
	for _, x := range floats.Span(make([]float64, 121), box.Min.X, box.Max.X) {
		curve.At = append(curve.At, r2.Vec{X: x, Y: f(x)})
	}
	return curve
}

// linear plots each target against the model's output, since two inputs and a target do not fit on a page.
func (v dataView) linear() Panel {
	output := func(row []float64) float64 { return v.data.Predict(row, v.w) }
	high := max(v.reach(column(2)), v.reach(v.data.Target))
	wide := max(high, v.reach(output))
	model := New(Lines, Step, r2.Vec{}, r2.Vec{X: high, Y: high}).Named(msg.T("the model: d = wᵀx"))
	return Panel{
		X: msg.T("output wᵀx"), Y: msg.T("target d"), Box: r2.NewBox(-wide, -high, wide, high),
		Marks: append([]Mark{model}, v.scatter(func(row []float64) r2.Vec { return r2.Vec{X: output(row), Y: v.data.Target(row)} })...),
		Note:  msg.T("A sample’s height above the line is its error. Better weights draw the samples in to the line."),
	}
}

func (v dataView) neuron() Panel {
	wide, high := v.reach(column(0)), max(1.2, v.reach(column(1)))
	box := r2.NewBox(-wide, -high, wide, high)
	model := graph(Step, box, func(x float64) float64 { return v.data.Predict([]float64{x}, v.w) })
	return Panel{
		X: msg.T("input x"), Y: msg.T("target d"), Box: box,
		Marks: append(v.scatter(samples.Input), model.Named(msg.T("the model: tanh(w₁x + w₂)"))),
	}
}

func (v dataView) median() Panel {
	var mean r2.Vec
	for _, row := range v.data.Train {
		mean = plane.Along(mean, 1/float64(len(v.data.Train)), samples.Input(row))
	}
	half := max(5, v.reach(column(0)), v.reach(column(1)))
	return Panel{
		X: msg.Raw("x"), Y: msg.Raw("y"), Box: plane.Square(r2.Vec{}, half), Square: true,
		Marks: append(v.scatter(samples.Input),
			New(Points, Theory, mean).Named(msg.T("their mean")),
			New(Points, Step, v.w).Labelled(msg.Raw("w"))),
	}
}
