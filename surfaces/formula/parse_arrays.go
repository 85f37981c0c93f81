package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// postfixed reads an operand with the indexes, transposes and methods that follow it.
func (p *parser) postfixed() *term {
	first := p.peek()
	inExponent := p.next > 0 && p.previous().kind == '^'
	t := p.primary()
	for {
		next := p.peek()
		adjacent := next.from == p.previous().to
		switch {
		case next.kind == '_' && (!inExponent || first.kind == symbol && t.op == opName):
			t = p.subscripted(first, t)
		case next.kind == transpose:
			p.take()
			t = p.made(first, opTranspose, t)
		case next.kind == element:
			p.take()
			t = p.made(first, opElement, t)
			t.value = next.leaf.value
		case next.kind == method:
			p.take()
			t = p.methodCall(first, t)
		case next.kind == opening && adjacent && p.indexFollows(t):
			open := p.take()
			index := p.contents(open)
			t = p.made(first, opIndex, t, index)
			if index.op == opList {
				t.args = append(t.args[:1], index.args...)
			}
			t.style = open.shape
		default:
			return t
		}
	}
}

// indexFollows reports whether the bracket after t picks an element. Mostly it is a factor, as in
// x[1+y], so it must hold only whole numbers and the indexes of series.
func (p *parser) indexFollows(t *term) bool {
	square := p.peek().shape == '['
	ofBracket := square && p.arrays && p.previous().kind == closing
	if t.op != opName && !ofBracket || !square && p.peek().shape != '(' {
		return false
	}
	depth, counters := 0, 0
	for _, next := range p.tokens[p.next:] {
		switch next.kind {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				single := p.tokens[p.next+2].kind == closing
				return single && p.words || counters > 0 && (single || square) || square && p.arrays
			}
		case symbol:
			if next.leaf.op != opName || !slices.Contains(p.counters(), next.leaf.name) {
				return false
			}
			counters++
		case numeral, '+', '-', ',':
		default:
			return false
		}
	}
	return false
}

// subscripted reads the subscript of base: an index, a label, or the order of a norm.
func (p *parser) subscripted(first token, base *term) *term {
	mark := p.take()
	if base.op != opName && base.op != opNorm {
		p.unexpected(mark)
	}
	index := p.fractionPart()
	if base.op == opNorm {
		return p.normOfOrder(first, base.args[0], index)
	}
	t := p.made(first, opIndex, base, index)
	t.style = '_'
	return t
}

func (p *parser) normOfOrder(first token, vector, order *term) *term {
	if order.op == opNumber && order.value == infinity.value {
		return p.made(first, opMaxNorm, vector)
	}
	return p.made(first, opNormOfOrder, vector, order)
}

// methodCall reads the sum() of x.sum(), whose first argument is x.
func (p *parser) methodCall(first token, receiver *term) *term {
	name, args := p.take(), []*term{receiver}
	if name.kind != function {
		p.unexpected(name)
	}
	if p.peek().shape == '(' {
		args = append(args, p.arguments()...)
	}
	name.from = first.from
	return p.applied(name, args)
}

// list reads the rest of a vector or a matrix, after its first element.
func (p *parser) list(open token, first *term) *term {
	rows, inRow := [][]*term{{first}}, p.matlab || open.shape == matrixOpen
	for {
		separator := p.peek()
		if separator.kind != ',' && separator.kind != ';' && separator.kind != column {
			break
		}
		if p.take(); p.peek().kind == closing {
			break
		}
		if separator.kind == ';' {
			rows = append(rows, nil)
		}
		inRow = inRow || separator.shape == ' '
		rows[len(rows)-1] = append(rows[len(rows)-1], p.listItem())
	}
	p.leave(open)
	if open.shape == '⟨' && len(rows) == 1 && len(rows[0]) == 2 {
		return p.made(open, opDot, rows[0]...)
	}
	if len(rows) == 1 {
		list := p.made(open, opList, rows[0]...)
		if inRow {
			list.style = 'r'
		}
		return list
	}
	list := p.made(open, opList)
	for _, row := range rows {
		if len(row) == 1 {
			list.args = append(list.args, row[0])
		} else {
			list.args = append(list.args, p.made(open, opList, row...))
		}
	}
	return list
}

func (p *parser) listItem() *term {
	if first := p.peek(); p.accept(wordOtherwise) {
		return p.made(first, opOtherwise)
	}
	return p.expression()
}

// matrixByColumns reads R's matrix(c(a, b, c, d), 2), or NumPy's matrix([[a, b], [c, d]]).
func (p *parser) matrixByColumns(name token, args []*term) *term {
	e := args[0].args
	if args[0].op != opList || len(e) != 4 {
		return args[0]
	}
	for _, size := range args[1:] {
		if !size.isNumeral() || size.value != 2 {
			p.refuse(size.where, sizeRule())
		}
	}
	return p.made(name, opList, p.made(name, opList, e[0], e[2]), p.made(name, opList, e[1], e[3]))
}

func sizeRule() msg.Text {
	return msg.T("A vector has two numbers, and a matrix has two rows of two, as in [3 2; 2 6].")
}
