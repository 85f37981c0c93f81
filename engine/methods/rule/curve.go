package rule

import (
	"regexp"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
)

// Confine implements formula.Run.
func (l *loop) Confine(v r2.Vec) r2.Vec { return l.s.Confine(v) }

func (tilted) Confine(v r2.Vec) r2.Vec { return v }

// gapOrMatrix matches a vector or a matrix of gaps in a worked line, or else one gap.
var gapOrMatrix = regexp.MustCompile(`\\begin\{pmatrix\}[@&\\]+\\end\{pmatrix\}|@`)

// firstElements makes each vector or matrix of an equation a point with only its first element,
// which is all that counts on a curve.
func firstElements(e draw.Equation) draw.Equation {
	rest := e.Numbers
	e.Numbers = nil
	e.Worked = gapOrMatrix.ReplaceAllStringFunc(e.Worked, func(match string) string {
		number := rest[0]
		if x, ok := number.(float64); ok && match != "@" {
			number = r2.Vec{X: x}
		}
		e.Numbers, rest = append(e.Numbers, number), rest[strings.Count(match, "@"):]
		return "@"
	})
	return e
}
