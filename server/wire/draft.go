package wire

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// Draft is the whole reply to a slider in mid-drag.
type Draft struct {
	Type    string     `json:"type"`
	Centre  [2]float64 `json:"centre"`
	Quantum float64    `json:"quantum"`
	Runs    []DraftRun `json:"runs"`
}

// DraftRun is one run of a Draft.
type DraftRun struct {
	Verdict
	Points int                 `json:"points"`
	Ticks  map[string][]Number `json:"ticks,omitempty"`
	Detail json.RawMessage     `json:"detail,omitempty"`
}

const (
	// draftBytes is what all the paths of a draft may take: a hall's real limit is its Wi-Fi.
	draftBytes = 2400
	// leastDotBytes is a byte for each number of a dot.
	leastDotBytes = 4
	// farthest is where points are pulled in to, in quanta: far outside any screen.
	farthest = 1 << 19
	// Moves under the finest gap are dropped at once, and up to the widest if bytes are short. In quanta.
	finestGap, widestGap = 2, 16
	// opening is how many points survive any thinning, since the first steps tell the story.
	opening = 24
)

type dot struct {
	evals   int64
	k, x, y int32
}

// Sketch gathers a path on a grid of quanta, thinned to what a screen can show.
type Sketch struct {
	centre r2.Vec
	scale  float64
	dots   []dot
	last   dot
	gap    int32
	bytes  []byte
}

// A hall makes thousands of sketches a second, which would be most of the server's garbage.
var spareSketches = sync.Pool{New: func() any { return new(Sketch) }}

// NewSketch returns an empty sketch.
func NewSketch(centre r2.Vec, quantum float64) *Sketch {
	s := spareSketches.Get().(*Sketch)
	*s = Sketch{centre: centre, scale: 1 / quantum, gap: finestGap, dots: s.dots[:0], bytes: s.bytes[:0]}
	return s
}

// Add takes the next batch of steps.
func (s *Sketch) Add(b *engine.Batch) error {
	for i := range b.Steps {
		step := &b.Steps[i]
		offset := r2.Sub(step.W, s.centre)
		reach := max(math.Abs(offset.X), math.Abs(offset.Y))
		if !engine.Finite(reach) {
			continue
		}
		scale := s.scale
		if reach*scale > farthest {
			scale = farthest / reach
		}
		s.last = dot{int64(step.Evals), int32(b.First + i), int32(math.RoundToEven(offset.X * scale)), int32(math.RoundToEven(offset.Y * scale))}
		if len(s.dots) < opening || apart(s.dots[len(s.dots)-1], s.last, finestGap) {
			s.dots = append(s.dots, s.last)
		}
	}
	return nil
}

func apart(a, b dot, gap int32) bool { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) >= gap }

// coarsen drops short moves first, and then two points in three, which keeps a zig-zag a zig-zag.
func (s *Sketch) coarsen() {
	s.gap = min(2*s.gap, 2*widestGap)
	kept := s.dots[:opening]
	for i, d := range s.dots[opening:] {
		if s.gap <= widestGap && apart(kept[len(kept)-1], d, s.gap) || s.gap > widestGap && i%3 == 2 {
			kept = append(kept, d)
		}
	}
	s.dots = kept
}

func (s *Sketch) encode() {
	if n := len(s.dots); n > 0 && s.dots[n-1].k != s.last.k {
		s.dots = append(s.dots, s.last)
	}
	out := s.bytes[:0]
	var previous dot
	for _, d := range s.dots {
		out = binary.AppendUvarint(out, uint64(d.k-previous.k))
		out = binary.AppendUvarint(out, uint64(d.evals-previous.evals))
		out = binary.AppendVarint(out, int64(d.x-previous.x))
		out = binary.AppendVarint(out, int64(d.y-previous.y))
		previous = d
	}
	s.bytes = out
}

// Pack encodes the runs' sketches within the budget, thinning the longest first, and sets the
// headers' Points. The sketches must not be used again.
func Pack(sketches []*Sketch, headers []Draft) []byte {
	size := 0
	for _, s := range sketches {
		for len(s.dots) > draftBytes/leastDotBytes {
			s.coarsen()
		}
		s.encode()
		size += len(s.bytes)
	}
	for size > draftBytes {
		longest := slices.MaxFunc(sketches, func(a, b *Sketch) int { return len(a.dots) - len(b.dots) })
		if len(longest.dots) <= 2*opening {
			break
		}
		size -= len(longest.bytes)
		longest.coarsen()
		longest.encode()
		size += len(longest.bytes)
	}
	payload := make([]byte, 0, size)
	for i, s := range sketches {
		payload = append(payload, s.bytes...)
		for _, header := range headers {
			header.Runs[i].Points = len(s.dots)
		}
		spareSketches.Put(s)
	}
	return payload
}
