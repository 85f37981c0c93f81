package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/render/canvas"
)

// entry is one thing that a key explains.
type entry struct {
	name string
	// value is written at the right end of the name's first line.
	value string
	// sample draws an example of the thing in a box.
	sample func(p pen, box r2.Box)
	// second, unless nil, fills one more line under the name.
	second func(p pen, line r2.Box, font canvas.Font)
}

// key is a list of entries, laid out in columns.
type key struct {
	font   canvas.Font
	placed []placedEntry
	height float64
}

type placedEntry struct {
	entry
	box   r2.Box
	lines []string
}

// sampleWidth is that of an entry's sample. The name starts at indent.
const sampleWidth, indent = 26, 34

// distinct leaves out entries with no name, or with the name of an earlier one.
func distinct(entries []entry) []entry {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(entries, func(e entry) bool {
		repeated := seen[e.name]
		seen[e.name] = true
		return repeated
	})
}

// isWide reports whether a key fits better beside a picture than under it.
func isWide(room r2.Box) bool { return room.Size().X >= 1.3*room.Size().Y }

// keyPlace says where a key goes.
type keyPlace int

const (
	below keyPlace = iota
	// belowFixed takes the same room however few the entries are.
	belowFixed
	beside
)

func besideIf(condition bool) keyPlace {
	if condition {
		return beside
	}
	return below
}

// placeKey takes a key's room from the right or the bottom of a box, and returns what is left.
func (f *figure) placeKey(room r2.Box, entries []entry, place keyPlace) (key, r2.Box) {
	if f.thumbnail || len(entries) == 0 {
		return key{}, room
	}
	box := room
	if place == beside {
		box.Min.X = room.Max.X - min(max(0.31*room.Size().X, 160), 240)
		room.Max.X = box.Min.X - margin
		return fitKey(box, entries), room
	}
	box.Min.Y = room.Max.Y - 0.3*room.Size().Y
	k := fitKey(box, entries)
	if place == belowFixed {
		k.height = box.Size().Y
	}
	for i := range k.placed {
		k.placed[i].box = k.placed[i].box.Add(xy(0, box.Size().Y-k.height))
	}
	room.Max.Y -= k.height + 6
	return k, room
}

// fitKey lays entries out in a box. Where they do not fit, the type shrinks; then the second lines
// go; then names are cut to one line; then the last entries are left out.
func fitKey(box r2.Box, entries []entry) (k key) {
	short := slices.Clone(entries)
	for i := range short {
		short[i].second = nil
	}
	for _, list := range [][]entry{entries, short} {
		for _, scale := range textScales {
			if k = layOutKey(box, list, scale, 3); k.height <= box.Size().Y {
				return k
			}
		}
	}
	for ; k.height > box.Size().Y; short = short[:max(len(short)-1, 0)] {
		k = layOutKey(box, short, textScales[len(textScales)-1], 1)
	}
	return k
}

func layOutKey(box r2.Box, entries []entry, scale float64, mostLines int) key {
	k := key{font: canvas.Font{Size: scale * nameFont.Size}}
	valueWidth := func(e entry) float64 {
		if e.value == "" {
			return 0
		}
		return k.font.Width(e.value) + 6
	}
	widest := 0.0
	for _, e := range entries {
		if widest = max(widest, indent+k.font.Width(e.name)+valueWidth(e)); e.second != nil {
			widest = max(widest, 200*scale)
		}
	}
	// A name that is too long for half the width wraps, rather than leave the other half empty.
	columns := max(math.Floor((box.Size().X+margin)/(min(widest, 260)+margin)), 1)
	width := (box.Size().X+margin)/columns - margin
	if columns > 1 {
		width = min(width, widest+margin)
	}
	for row := range slices.Chunk(entries, int(columns)) {
		top := box.Min.Y + k.height
		for i, e := range row {
			lines := k.font.Wrap(e.name, width-indent-valueWidth(e)+0.01, mostLines)
			height := float64(len(lines)) * lineHeight(k.font)
			if e.second != nil {
				height += lineHeight(k.font) + 4*scale
			}
			corner, width := xy(box.Min.X+float64(i)*(width+margin), top), width
			if columns > 1 && e.value != "" { // the value must be nearer to its own name than to the next column
				width = indent + k.font.Width(lines[0]) + valueWidth(e)
			}
			k.placed = append(k.placed, placedEntry{e, r2.Box{Min: corner, Max: r2.Add(corner, xy(width, height))}, lines})
			k.height = max(k.height, top+height+3*scale-box.Min.Y)
		}
	}
	return k
}

func (k key) paint(p pen) {
	line := lineHeight(k.font)
	for _, e := range k.placed {
		corner := e.box.Min
		if e.sample != nil {
			e.sample(p, r2.Box{Min: xy(corner.X, corner.Y+line/2-6), Max: xy(corner.X+sampleWidth, corner.Y+line/2+6)})
			corner.X += indent
		}
		p.write(e.value, k.font, p.grey(), xy(e.box.Max.X, corner.Y+line/2), right)
		if corner.Y = p.writeLines(e.lines, k.font, p.theme.Ink, corner); e.second != nil {
			e.second(p, r2.Box{Min: corner, Max: xy(e.box.Max.X, corner.Y+line)}, canvas.Font{Size: k.font.Size * noteFont.Size / nameFont.Size})
		}
	}
}

// paintKey places and draws a key, and returns the room that is left.
func (p pen) paintKey(room r2.Box, entries []entry, place keyPlace) r2.Box {
	k, rest := p.placeKey(room, entries, place)
	k.paint(p)
	return rest
}

// across is the level line through the middle of a sample's box.
func across(box r2.Box) []r2.Vec {
	return []r2.Vec{xy(box.Min.X, box.Center().Y), xy(box.Max.X, box.Center().Y)}
}
