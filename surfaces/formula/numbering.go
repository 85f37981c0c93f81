package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// numbering says whether the elements of vectors count from 0 or from 1. Languages differ, so a
// first build only collects the indexes, and settle then decides from them.
type numbering struct {
	first   int
	settled bool
	indexes []indexUse
}

type indexUse struct {
	index int
	term  *term
}

// index builds an element of a vector or a matrix, or a row of a matrix.
func (b *builder) index(t *term, s *scope) value {
	v := b.build(t.args[0], s)
	for _, arg := range t.args[1:] {
		if v.shape == Number {
			b.require(t.args[0], v, Vector)
		}
		i, isWhole := b.wholeNumber(arg, s)
		if !isWhole || i < 0 || i > 2 || b.settled && (i < b.first || i > b.first+1) {
			b.refuseElement(t)
		}
		if !b.settled {
			b.indexes, i = append(b.indexes, indexUse{i, t}), b.first
		}
		if i -= b.first; v.shape == Matrix {
			v = value{Vector, [4]ref{v.at[2*i], v.at[2*i+1]}}
		} else {
			v = scalar(v.at[i])
		}
	}
	return v
}

func (b *builder) refuseElement(t *term) {
	b.refuse(t.where, msg.T("“{typed}” is not a variable: a vector has two elements, numbered 1 and 2, or 0 and 1.", "typed", b.quote(t.where)))
}

func (b *builder) settle() {
	find := func(i int) int { return slices.IndexFunc(b.indexes, func(u indexUse) bool { return u.index == i }) }
	zero, two := find(0), find(2)
	switch {
	case zero >= 0 && two >= 0:
		b.refuseElement(b.indexes[max(zero, two)].term)
	case zero >= 0:
		b.first = 0
	case two < 0: // square brackets count from 0 in Python, and from 1 in R and Julia
		for _, u := range b.indexes {
			if name := b.quote(u.term.args[0].where); u.term.style == '[' && b.rule != nil {
				b.ambiguous(u.term.where, name+"(1)", name+"(2)")
			} else if u.term.style == '[' {
				b.ambiguous(u.term.where, name+"1", name+"2")
			}
		}
	}
	b.settled, b.indexes = true, nil
}
