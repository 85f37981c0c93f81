package surfaces

import (
	"cmp"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
)

//go:generate go run ./nativegen

// closedForm is a surface of the library that is written as a formula.
type closedForm struct {
	id          string
	name, about msg.Text
	source      string
	// tex replaces the formula's own typesetting.
	tex string
	// settings go in the alphabetical order of their letters.
	settings []setting
	domain   r2.Box
	start    r2.Vec
	// known lists minima; where it is nil they are searched for.
	known func(param.Values) []r2.Vec
}

// setting ties a letter of the formula to the parameter that gives its value.
type setting struct {
	letter string
	*param.Param
}

func entries(forms ...closedForm) []*Entry {
	list := make([]*Entry, len(forms))
	for i, form := range forms {
		parsed := sync.OnceValue(form.parse)
		list[i] = &Entry{ID: form.id, Name: form.name, About: form.about,
			Build: func(v param.Values) *Surface { return form.build(parsed(), v) }}
		for _, s := range form.settings {
			list[i].Params = append(list[i].Params, s.Param)
		}
	}
	return list
}

func (c closedForm) parse() *formula.Formula {
	f, err := formula.Parse(c.source)
	if err != nil {
		panic(err)
	}
	return f
}

// nativeShare is about how much of a tape's time the generated code takes.
const nativeShare = 0.4

func (c closedForm) build(f *formula.Formula, v param.Values) *Surface {
	var letters []Letter
	var values []float64
	for _, s := range c.settings {
		letters = append(letters, Letter{s.letter, v.Float(s.Key)})
		values = append(values, v.Float(s.Key))
	}
	s := fromFormula(f, letters)
	s.Cost, s.Work = native(c.id, s.Cost.(compiled), values), s.Work*nativeShare
	s.ID, s.Domain, s.Start, s.TeX = c.id, c.domain, c.start, cmp.Or(c.tex, s.TeX)
	if c.known != nil {
		s.Known = c.known(v)
	}
	return s
}

// at lists minima that no setting moves.
func at(points []r2.Vec) func(param.Values) []r2.Vec {
	return func(param.Values) []r2.Vec { return points }
}

// mirrored lists each point with its opposite.
func mirrored(points ...r2.Vec) (both []r2.Vec) {
	for _, w := range points {
		both = append(both, w, r2.Sub(r2.Vec{}, w))
	}
	return both
}

// lattice lists every point whose coordinates are both among those given.
func lattice(coordinates ...float64) (points []r2.Vec) {
	for _, x := range coordinates {
		for _, y := range coordinates {
			points = append(points, r2.Vec{X: x, Y: y})
		}
	}
	return points
}
