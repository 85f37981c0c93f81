package speed

import (
	"bytes"
	"image/png"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/server/render/backdrop"
	figures "zigzag/server/render/figure"
)

// savePNG times the default link's figure. Our time includes reading the link, the runs and the
// contours, with nothing cached. Matplotlib is handed the runs and the contours' levels.
func savePNG(b *testing.B, t *table) {
	ours := func() measurement {
		var file bytes.Buffer
		time := meanTime(1, func() { check(b, figures.Write(b.Context(), &file, enginetest.Parse(b, ""), "png", figures.Options{})) })
		size, err := png.DecodeConfig(&file)
		check(b, err)
		return measurement{time, []float64{float64(size.Width), float64(size.Height)}}
	}
	e := enginetest.Parse(b, "")
	domain, h := e.Surface.Domain, e.Surface.Hessian(r2.Vec{})
	contours, err := backdrop.MakeAlone(b.Context(), backdrop.Request{Problem: &e.Problem, Box: domain, Width: 400, Height: 400, Shows: e.View.Shows})
	check(b, err)
	paths, names := make([][][2]float64, len(e.Runs)), make([]string, len(e.Runs))
	for i, run := range e.Runs {
		for _, step := range enginetest.Run(b, "run="+string(run.Append(nil))).Steps {
			paths[i] = append(paths[i], [2]float64{step.W.X, step.W.Y})
		}
		names[i] = e.Label(i).In(nil)
	}
	results := bestOf(15, ours, foreignPeer(b, python, "figure", object{
		"domain": []float64{domain.Min.X, domain.Max.X, domain.Min.Y, domain.Max.Y}, "hessian": []float64{h.XX, h.XY, h.YY},
		"levels": contours.Levels, "paths": paths, "names": names,
	}))
	agree(b, "Matplotlib", results[0].Result, results[1].Result, 0)
	t.compare("A default PNG, 1800×1200", 2, results[0].Time, timing{"Matplotlib", results[1].Time})
}
