package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// A series is a sum or a product over an index. Its arguments are its body, and then either its
// two limits, or the vector whose elements the index takes, or nothing: then the index is 1 and 2.

// series reads what follows ∑ or ∏: its limits, in either order, and its body.
func (p *parser) series(sign token) *term {
	var index string
	var from, to *term
	for range 2 {
		if mark := p.peek(); p.accept('_') {
			index, from = p.lowerLimit(mark)
		} else if p.accept('^') {
			to = p.fractionPart()
		}
	}
	if (from == nil) != (to == nil) {
		p.refuse(p.since(sign), limitsRule())
	}
	body := p.product()
	if index == "" {
		body.walk(func(t *term) bool {
			if t.op == opIndex && t.args[1].op == opName && index == "" {
				index = t.args[1].name
			}
			return true
		})
	}
	if index == "" { // ∑x² adds up the elements
		return p.made(sign, map[opcode]opcode{opSeriesSum: opTotal, opSeriesProduct: opProduct}[sign.op], body)
	}
	t := p.made(sign, sign.op, body)
	if t.name = index; from != nil {
		t.args = append(t.args, from, to)
	}
	return t
}

func limitsRule() msg.Text {
	return msg.T("The limits of a sum or a product must be whole numbers, as in {example}.", "example", `\sum_{i=1}^{2}`)
}

// lowerLimit reads the i=1 under a series, or a bare i.
func (p *parser) lowerLimit(mark token) (index string, from *term) {
	open := p.peek()
	if p.accept(opening) {
		p.enter(open)
		defer p.leave(open)
	}
	name := p.take()
	if name.kind != symbol || name.leaf.op != opName {
		p.refuse(p.since(mark), limitsRule())
	}
	if open.kind == opening && p.peek().op == opEqual && p.accept(relation) {
		from = p.sum()
	}
	return name.leaf.name, from
}

func (t *term) isSeries() bool {
	return t.op == opSeriesSum || t.op == opSeriesProduct || t.op == opSeriesList
}

// mentions reports whether t uses a name that no series inside it binds.
func (t *term) mentions(name string) (found bool) {
	t.walk(func(t *term) bool {
		found = found || t.op == opName && t.name == name
		return !found && (!t.isSeries() || t.name != name)
	})
	return found
}

// extendSeries adds right to the body of the series that left ends with, if right uses its
// index: ∑ xᵢ² − cos xᵢ is often printed with no bracket. It reports whether it did.
func (p *parser) extendSeries(left *term, leftEnd int, op opcode, right *term) bool {
	last := left
	for last.op == opAdd || last.op == opSub || last.op == opMul || last.op == opNeg {
		last = last.args[len(last.args)-1]
	}
	if last.op != opSeriesSum || last.where.to != leftEnd || last.style == '(' {
		return false
	}
	if !right.mentions(last.name) {
		if last.style == '+' {
			p.refuse(right.where, msg.T("It is not clear whether “{typed}” is inside the sum. Put the terms of the sum in brackets.",
				"typed", p.quote(right.where)))
		}
		return false
	}
	last.args[0] = &term{op: op, args: []*term{last.args[0], right}, where: extent{last.args[0].where.from, right.where.to}}
	last.style, last.where.to, left.where.to = '+', right.where.to, right.where.to
	return true
}

// loop reads the "for i in range(2)" that follows a body in Python or Julia.
func (p *parser) loop(first token, op opcode, body *term) *term {
	p.take()
	name := p.take()
	if name.kind != symbol || name.leaf.op != opName {
		p.unexpected(name)
	}
	if !p.accept(relation) {
		p.expect(wordIn, "in")
	}
	args := []*term{body, p.sum()}
	if over := args[1]; over.op == opRange {
		limits := append([]*term{wholeNumber(0)}, over.args...)[len(over.args)-1:]
		last := &term{op: opSub, args: []*term{limits[1], wholeNumber(1)}, where: over.where}
		if limits[1].isNumeral() && limits[1].value >= 1 && limits[1].value <= maxTerms {
			last = wholeNumber(int(limits[1].value) - 1)
		}
		args = []*term{body, limits[0], last}
	} else if p.accept(':') {
		args = append(args, p.sum())
	}
	t := p.made(first, op, args...)
	t.name, t.style = name.leaf.name, '('
	return t
}

// seriesCall makes a series of sum(body for …) or of Mathematica's Sum[body, {i, 1, 2}].
func (p *parser) seriesCall(name token, args []*term) *term {
	op, ok := map[opcode]opcode{opTotal: opSeriesSum, opProduct: opSeriesProduct}[name.op]
	var t *term
	switch last := args[len(args)-1]; {
	case ok && len(args) == 1 && last.op == opSeriesList:
		t = p.made(name, op, last.args...)
		t.name = last.name
	case ok && len(args) == 2 && last.op == opList && last.args[0].op == opName && (len(last.args) == 2 || len(last.args) == 3):
		limits := append([]*term{wholeNumber(1)}, last.args[1:]...)[len(last.args)-2:]
		t = p.made(name, op, append(args[:1], limits...)...)
		t.name = last.args[0].name
	default:
		return nil
	}
	t.style = '('
	return t
}

// counters lists the names that the text uses as the index of a series.
func (p *parser) counters() (names []string) {
	for i, t := range p.tokens[:len(p.tokens)-1] {
		if i == 0 || t.kind != symbol || t.leaf.op != opName {
			continue
		}
		before, after := p.tokens[i-1], p.tokens[i+1]
		if before.kind == wordFor || before.shape == '{' && (after.kind == ',' || after.shape == '=') && !slices.Contains([]string{"x", "y"}, t.leaf.name) {
			names = append(names, t.leaf.name)
		}
	}
	return names
}
