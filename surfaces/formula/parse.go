package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// parser builds the syntax tree by recursive descent. From loosest to tightest: sums, products
// (written or implied), signs, powers.
type parser struct {
	source
	tokens []token
	next   int
	// open holds the opening brackets that are not yet closed.
	open []token
	// unbracketed counts the levels that nest without brackets, as in x^x^x or sin sin x.
	unbracketed int
	// barsNest reads a bar before an operand as opening even inside bars, as |x-2|y|| needs.
	barsNest bool
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) previous() token { return p.tokens[p.next-1] }

func (p *parser) take() token {
	t := p.peek()
	if t.kind != end {
		p.next++
	}
	return t
}

// since is the stretch from the start of t to the end of what has been read.
func (p *parser) since(t token) stretch { return stretch{t.from, p.previous().to} }

func (p *parser) formula() *term {
	if p.peek().kind == end {
		p.refuse(stretch{}, msg.T("The formula is empty. Try x^2 + y^2."))
	}
	root := p.sum()
	if t := p.peek(); t.kind != end {
		p.unexpected(t)
	}
	return root
}

func (p *parser) sum() *term {
	left := p.product()
	for {
		switch p.peek().kind {
		case '+':
			p.plus()
			left = apply(opAdd, left, p.product())
		case '-':
			p.take()
			left = apply(opSub, left, p.product())
		default:
			return left
		}
	}
}

// plus takes a plus sign. Two operators in a row betray a link whose spaces became plus signs.
func (p *parser) plus() {
	first := p.take()
	if second := p.peek(); second.kind == '+' || second.kind == '*' {
		where := stretch{first.from, second.to}
		p.refuse(where, msg.T("“{typed}” is not allowed. In a link, + is a plus sign and a space is written %20.",
			"typed", p.quote(where)))
	}
}

func (p *parser) product() *term {
	first := p.peek()
	left := p.signed()
	for {
		switch {
		case p.peek().kind == '*':
			p.take()
			left = apply(opMul, left, p.signed())
		case p.peek().kind == '/':
			slash := p.take()
			left = apply(opDiv, left, p.signed())
			if p.factorFollows() {
				p.refuseReach(first, slash)
			}
		case p.factorFollows():
			left = apply(opMul, left, p.impliedFactor())
		default:
			return left
		}
	}
}

// factorFollows reports whether a factor comes next, with no operator before it.
func (p *parser) factorFollows() bool {
	t := p.peek()
	if t.kind == bar {
		return len(p.open) == 0 || p.open[len(p.open)-1].kind != bar || p.barsNest && p.tokens[p.next+1].beginsOperand()
	}
	return t.beginsOperand()
}

func (t token) beginsOperand() bool {
	return slices.Contains([]kind{numeral, symbol, function, radical, fraction, opening}, t.kind)
}

func (p *parser) impliedFactor() *term {
	before, first := p.previous(), p.peek()
	if first.kind == numeral {
		p.refuse(first.stretch, msg.T("An operator is missing before “{typed}”. Put *, ^ or + there.", "typed", p.quote(first.stretch)))
	}
	isCoefficient := before.kind == numeral && (p.next < 2 || p.tokens[p.next-2].kind != '^')
	factor := p.power()
	if isCoefficient && first.kind != opening && factor.op == opDiv && factor.args[0].isNumeral() && factor.args[1].isNumeral() {
		whole, part := p.quote(before.stretch), p.quote(p.since(first))
		p.ambiguous(p.since(before), whole+"*"+part, "("+whole+"+"+part+")")
	}
	return factor
}

func (p *parser) signed() *term {
	switch p.peek().kind {
	case '+':
		p.plus()
		return p.signed()
	case '-':
		p.take()
		return apply(opNeg, p.signed())
	}
	return p.power()
}

func (p *parser) power() *term {
	first := p.peek()
	base := p.primary()
	if p.peek().kind != '^' {
		return base
	}
	caret := p.take()
	p.refuseRaisedTwice(first, caret)
	exponent := p.nested(p.signed)
	if p.exponentMayGoOn(base, exponent) {
		p.refuseReach(first, caret)
	}
	return apply(opPow, base, exponent)
}

// nested reads one level further in.
func (p *parser) nested(read func() *term) *term {
	if p.unbracketed++; p.unbracketed > MaxNesting {
		p.tooDeep(p.peek())
	}
	inner := read()
	p.unbracketed--
	return inner
}

func (p *parser) primary() *term {
	switch t := p.take(); t.kind {
	case numeral, symbol:
		return t.leaf
	case opening, bar:
		return p.bracketed(t)
	case function:
		return p.call(t)
	case radical:
		return p.root(t)
	case fraction:
		return apply(opDiv, p.fractionPart(), p.fractionPart())
	default:
		p.missingOperand(t)
		return nil
	}
}

func (p *parser) fractionPart() *term {
	if p.peek().kind == opening {
		return p.primary()
	}
	return p.nested(p.primary)
}

// bracketFunctions names the functions that are written as a pair of brackets.
var bracketFunctions = map[rune]string{'|': "abs", '⌊': "floor", '⌈': "ceil"}

func (p *parser) bracketed(open token) *term {
	p.enter(open)
	inner := p.sum()
	p.leave(open)
	if name, ok := bracketFunctions[open.shape]; ok {
		return apply(functions[name], inner)
	}
	return inner
}

func (p *parser) enter(open token) {
	if p.open = append(p.open, open); len(p.open) > MaxNesting {
		p.tooDeep(open)
	}
}

func (p *parser) leave(open token) {
	switch t := p.take(); {
	case (t.kind == closing || t.kind == bar) && t.shape == brackets[open.shape]:
		p.open = p.open[:len(p.open)-1]
	case t.kind == end || t.kind == closing:
		p.refuse(open.stretch, msg.T("This “{open}” needs a closing “{close}”.",
			"open", string(open.shape), "close", string(brackets[open.shape])))
	default:
		p.unexpected(t)
	}
}
