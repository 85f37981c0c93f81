package draw

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
)

// OnSurface returns marks as the picture of a surface shows them. On a curve, a point moves up to
// its cost, an ellipse becomes the interval that it covers, and a box becomes an upright band.
// Shapes that mean nothing in one variable are left out.
func OnSurface(s *surfaces.Surface, marks ...Mark) []Mark {
	if !s.IsCurve() {
		return marks
	}
	var shown []Mark
	for _, m := range marks {
		at := slices.Clone(m.At)
		switch {
		case m.Edge == Bottom:
		case m.Edge == Left:
			continue
		case m.Shape == Points, m.Shape == Label, m.Shape == Path, m.Shape == Segments:
			liftAll(s, at)
		case m.Shape == Arrows:
			liftAll(s, at)
			levelLostHeads(at)
		case m.Shape == Ellipses:
			m.Shape, at = Segments, intervals(s, at)
		case m.Shape == Boxes:
			bands(s.Window(), at)
		default:
			continue
		}
		m.At = at
		shown = append(shown, m)
	}
	return shown
}

func liftAll(s *surfaces.Surface, points []r2.Vec) {
	for i, w := range points {
		points[i] = s.Drawn(w)
	}
}

// levelLostHeads draws level an arrow that ends where the cost has no value.
func levelLostHeads(pairs []r2.Vec) {
	for i := 1; i < len(pairs); i += 2 {
		if math.IsNaN(pairs[i].Y) {
			pairs[i].Y = pairs[i-1].Y
		}
	}
}

func intervals(s *surfaces.Surface, ellipses []r2.Vec) (pairs []r2.Vec) {
	for e := range slices.Chunk(ellipses, 3) {
		centre, reach := s.Drawn(e[0]), r2.Vec{X: math.Hypot(e[1].X, e[2].X)}
		pairs = append(pairs, r2.Sub(centre, reach), r2.Add(centre, reach))
	}
	return pairs
}

// bands makes boxes reach past the top and the bottom of any view near the window.
func bands(window r2.Box, corners []r2.Vec) {
	beyond := 10 * window.Size().Y
	for i := 1; i < len(corners); i += 2 {
		corners[i-1].Y, corners[i].Y = window.Min.Y-beyond, window.Max.Y+beyond
	}
}

// Parabola returns the graph of height + slope·d + ½·curvature·d² through a point of a curve's
// picture, for d from one distance to another.
func Parabola(through r2.Vec, slope, curvature, from, to float64) []r2.Vec {
	const pieces = 64
	points := make([]r2.Vec, pieces+1)
	for i := range points {
		d := from + (to-from)*float64(i)/pieces
		points[i] = r2.Vec{X: through.X + d, Y: through.Y + d*(slope+curvature*d/2)}
	}
	return points
}

// scalar is a number that stands where an equation has a vector or a matrix in two variables.
type scalar float64

// InOneVariable returns the equation with numbers in place of its vectors and matrices.
func (e Equation) InOneVariable() Equation {
	e.Numbers = slices.Clone(e.Numbers)
	for i, number := range e.Numbers {
		switch v := number.(type) {
		case r2.Vec:
			e.Numbers[i] = scalar(v.X)
		case surfaces.Sym:
			e.Numbers[i] = scalar(v.XX)
		}
	}
	return e
}

var (
	termOpening = regexp.MustCompile(`(\\term\{\w+\}\{|\\,|\s)*$`)
	operatorEnd = regexp.MustCompile(`(^|[-+=&(,|{<>/]|\\(quad|cdot|times|odot|le|ge|to|))$`)
)

// needsBrackets reports whether a scalar after this TeX would run into a factor or a sign.
func (x scalar) needsBrackets(tex string) bool {
	tex = termOpening.ReplaceAllString(tex, "")
	endsIn := func(sign string) bool { return strings.HasSuffix(tex, sign) }
	return !operatorEnd.MatchString(tex) || x < 0 && slices.ContainsFunc([]string{"+", "-", "dot", "times"}, endsIn)
}
