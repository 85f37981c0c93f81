package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// mostBuckets is about half the width of a large chart in pixels.
const mostBuckets = 256

// bucket keeps the extremes of the points in one stretch of the axis, so that thinning hides no spike.
type bucket struct {
	index     int
	low, high r2.Vec
}

// series is a curve of any length in bounded memory. It cuts its axis into buckets of equal width,
// and doubles the width whenever there are too many.
type series struct {
	axis    Axis
	buckets []bucket
	// doublings counts how often the buckets have widened. The last bucket ends at x = end.
	doublings int
	end       float64
	// The first point is the last one before the axis, if there is one. The last is the first past it.
	first, last r2.Vec
	started     bool
}

func (s *series) add(x, y float64) {
	if !engine.Finite(y) || s.axis.Log && x <= 0 || s.last.X > s.axis.Max {
		return
	}
	p := r2.Vec{X: x, Y: y}
	if s.last = p; !s.started || x <= s.axis.Min && s.first.X < s.axis.Min {
		s.first, s.started = p, true
	}
	switch {
	case x < s.axis.Min || x > s.axis.Max:
	case x < s.end:
		s.buckets[len(s.buckets)-1].merge(bucket{low: p, high: p})
	default:
		for len(s.buckets) >= mostBuckets {
			s.widen()
		}
		s.open(p)
	}
}

// open puts a point in the bucket where it belongs, which is the last one or a new one.
func (s *series) open(p r2.Vec) {
	const finestLogWidth = 1.0 / (1 << 20)
	width := math.Ldexp(1, s.doublings)
	index := math.Floor((p.X - s.axis.Min) / width)
	s.end = s.axis.Min + (index+1)*width
	if s.axis.Log {
		width *= finestLogWidth
		index = math.Floor(math.Log(p.X/s.axis.Min) / width)
		s.end = s.axis.Min * math.Exp((index+1)*width)
	}
	s.buckets = appendBucket(s.buckets, bucket{int(index), p, p})
}

func (s *series) widen() {
	wider := s.buckets[:0]
	for _, b := range s.buckets {
		b.index /= 2
		wider = appendBucket(wider, b)
	}
	s.buckets, s.doublings = wider, s.doublings+1
}

func appendBucket(buckets []bucket, b bucket) []bucket {
	if last := len(buckets) - 1; last >= 0 && buckets[last].index == b.index {
		buckets[last].merge(b)
		return buckets
	}
	return append(buckets, b)
}

func (b *bucket) merge(other bucket) {
	if other.low.Y < b.low.Y {
		b.low = other.low
	}
	if other.high.Y > b.high.Y {
		b.high = other.high
	}
}

// points lists the curve in order. It is empty if the curve lies wholly off the axis.
func (s *series) points() []r2.Vec {
	if !s.started || s.last.X < s.axis.Min || s.first.X > s.axis.Max {
		return nil
	}
	points := []r2.Vec{s.first}
	keep := func(p r2.Vec) {
		// A point past the axis is needed only to draw the line up to the axis's end.
		if last := points[len(points)-1]; p != last && (p.X <= s.axis.Max || last.X < s.axis.Max) {
			points = append(points, p)
		}
	}
	for _, b := range s.buckets {
		if b.high.X < b.low.X {
			b.low, b.high = b.high, b.low
		}
		keep(b.low)
		keep(b.high)
	}
	keep(s.last)
	return points
}
