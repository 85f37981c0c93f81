package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// mostBuckets is about the width of a chart in pixels.
const mostBuckets = 256

type point = r2.Vec

// bucket keeps the extremes of consecutive points, so that thinning hides no spike.
type bucket struct{ low, high point }

// series is a curve of any length in bounded memory: when its buckets are full, neighbours merge.
type series struct {
	buckets       []bucket
	first, last   point
	width, filled int
}

func (s *series) add(x, y float64) {
	if !engine.Finite(y) {
		return
	}
	p := point{X: x, Y: y}
	s.last = p
	if s.width == 0 {
		s.first, s.width, s.filled = p, 1, 1
	}
	if s.filled < s.width {
		end := &s.buckets[len(s.buckets)-1]
		*end, s.filled = merge(*end, bucket{p, p}), s.filled+1
		return
	}
	if len(s.buckets) == mostBuckets {
		for i := range mostBuckets / 2 {
			s.buckets[i] = merge(s.buckets[2*i], s.buckets[2*i+1])
		}
		s.buckets, s.width = s.buckets[:mostBuckets/2], 2*s.width
	}
	s.buckets, s.filled = append(s.buckets, bucket{p, p}), 1
}

func merge(a, b bucket) bucket {
	if b.low.Y < a.low.Y {
		a.low = b.low
	}
	if b.high.Y > a.high.Y {
		a.high = b.high
	}
	return a
}

// points lists the curve in order, with its two ends.
func (s *series) points() []point {
	if len(s.buckets) == 0 {
		return nil
	}
	points := []point{s.first}
	keep := func(p point) {
		if p != points[len(points)-1] {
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

// extent returns the least and the greatest value of the curves; +Inf and −Inf if they are empty.
func extent(curves []Curve) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, c := range curves {
		for _, p := range c.Points {
			low, high = min(low, p.Y), max(high, p.Y)
		}
	}
	return low, high
}
