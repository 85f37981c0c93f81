package engine

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// mostShown is the number of training rows that a picture can hold and still be read.
const mostShown = 300

// Shown returns the rows to draw. Rows come in random order, so the first ones are a fair sample.
func Shown(rows [][]float64) [][]float64 { return rows[:min(len(rows), mostShown)] }

// Places returns where each row is drawn.
func Places(rows [][]float64, place func(row []float64) r2.Vec) []r2.Vec {
	at := make([]r2.Vec, len(rows))
	for i, row := range rows {
		at[i] = place(row)
	}
	return at
}

// Use tells the data panel which training rows the step being made has learnt from.
func (s *Search) Use(rows ...int) {
	if s.WantsPanels() {
		for _, row := range rows[:min(len(rows), mostShown)] {
			s.inUse = append(s.inUse, s.Now.Samples.Train[row])
		}
	}
}

// showSamples adds the panel of the data, with the model at p, ahead of the method's own.
func (s *Search) showSamples(p *Point) {
	data := s.Now.Samples
	view := dataView{data, Shown(data.Train), data.Validation[:min(len(data.Validation), mostShown/4)], s.inUse, p.W}
	s.inUse = nil
	var panel draw.Panel
	switch data.Model {
	case surfaces.LinearModel:
		panel = view.linear()
	case surfaces.NeuronModel:
		panel = view.neuron()
	case surfaces.MixtureModel:
		panel = view.mixture()
	case surfaces.MedianModel:
		panel = view.median()
	}
	panel.ID, panel.Title = "data", msg.T("Samples and model")
	if shown, all := len(view.train)+len(view.validation), len(data.Train)+len(data.Validation); shown < all {
		panel.Note = msg.Sentences(panel.Note,
			msg.T("Only the first {shown} of the {all} samples are drawn; the costs use them all.", "shown", shown, "all", all))
	}
	s.detail.Panels = slices.Insert(s.detail.Panels, 0, panel)
}

// dataView is the rows that a data panel draws, and the weights of its model.
type dataView struct {
	data                     *surfaces.Samples
	train, validation, inUse [][]float64
	w                        r2.Vec
}

// scatter draws the rows, those in use on top.
func (v dataView) scatter(place func(row []float64) r2.Vec) []draw.Mark {
	train := draw.New(draw.Points, draw.Train, Places(v.train, place)...)
	if len(v.validation) == 0 {
		return append([]draw.Mark{train.Named(msg.T("samples"))}, v.used(place)...)
	}
	held := draw.New(draw.Points, draw.Validation, Places(v.validation, place)...)
	return append([]draw.Mark{train.Named(msg.T("training samples")), held.Named(msg.T("validation samples"))}, v.used(place)...)
}

func (v dataView) used(place func(row []float64) r2.Vec) []draw.Mark {
	if len(v.inUse) == 0 {
		return nil
	}
	return []draw.Mark{draw.New(draw.Points, draw.Active, Places(v.inUse, place)...).Named(msg.T("in use")).For("sample")}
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
func graph(role draw.Role, box r2.Box, f func(x float64) float64) draw.Mark {
	curve := draw.New(draw.Path, role)
	for _, x := range floats.Span(make([]float64, 121), box.Min.X, box.Max.X) {
		curve.At = append(curve.At, r2.Vec{X: x, Y: f(x)})
	}
	return curve
}

// linear plots each target against the model's output, since two inputs and a target do not fit on a page.
func (v dataView) linear() draw.Panel {
	output := func(row []float64) float64 { return v.data.Predict(row, v.w) }
	high := max(v.reach(column(2)), v.reach(v.data.Target))
	wide := max(high, v.reach(output))
	model := draw.New(draw.Lines, draw.Step, r2.Vec{}, r2.Vec{X: high, Y: high}).Named(msg.T("the model: d = wᵀx"))
	return draw.Panel{
		X: msg.T("output wᵀx"), Y: msg.T("target d"), Box: r2.NewBox(-wide, -high, wide, high),
		Marks: append([]draw.Mark{model}, v.scatter(func(row []float64) r2.Vec { return r2.Vec{X: output(row), Y: v.data.Target(row)} })...),
		Note:  msg.T("A sample’s height above the line is its error. Better weights draw the samples in to the line."),
	}
}

func (v dataView) neuron() draw.Panel {
	wide, high := v.reach(column(0)), max(1.2, v.reach(column(1)))
	box := r2.NewBox(-wide, -high, wide, high)
	model := graph(draw.Step, box, func(x float64) float64 { return v.data.Predict([]float64{x}, v.w) })
	return draw.Panel{
		X: msg.T("input x"), Y: msg.T("target d"), Box: box,
		Marks: append(v.scatter(surfaces.Input), model.Named(msg.T("the model: tanh(w₁x + w₂)"))),
	}
}

func (v dataView) median() draw.Panel {
	var mean r2.Vec
	for _, row := range v.data.Train {
		mean = plane.Along(mean, 1/float64(len(v.data.Train)), surfaces.Input(row))
	}
	half := max(5, v.reach(column(0)), v.reach(column(1)))
	return draw.Panel{
		X: msg.Raw("x"), Y: msg.Raw("y"), Box: plane.Square(r2.Vec{}, half), Square: true,
		Marks: append(v.scatter(surfaces.Input),
			draw.New(draw.Points, draw.Theory, mean).Named(msg.T("their mean")),
			draw.New(draw.Points, draw.Step, v.w).Labelled(msg.Raw("w"))),
	}
}
