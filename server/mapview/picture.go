package mapview

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/surfaces/msg"
)

// class is a kind of cell, with its line in the key.
type class struct {
	ramp  ramp
	label msg.Text
	count int
}

// painter colours cells, and counts them for the key.
type painter struct {
	*palette
	classes []*class
}

func (p *painter) class(r ramp, label msg.Text) *class {
	p.classes = append(p.classes, &class{ramp: r, label: label})
	return p.classes[len(p.classes)-1]
}

// verdictClasses adds a class for each verdict.
func (p *painter) verdictClasses() map[engine.Status]*class {
	ramps, classes := p.verdicts(), map[engine.Status]*class{}
	for _, v := range []struct {
		status engine.Status
		label  msg.Text
	}{
		{engine.Converged, msg.T("converged")},
		{engine.Budget, msg.T("steps ran out")},
		{engine.Stopped, msg.T("stopped early")},
		{engine.Saddle, msg.T("saddle or maximum")},
		{engine.Stalled, msg.T("stalled")},
		{engine.Diverged, msg.T("diverged")},
		{engine.Undefined, msg.T("no value")},
		{"", msg.T("settings that do not go together")},
	} {
		classes[v.status] = p.class(ramps[v.status], v.label)
	}
	return classes
}

// paint returns a PNG with a pixel for each cell and y growing upwards. A cell is a class, or nil
// for none, and a share of the way along its ramp.
func (p *painter) paint(columns, rows int, cell func(column, row int) (*class, float64)) ([]byte, error) {
	picture := image.NewPaletted(image.Rect(0, 0, columns, rows), p.colours)
	for row := range rows {
		pixels := picture.Pix[(rows-1-row)*picture.Stride:]
		for column := range columns {
			if c, share := cell(column, row); c != nil {
				c.count++
				pixels[column] = c.ramp.at(share)
			}
		}
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// key lists the classes that were painted. Of many, it keeps the commonest, and sums up the rest.
func (p *painter) key(d msg.Dictionary) []KeyEntry {
	const most = 10
	total, counts := 0, []int{}
	for _, c := range p.classes {
		total += c.count
		counts = append(counts, c.count)
	}
	slices.SortFunc(counts, func(a, b int) int { return cmp.Compare(b, a) })
	least := max(counts[min(most, len(counts))-1], 1)
	entries, rest := []KeyEntry{}, 0
	for _, c := range p.classes {
		if c.count < least || len(entries) == most {
			rest += c.count
			continue
		}
		entries = append(entries, KeyEntry{p.swatch(c.ramp), c.label.In(d), float64(c.count) / float64(total)})
	}
	if rest > 0 {
		entries = append(entries, KeyEntry{[]string{}, msg.T("all the rest").In(d), float64(rest) / float64(total)})
	}
	return entries
}

// scale spreads values over a ramp: logarithmically in their height above a floor.
type scale struct{ floor, low, high, logLow, logSpan float64 }

// fitScale fits a scale to a sample of the sketch's tiles that count, ignoring a share at each end.
// With ownFloor, it measures from just under the least value, as costs of any sign need.
func fitScale(s *maps.Sketch, counts func(maps.Tile) bool, trim float64, ownFloor bool) scale {
	const sampleSide = 128
	var values []float64
	for row := 0; row < len(s.Ys); row += len(s.Ys)/sampleSide + 1 {
		for column := 0; column < len(s.Xs); column += len(s.Xs)/sampleSide + 1 {
			if tile := s.At(column, row); counts(tile) && engine.Finite(float64(tile.Value)) {
				values = append(values, float64(tile.Value))
			}
		}
	}
	if len(values) == 0 {
		return scale{}
	}
	slices.Sort(values)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, values, nil) }
	sc := scale{floor: -1, low: quantile(trim), high: quantile(1 - trim)}
	if ownFloor {
		if sc.floor = 0; sc.low <= 0 {
			sc.floor = sc.low - max(1e-2*(quantile(0.5)-sc.low), 1e-9*(sc.high-sc.low), math.SmallestNonzeroFloat32)
		}
	}
	sc.logLow = math.Log(sc.low - sc.floor)
	sc.logSpan = math.Log(sc.high-sc.floor) - sc.logLow
	return sc
}

func (s *scale) share(value float32) float64 {
	switch x := float64(value); {
	case s.low == s.high:
		return 0.4
	case x <= s.low:
		return 0
	case !(x < s.high):
		return 1
	default:
		return (math.Log(x-s.floor) - s.logLow) / s.logSpan
	}
}

// legend describes a ramp on this scale, or is nil if the values do not differ.
func (s *scale) legend(colours []string, label msg.Text, origin float64, d msg.Dictionary) *Legend {
	if s.low == s.high {
		return nil
	}
	return &Legend{colours, label.In(d), msg.Number(s.low + origin), msg.Number(s.high + origin)}
}
