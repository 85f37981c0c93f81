package experiment

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
)

// count is how many values a key's list has, whether or not they are numbers.
func (q *query) count(key string) int {
	if q.values[key] == "" {
		return 0
	}
	return strings.Count(width.Fold.String(q.values[key]), ",") + 1
}

// inPlane reports whether the link gives a domain or a start in two variables.
func (q *query) inPlane() bool { return q.count("domain") == 4 || q.count("start") == 2 }

// asksForCurve reports whether a link's formula is a curve. A constant is one only over a curve's domain.
// Constraints, in the formula or under "st", can bring the second variable in.
func (q *query) asksForCurve(f *formula.Formula, constraints []formula.Constraint) bool {
	for _, text := range q.lists["st"] {
		more, _ := formula.ParseConstraints(text, f.Variables()) // a mistake is reported when they are read
		constraints = slices.Concat(constraints, more)
	}
	return fitCurve(constraints) && !q.inPlane() && (f.OneVariable() || f.FitsCurve() && q.count("domain") == 2)
}

func fitCurve(constraints []formula.Constraint) bool {
	return !slices.ContainsFunc(constraints, func(c formula.Constraint) bool { return !c.FitsCurve() })
}

// typedSurface makes the landscape's formula into a curve or a surface.
func (l *Landscape) typedSurface(letters []surfaces.Letter) *surfaces.Surface {
	if l.curve {
		return surfaces.TypedCurve(l.formula, letters)
	}
	return surfaces.Typed(l.formula, letters)
}

// CouldBeCurve reports whether the landscape is a surface only because its link gives a domain or
// a start in two variables.
func (l *Landscape) CouldBeCurve() bool {
	return l.formula != nil && !l.curve && l.formula.OneVariable() && fitCurve(l.constraints)
}

// parseDomain reads a,b for a curve, and four numbers otherwise.
func (l *Landscape) parseDomain(typed string) (r2.Box, error) {
	if !l.curve {
		return linktext.ParseBox("domain", typed)
	}
	n, err := linktext.ParseNumbers("domain", "a,b", typed)
	if err != nil {
		return r2.Box{}, err
	}
	if n[0] >= n[1] {
		return r2.Box{}, msg.T("The domain of a curve is a,b, and a must be below b.")
	}
	_, err = linktext.Box("domain", [4]float64{n[0], n[1], 0, 1})
	return plane.Interval(n[0], n[1]), err
}

func formatDomain(domain r2.Box) string {
	if plane.Flat(domain) {
		return linktext.FormatNumbers(domain.Min.X, domain.Max.X)
	}
	return linktext.FormatBox(domain)
}

// parseStart reads x for a curve, and x,y otherwise.
func (l *Landscape) parseStart(typed string) (r2.Vec, error) {
	form := "x,y"
	if l.curve {
		form = "x"
	}
	n, err := linktext.ParseNumbers("start", form, typed)
	if err != nil {
		return r2.Vec{}, err
	}
	return r2.Vec{X: n[0], Y: append(n, 0)[1]}, nil
}

func (l *Landscape) formatStart(w r2.Vec) string {
	if l.curve {
		return linktext.FormatNumbers(w.X)
	}
	return linktext.FormatNumbers(w.X, w.Y)
}
