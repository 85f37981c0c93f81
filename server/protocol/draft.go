package protocol

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/plane"
)

// DraftRequest is sent while the user drags, and is answered by one DraftReply.
type DraftRequest struct {
	Link string `json:"link"`
	Screen
	// PanelsOf is the run, from 1, whose panels come with its marks. That saves running it again for them.
	PanelsOf int `json:"panelsOf,omitempty"`
}

// Grid is what the points of a draft are rounded to.
type Grid struct {
	// Centre is its origin, and Quantum its spacing along x.
	Centre  Vec     `json:"centre"`
	Quantum float64 `json:"quantum"`
	// Aspect is its spacing along y, in quanta. It is 1 if it is left out.
	Aspect float64 `json:"aspect,omitempty"`
}

// GridOver returns a grid on which a domain looks smooth on any screen.
func GridOver(domain r2.Box) Grid {
	centre, units := domain.Center(), plane.Units(domain)
	return Grid{Centre: Vec{centre.X, centre.Y}, Quantum: units.X / 1000, Aspect: units.Y / units.X}
}

// Spacing returns the distances between the grid's points along x and y.
func (g Grid) Spacing() r2.Vec { return r2.Vec{X: g.Quantum, Y: g.Quantum * cmp.Or(g.Aspect, 1)} }

// Screen says how finely a draft is drawn, and which steps' marks go with it.
type Screen struct {
	Grid
	// At is the step on show for each run, with −1 for its last. Without it, there are no marks.
	At []int `json:"at,omitempty"`
}

// Draft is an experiment's paths, thinned for a screen. Its payload has, for each run, `points`
// times four varints (LEB128; the last two zig-zag coded): the change since the last point, from 0,
// in k, in evals, and in x and y counted in quanta from the centre. Points far outside the screen
// are moved in along their ray.
type Draft struct {
	Grid
	Runs []DraftRun `json:"runs"`
}

// DraftReply is a Draft as a message of its own.
type DraftReply struct{ Draft }

// DraftRun is one run of a Draft.
type DraftRun struct {
	Verdict
	Points int `json:"points"`
	// Ticks holds the values of each control's ticks.
	Ticks map[string][]Number `json:"ticks,omitempty"`
	// Detail holds the marks of the step on show.
	Detail EncodedDetail `json:"detail,omitempty"`
}

const (
	// draftBytes is what all the paths of a draft may take: in a lecture hall, the limit is the Wi-Fi.
	draftBytes = 2400
	// leastDotBytes is a byte for each number of a dot.
	leastDotBytes = 4
	// farthest is where points are pulled in to, in quanta: far outside any screen.
	farthest = 1 << 19
	// Moves under the finest gap are dropped at once, and up to the widest if bytes are short. In quanta.
	finestGap, widestGap = 2, 16
	// opening is how many points survive any thinning, since the first steps matter most.
	opening = 24
	// mostDots bounds a sketch that is being made, at many times what can be sent.
	mostDots = 4096
)

type dot struct {
	evals   int64
	k, x, y int32
}

// Sketch gathers a path on a grid of quanta, thinned to what a screen can show.
type Sketch struct {
	centre r2.Vec
	scale  r2.Vec
	dots   []dot
	last   dot
	// Shown is a step that survives any thinning, since its marks are drawn round it.
	Shown int
	// A step is kept if it is a gap away from the last one kept, and then only one in every stride.
	gap           int32
	stride, moves int
	bytes         []byte
}

// A hall makes thousands of sketches a second, which would be most of the server's garbage.
var sketchPool = sync.Pool{New: func() any { return new(Sketch) }}

// NewSketch returns an empty sketch.
func NewSketch(grid Grid) *Sketch {
	s := sketchPool.Get().(*Sketch)
	centre, scale := r2.Vec{X: grid.Centre[0], Y: grid.Centre[1]}, plane.Over(r2.Vec{X: 1, Y: 1}, grid.Spacing())
	*s = Sketch{centre: centre, scale: scale, gap: finestGap, stride: 1, dots: s.dots[:0], bytes: s.bytes[:0]}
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
		if reach*max(s.scale.X, s.scale.Y) > farthest {
			// The direction is scaled first, since the offset itself might overflow.
			direction := plane.Times(r2.Scale(1/reach, offset), s.scale)
			offset = r2.Scale(min(1, farthest/max(math.Abs(direction.X), math.Abs(direction.Y))/reach), offset)
		}
		offset = plane.Times(offset, s.scale)
		s.last = dot{int64(step.Evals), int32(b.First + i), int32(math.RoundToEven(offset.X)), int32(math.RoundToEven(offset.Y))}
		if s.keep(s.last); len(s.dots) >= mostDots {
			s.coarsen()
		}
	}
	return nil
}

// Size is the memory that the sketch's points take.
func (s *Sketch) Size() int {
	const dotBytes = 24
	return dotBytes * len(s.dots)
}

func (s *Sketch) keep(d dot) {
	if n := len(s.dots); n >= opening && int(d.k) != s.Shown {
		if before := s.dots[n-1]; max(d.x-before.x, before.x-d.x, d.y-before.y, before.y-d.y) < s.gap {
			return
		}
		if s.moves++; s.moves < s.stride {
			return
		}
	}
	s.dots, s.moves = append(s.dots, d), 0
}

// coarsen drops short moves first, and then two points in three, which keeps a zig-zag a zig-zag.
func (s *Sketch) coarsen() {
	before, stride := s.dots, 1
	if s.gap < widestGap {
		s.gap *= 2
	} else {
		stride = 3
	}
	later := s.stride * stride
	s.dots, s.stride, s.moves = s.dots[:0], stride, 0
	for _, d := range before {
		s.keep(d)
	}
	s.stride = later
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
		sketchPool.Put(s)
	}
	return payload
}
