package auxiliary

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/samples"
)

// weiszfeld bounds each distance ‖v − x‖ by ‖v − x‖²/2r + r/2, where r is its present value. The mean
// of these is a round bowl, whose minimum is the mean of the rows weighted by 1/r.
//
// A row at w itself has no such bound and is left as it is (Vardi and Zhang, 2000). The surface's
// gradient already allows for it, and the bowl is then exact for it along the step alone.
func weiszfeld(s *engine.Search) {
	rows := s.Now.Samples.Train
	p := s.At(s.Start)
	if s.Watched() {
		showSamples(s)
	}
	for s.Yield(&p) {
		curvature, onRow := 0.0, false
		for _, row := range rows {
			if r := r2.Norm(r2.Sub(p.W, samples.Input(row))); r > 0 {
				curvature += 1 / (r * float64(len(rows)))
			} else {
				onRow = true
			}
		}
		b, minimum := roundBowl(p, curvature)
		b.local = onRow
		next := s.At(minimum)
		if !finishStep(s, b, next) {
			return
		}
		s.Record(curvatureReading, curvature)
		if s.Watched() {
			showWeights(s, b, next)
		}
		p = next
	}
}

func showSamples(s *engine.Search) {
	rows := draw.Shown(s.Now.Samples.Train)
	s.Draw(draw.Models, draw.New(draw.Points, draw.Train, draw.Places(rows, samples.Input)...).Named(msg.T("samples")).For("sample"))
}

func showWeights(s *engine.Search, b bound, next engine.Point) {
	showSamples(s)
	what := msg.T("Weiszfeld’s bowl lies above the cost everywhere. Its minimum is the mean of the samples, each weighted by one over its distance.")
	if b.local {
		what = msg.T("The point is on top of a sample, which can have no weight. The others set the bowl, and that sample shortens the step.")
	}
	s.Explain(what, draw.Eq(`L = \operatorname{mean}_i \dfrac{1}{\lVert w - \term{sample}{x_i}\rVert}`, `L = @`, b.curvature.X))
	explainBowlStep(s, b, next)
}
