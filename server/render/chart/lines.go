// Package chart decides what the charts of an experiment show. The page gets them as options for
// ECharts, and package figure draws the same data.
package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
)

// Lines is a chart of curves, in no language yet.
type Lines struct {
	ID          string
	Title, Note msg.Text
	X, Y        Axis
	Curves      []Curve
	// Band, unless nil, lies behind the curves.
	Band *Band
	// Keyed says that the page must list the curves' names, since nothing else on it does.
	Keyed bool
}

// Axis is one side of a chart.
type Axis struct {
	Name msg.Text
	// Min and Max are its ends. One that is infinite is left to fit the curves.
	Min, Max float64
	Log      bool
	// Whole says that ticks belong only at whole numbers.
	Whole bool
	// Choices, unless nil, names the values 0, 1, 2, …
	Choices []string
}

// FittedAxis returns an axis whose ends fit the curves.
func FittedAxis(name msg.Text, log bool) Axis {
	return Axis{Name: name, Min: math.Inf(-1), Max: math.Inf(1), Log: log}
}

// Curve is one line of a chart.
type Curve struct {
	// Name is empty for a curve that has no entry in a key.
	Name msg.Text
	// Points has a gap wherever y is NaN.
	Points []r2.Vec
	Stroke Stroke
	// Glyph, unless empty, marks each point.
	Glyph string
}

// Stroke is the look of a curve.
type Stroke struct {
	Colour         string
	Width, Opacity float64
	Dashed         bool
}

// Solid is the stroke of most curves.
func Solid(colour string) Stroke { return Stroke{colour, 2, 1, false} }

func dashed(colour string) Stroke { return Stroke{colour, 1.5, 1, true} }

// faint is for a curve that is a background to the others.
func faint(colour string) Stroke { return Stroke{colour, 1, 0.35, false} }

// predicted is broad and pale, so that it shows even where the measured curve lies on it.
func predicted(colour string) Stroke { return Stroke{colour, 8, 0.25, false} }

// Band is the area between two curves with the same values of x.
type Band struct {
	Lower, Upper []r2.Vec
	Colour       string
	Opacity      float64
}

// GlyphRadius is that of the marks on a curve's points, in CSS pixels.
const GlyphRadius = 2.5

// Extent returns the least and the greatest y; +Inf and −Inf if there is none.
func (c *Lines) Extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, curve := range c.Curves {
		for _, p := range curve.Points {
			if !math.IsNaN(p.Y) {
				low, high = min(low, p.Y), max(high, p.Y)
			}
		}
	}
	return low, high
}

// decades is how far a log axis reaches below the highest starting value: past a float64's digits.
const decades = 18

// fitY sets the vertical axis's ends where the curves alone would give poor ones. Values above the
// ceiling, unless it is 0, are cut off, so that one diverging curve cannot flatten the rest.
func (c *Lines) fitY(ceiling float64) {
	low, high := c.Extent()
	if ceiling != 0 && high > ceiling {
		high, c.Y.Max = ceiling, ceiling
	}
	if c.Y.Log = c.Y.Log && high > 0; !c.Y.Log {
		if low >= 0 && high == 1 { // a share, which must not seem able to pass 1
			c.Y.Max = 1
		}
		return
	}
	c.Y.Min, c.Y.Max = c.logFloor(high), math.Pow10(int(min(math.Floor(math.Log10(high))+1, 308)))
	// Values lost in rounding plainly belong on the bottom edge; a zero among ordinary values needs a note.
	if low < c.Y.Min && c.Y.Min > 1e-12*high {
		c.Note = msg.Sentences(c.Note, msg.T("Values below {floor}, zero included, lie on the bottom edge.", "floor", c.Y.Min))
	}
	for _, curve := range c.Curves {
		for i := range curve.Points {
			curve.Points[i].Y = max(curve.Points[i].Y, c.Y.Min)
		}
	}
}

func (c *Lines) logFloor(high float64) float64 {
	least, start := high, 0.0
	for _, curve := range c.Curves {
		for i, p := range curve.Points {
			if p.Y > 0 {
				least = min(least, p.Y)
			} else {
				least = min(least, high/1000) // room to see it drop
			}
			if i == 0 {
				start = max(start, p.Y)
			}
		}
	}
	power := math.Floor(math.Log10(max(least, min(start, high)*math.Pow10(-decades), 1e-300)))
	return math.Pow10(int(power))
}
