package mapview

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/surfaces/msg"
)

// basins colours each start by the minimum that it leads to, and shades it by the steps taken.
func (v *view) basins(s *maps.Sketch, out *Picture) ([]byte, error) {
	p := &painter{palette: newPalette(v.theme)}
	var shades, tints []ramp
	for _, colour := range v.theme.Groups {
		shades = append(shades, p.shades(colour))
		tints = append(tints, p.ramp(1, mix(p.faded(colour, 0.6), p.faded(v.theme.Colours["grey"], 0.75), 0.45)))
	}
	var reached, approached []*class
	for i, minimum := range s.Atlas.Minima {
		group, w := v.group(s.Atlas, i, len(shades)), s.Atlas.Readable(minimum.W)
		reached = append(reached, p.class(shades[group], msg.T("minimum at {w}", "w", w)))
		approached = append(approached, p.class(tints[group], msg.T("steps ran out near {w}", "w", w)))
	}
	others := p.verdictClasses()
	others[engine.Converged].ramp, others[engine.Converged].label = shades[len(shades)-1], msg.T("other minima")
	others[engine.Saddle].ramp = p.shades(v.theme.Colours["grey"])
	others[engine.Diverged].ramp = p.ramp(1, p.faded(v.theme.Ink, 0.15))

	arrived := func(t maps.Tile) bool { return t.Status() == engine.Converged || t.Status() == engine.Saddle }
	steps := fitScale(s, arrived, 0.002, false)
	file, err := p.paint(len(s.Xs), len(s.Ys), func(column, row int) (*class, float64) {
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
	return file, err
}

// group picks the colour of a minimum. One that a run found gets it from where it lies, not from
// when it was found, so that it stays the same as the view moves.
func (v *view) group(atlas *maps.Atlas, minimum, groups int) int {
	if minimum < atlas.Listed {
		return minimum % groups
	}
	w, unit := atlas.Minima[minimum].W, v.Problem.Width()/97
	hash := math.Abs(math.Round(w.X/unit) + 3*math.Round(w.Y/unit))
	taken := atlas.Listed % groups
	return taken + int(math.Mod(hash, float64(groups-taken)))
}
