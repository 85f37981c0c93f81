package figure

import (
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine/experiment"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// heading names the surface and the time.
func (p pen) heading(time int) {
	clock := msg.T("step {k}", "k", time)
	if p.View.ByEvals {
		clock = msg.Count(time, "{n} evaluation", "{n} evaluations")
	}
	title := p.Name()
	if p.Entry == nil {
		title = msg.Raw("C = " + p.Surface.Source)
	}
	if settings := p.settings(); len(settings) > 0 {
		title = msg.T("{surface} ({settings})", "surface", title, "settings", settings)
	}
	if p.stretch != surfaces.Identity {
		title = msg.T("{surface}, stretched by √H", "surface", title)
	}
	y, words := p.sheet.Max.Y-margin-8, clock.In(p.Dictionary)
	p.write(words, noteSize, p.theme.Colours["grey"], vg.Point{X: p.data.Max.X, Y: y}, text.XRight)
	room := p.data.Size().X - max(textWidth(words, noteSize), 70) - margin
	p.write(wrap(title.In(p.Dictionary), 15, room, 1)[0], 15, p.theme.Ink, vg.Point{X: p.data.Min.X, Y: y}, text.XLeft)
}

// settings lists a formula's letters, or those of a surface's settings that are not as usual.
func (f *figure) settings() (list []msg.Text) {
	for _, p := range f.Settings.Params {
		if value := f.Settings.Float(p.Key); f.Entry == nil || value != p.Default {
			list = append(list, experiment.DescribeSetting(p, f.Settings))
		}
	}
	return list
}
