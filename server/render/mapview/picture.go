package mapview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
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
		{engine.Infeasible, msg.T("infeasible")},
		{engine.Undefined, msg.T("no value")},
		{"", msg.T("settings that do not go together")},
	} {
		classes[v.status] = p.class(ramps[v.status], v.label)
	}
	return classes
}

// paint returns a picture with a pixel for each cell and y growing upwards. A cell is a class, or nil
// for none, and a share of the way along its ramp.
func (p *painter) paint(turn maps.Turn, columns, rows int, cell func(column, row int) (*class, float64)) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, columns, rows), p.colours)
	defer turn.Release()
	for row := range rows {
		_ = turn.Yield() // after an error it waits no more, and the rest is quick
		pixels := picture.Pix[(rows-1-row)*picture.Stride:]
		for column := range columns {
			if c, share := cell(column, row); c != nil {
				c.count++
				pixels[column] = c.ramp.at(share)
			}
		}
	}
	return picture
}

// key lists the classes that were painted. Of many, it keeps the commonest, and sums up the rest.
func (p *painter) key(d msg.Dictionary) []protocol.MapKeyEntry {
	const most = 10
	total, counts := 0, []int{}
	for _, c := range p.classes {
		total += c.count
		counts = append(counts, c.count)
	}
	slices.SortFunc(counts, func(a, b int) int { return cmp.Compare(b, a) })
	least := max(counts[min(most, len(counts))-1], 1)
	entries, rest := []protocol.MapKeyEntry{}, 0
	for _, c := range p.classes {
		if c.count < least || len(entries) == most {
			rest += c.count
			continue
		}
		entries = append(entries, protocol.MapKeyEntry{Colours: p.swatch(c.ramp), Label: c.label.In(d), Share: float64(c.count) / float64(total)})
	}
	if rest > 0 {
		entries = append(entries, protocol.MapKeyEntry{Colours: []string{}, Label: msg.T("all the rest").In(d), Share: float64(rest) / float64(total)})
	}
	roundShares(entries)
	return entries
}

// roundShares rounds to whole percents, or to tenths if a share is small. It keeps the sum, by the largest remainder method.
func roundShares(entries []protocol.MapKeyEntry) {
	parts := 100.0
	if slices.ContainsFunc(entries, func(e protocol.MapKeyEntry) bool { return e.Share < 0.01 }) {
		parts = 1000
	}
	remainders, missing := make([]float64, len(entries)), 0.0
	for i := range entries {
		entries[i].Share, remainders[i] = math.Modf(parts * entries[i].Share)
		missing += remainders[i]
	}
	for range int(math.Round(missing)) {
		i := slices.Index(remainders, slices.Max(remainders))
		entries[i].Share, remainders[i] = entries[i].Share+1, -1
	}
	for i := range entries {
		entries[i].Share /= parts
	}
}
