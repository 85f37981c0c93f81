package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// expression reads a value, which may be chosen by a test.
func (p *parser) expression() *term {
	first := p.peek()
	if p.accept(wordIf) {
		var test *term
		if p.peek().shape == '(' && !slices.ContainsFunc(p.tokens[p.next:], func(t token) bool { return t.kind == wordThen }) {
			test = p.group()
		} else {
			test = p.nested(p.disjunction)
			p.expect(wordThen, "then")
		}
		yes := p.nested(p.expression)
		p.expect(wordElse, "else")
		return p.choice(first, test, yes, p.nested(p.expression))
	}
	left := p.disjunction()
	switch {
	case p.accept('?'):
		yes := p.nested(p.expression)
		p.expect(':', ":")
		return p.choice(first, left, yes, p.nested(p.expression))
	case p.accept(wordIf):
		test := p.disjunction()
		p.expect(wordElse, "else")
		return p.choice(first, test, left, p.nested(p.expression))
	}
	return left
}

func (p *parser) choice(first token, test, yes, no *term) *term {
	return p.made(first, opIf, p.test(test), yes, no)
}

// test returns t, and refuses it unless it is true or false. A rule may keep a test in a name.
func (p *parser) test(t *term) *term {
	if !t.isTest() && (!p.words || t.op != opName) {
		p.refuse(t.where, msg.T("“{typed}” is not a test. Write a comparison, such as x < 0.", "typed", p.quote(t.where)))
	}
	return t
}

func (t *term) isTest() bool {
	return t.op == opCompare || t.op == opAnd || t.op == opOr || t.op == opNot
}

// inTest reports whether the bracket just read may be the test of a conditional.
func (p *parser) inTest() bool {
	return p.peek().kind == '?' || slices.ContainsFunc(p.open, func(t token) bool { return t.shape == casesOpen })
}

func (p *parser) disjunction() *term { return p.joined(wordOr, opOr, p.conjunction) }

func (p *parser) conjunction() *term { return p.joined(wordAnd, opAnd, p.negation) }

func (p *parser) joined(word kind, op opcode, operand func() *term) *term {
	first := p.peek()
	left := operand()
	for p.accept(word) {
		left = p.made(first, op, p.test(left), p.test(operand()))
	}
	return left
}

func (p *parser) negation() *term {
	if first := p.peek(); p.accept(wordNot) {
		return p.made(first, opNot, p.test(p.nested(p.negation)))
	}
	return p.comparison()
}

// comparison reads a sum, or a chain such as 0 ≤ x ≤ 1.
func (p *parser) comparison() *term {
	first := p.peek()
	operands := []*term{p.sum()}
	var relations []token
	if in := p.peek(); p.accept(wordIn) {
		ends := p.primary()
		if ends.op != opList || len(ends.args) != 2 || p.previous().shape != ']' {
			p.unexpected(in)
		}
		in.op = opAtMost
		operands, relations = []*term{ends.args[0], operands[0], ends.args[1]}, []token{in, in}
	}
	for p.peek().kind == relation {
		relations = append(relations, p.take())
		operands = append(operands, p.sum())
	}
	if relations == nil {
		return operands[0]
	}
	chain := p.made(first, opCompare, operands...)
	chain.relations = relations
	return chain
}

// branch is one case of a piecewise function. The last may have no test.
type branch struct{ test, value *term }

// piecewise nests the branches. Where none holds, the value is the fallback.
func (p *parser) piecewise(first token, branches []branch, fallback *term) *term {
	result := fallback
	for i, b := range slices.Backward(branches) {
		switch {
		case b.test != nil:
			result = p.choice(first, b.test, b.value, result)
		case i < len(branches)-1:
			p.test(b.value)
			fallthrough
		default:
			result = b.value
		}
	}
	return result
}

// cases reads TeX's table of cases: value & test \\ value & otherwise.
func (p *parser) cases(open token) *term {
	var branches []branch
	for more := true; more; more = p.accept(';') && p.peek().kind != closing {
		b := branch{value: p.disjunction()}
		p.expect(column, "&")
		if !p.accept(wordOtherwise) {
			b.test = p.disjunction()
		}
		branches = append(branches, b)
	}
	p.leave(open)
	return p.piecewise(open, branches, noValue)
}

// bracedCases reads Desmos's {test: value, test: value, value}, from after its first test.
func (p *parser) bracedCases(open token, next *term) *term {
	var branches []branch
	for {
		if p.accept(':') {
			branches = append(branches, branch{next, p.expression()})
		} else {
			branches = append(branches, branch{value: next})
		}
		if !p.accept(',') {
			break
		}
		next = p.expression()
	}
	p.leave(open)
	return p.piecewise(open, branches, noValue)
}

// piecewiseCall reads the arguments of a function called piecewise: pairs of a value and a test
// (SymPy), a list of such pairs (Mathematica), or tests and values in turn (MATLAB).
func (p *parser) piecewiseCall(name token, args []*term) *term {
	fallback := noValue
	if args[0].op == opList && p.previous().shape == ']' && len(args) <= 2 {
		fallback = append(args, wholeNumber(0))[1]
		if args = args[:1]; args[0].args[0].op == opList {
			args = args[0].args
		}
	}
	var branches []branch
	for len(args) > 0 {
		switch pair := args[0]; {
		case pair.op == opList && len(pair.args) == 2 && pair.args[1].op == opOtherwise:
			branches = append(branches, branch{value: pair.args[0]})
		case pair.op == opList && len(pair.args) == 2:
			branches = append(branches, branch{pair.args[1], pair.args[0]})
		case len(args) > 1:
			branches, args = append(branches, branch{args[0], args[1]}), args[1:]
		default:
			branches = append(branches, branch{value: args[0]})
		}
		args = args[1:]
	}
	return p.piecewise(name, branches, fallback)
}
