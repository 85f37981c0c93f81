package mapview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// basins colours each start by the minimum that it leads to, and shades it by the steps taken.
func (v *view) basins(s *maps.Sketch, out *Drawing) {
	p := &painter{palette: newPalette(v.theme)}
	var shades, tints []ramp
	for _, colour := range v.theme.Groups {
		shades = append(shades, p.shades(colour))
		tints = append(tints, p.ramp(1, style.Mix(p.faded(colour, 0.6), p.faded(v.theme.Colours["grey"], 0.75), 0.45)))
	}
	var reached, approached []*class
	valley := -1
	for i, group := range v.groupsOf(s.MinimaIndex, len(shades)) {
		if valley >= 0 && s.MinimaIndex.InLowestValley(i) { // all its points are one answer, and get one colour
			reached, approached = append(reached, reached[valley]), append(approached, approached[valley])
			continue
		}
		if s.MinimaIndex.InLowestValley(i) {
			valley = i
			reached = append(reached, p.class(shades[group], msg.T("the valley of minima")))
			approached = append(approached, p.class(tints[group], msg.T("steps ran out near the valley")))
			continue
		}
		w := s.MinimaIndex.Readable(s.MinimaIndex.Minima[i].W)
		reached = append(reached, p.class(shades[group], v.Problem.Surface.Phrase(msg.T("minimum at {w}", "w", w))))
		approached = append(approached, p.class(tints[group], v.Problem.Surface.Phrase(msg.T("steps ran out near {w}", "w", w))))
	}
	others := p.verdictClasses()
	others[engine.Converged].ramp, others[engine.Converged].label = shades[len(shades)-1], msg.T("other minima")
	others[engine.Saddle].ramp = p.shades(v.theme.Colours["grey"])
	others[engine.Diverged].ramp = p.ramp(1, p.faded(v.theme.Ink, 0.15))

	arrived := func(t maps.Tile) bool { return t.Status() == engine.Converged || t.Status() == engine.Saddle }
	steps := fitScale(s, arrived, 0.002, false)
	out.Cells = p.paint(v.turn, len(s.Xs), len(s.Ys), func(column, row int) (*class, float64) {
		switch tile := s.At(column, row); {
		case tile.Minimum < 0:
			return others[tile.Status()], steps.share(tile.Value)
		case tile.Status() == engine.Converged:
			return reached[tile.Minimum], steps.share(tile.Value)
		default:
			return approached[tile.Minimum], 0
		}
	})
	out.Key = p.key(v.words)
	out.Legend = steps.legend(p.swatch(others[engine.Saddle].ramp), msg.T("steps taken"), 0, v.words)
}

// groupsOf picks each minimum's colour. One that a run found gets it from where it lies, not from
// when it was found, so that it stays the same as the view moves; or else the next that is free.
func (v *view) groupsOf(index *maps.MinimaIndex, colours int) []int {
	var groups []int
	for i, minimum := range index.Minima {
		group, place := i%colours, r2.Scale(97, plane.Over(minimum.W, plane.Units(v.Problem.Surface.Domain)))
		if i >= index.Listed {
			group = int(math.Mod(math.Abs(math.Round(place.X)+3*math.Round(place.Y)), float64(colours)))
		}
		for i < colours && slices.Contains(groups, group) {
			group = (group + 1) % colours
		}
		groups = append(groups, group)
	}
	return groups
}
