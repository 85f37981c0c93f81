package mapview

import (
	"image/color"

	"zigzag/engine"
	"zigzag/server/render/style"
)

// ramp is a run of a palette's colours, from the least value to the greatest.
type ramp struct{ first, count int }

// at returns the colour a share of the way along.
func (r ramp) at(share float64) uint8 {
	return uint8(r.first + min(max(int(share*float64(r.count)), 0), r.count-1))
}

// palette holds the colours of one picture. Colour 0 is clear.
type palette struct {
	theme   *style.Theme
	colours color.Palette
}

func newPalette(theme *style.Theme) *palette {
	return &palette{theme, color.Palette{color.NRGBA{}}}
}

// ramp adds so many colours that pass evenly through the stops.
func (p *palette) ramp(count int, stops ...color.NRGBA) ramp {
	r := ramp{len(p.colours), count}
	for i := range count {
		along := float64(i*(len(stops)-1)) / float64(max(count-1, 1))
		stop := int(along)
		p.colours = append(p.colours, style.Mix(stops[stop], stops[min(stop+1, len(stops)-1)], along-float64(stop)))
	}
	return r
}

// faded returns a colour moved towards the paper.
func (p *palette) faded(hex string, share float64) color.NRGBA {
	return style.Mix(style.RGB(hex), style.RGB(p.theme.Paper), share)
}

// shades adds the ramp of a basin: faint where runs are quick, deep where they are slow.
func (p *palette) shades(hex string) ramp {
	const count = 24
	return p.ramp(count, p.faded(hex, 0.78), p.faded(hex, 0.45), p.faded(hex, 0.08), style.Mix(style.RGB(hex), style.RGB(p.theme.Ink), 0.6))
}

// heat adds the ramp of a sweep, which is brightest where runs do best. Its lightness falls
// steadily, so that it reads without colour vision.
func (p *palette) heat() ramp {
	const count = 96
	return p.ramp(count, style.RGB("#fbe65a"), style.RGB("#7ccb6a"), style.RGB("#25998c"), style.RGB("#34608d"), style.RGB("#43306f"))
}

// verdicts adds a plain colour for each verdict.
func (p *palette) verdicts() map[engine.Status]ramp {
	named := p.theme.Colours
	return map[engine.Status]ramp{
		"":                {0, 1},
		engine.Converged:  p.ramp(1, p.faded(named["green"], 0.88)),
		engine.Budget:     p.ramp(1, p.faded(named["grey"], 0.85)),
		engine.Saddle:     p.ramp(1, p.faded(named["grey"], 0.35)),
		engine.Stalled:    p.ramp(1, style.Mix(p.faded(named["amber"], 0.6), p.faded(named["grey"], 0.6), 0.4)),
		engine.Stopped:    p.ramp(1, p.faded(named["blue"], 0.75)),
		engine.Diverged:   p.ramp(1, p.faded(named["red"], 0.72)),
		engine.Infeasible: p.ramp(1, p.faded(named["amber"], 0.78)),
		engine.Undefined:  p.ramp(1, p.faded(named["violet"], 0.75)),
	}
}

// swatch returns a few colours along a ramp, as CSS writes them.
func (p *palette) swatch(r ramp) []string {
	stops := min(r.count, 6)
	css := make([]string, stops)
	for i := range css {
		css[i] = style.Hex(p.colours[r.at(float64(i)/float64(max(stops-1, 1)))].(color.NRGBA))
	}
	return css
}
