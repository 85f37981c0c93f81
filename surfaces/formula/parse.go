package formula

import (
	"strings"

	"zigzag/surfaces/base/msg"
)

// term is one node of the syntax tree.
type term struct {
	op    opcode
	args  []*term
	where extent
	value float64 // of a number
	name  string  // of a name, or of the index of a series
	tex   string  // of a number or a name
	// style is how it was typed, where that matters: the sign of a product, or the bracket of an index.
	style rune
	// relations stand between the arguments of a comparison.
	relations []token
}

func apply(op opcode, args ...*term) *term { return &term{op: op, args: args} }

// walk calls visit with t and, while it returns true, with the terms inside.
func (t *term) walk(visit func(*term) bool) {
	if visit(t) {
		for _, arg := range t.args {
			arg.walk(visit)
		}
	}
}

// parser builds the syntax tree by recursive descent. From loosest to tightest: conditionals, "or",
// "and", comparisons, sums, products (written or implied), signs, powers, indexes.
type parser struct {
	source
	notation
	tokens []token
	next   int
	// open holds the opening brackets that are not yet closed.
	open []token
	// unbracketed counts the levels that nest without brackets, as in x^x^x or sin sin x.
	unbracketed int
	// notes tell the reader what was assumed.
	notes []msg.Text
}

func newParser(s source, n notation) *parser {
	if n.use != asDefinition {
		s = n.prepare(s)
	}
	l := lex(s, n)
	return &parser{source: l.source, notation: n, tokens: l.tokens, notes: l.notes}
}

func (p *parser) peek() token { return p.tokens[p.next] }

// peekAfter returns the token that follows the next one.
func (p *parser) peekAfter() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

func (p *parser) previous() token { return p.tokens[max(p.next-1, 0)] }

func (p *parser) take() token {
	t := p.peek()
	if t.kind != end {
		p.next++
	}
	return t
}

// accept takes the next token if it is of this kind.
func (p *parser) accept(k kind) bool {
	if p.peek().kind != k {
		return false
	}
	p.take()
	return true
}

// expect takes a token that must come next; typed is how to write it.
func (p *parser) expect(k kind, typed string) {
	if !p.accept(k) {
		last := p.previous().extent
		p.refuse(last, msg.T("“{missing}” is missing after “{typed}”.", "missing", typed, "typed", p.quote(last)))
	}
}

// since is the extent from the start of t to the end of what has been read.
func (p *parser) since(t token) extent { return extent{t.from, max(t.from, p.previous().to)} }

// made makes a term of what has been read since first.
func (p *parser) made(first token, op opcode, args ...*term) *term {
	return &term{op: op, args: args, where: p.since(first)}
}

// whole reads an expression that fills the text.
func (p *parser) whole() *term {
	if p.peek().kind == end {
		p.refuse(extent{}, msg.T("The formula is empty. Try x^2 + y^2."))
	}
	root := p.expression()
	if t := p.peek(); t.kind != end {
		p.unexpected(t)
	}
	return root
}

func (p *parser) sum() *term {
	first := p.peek()
	left := p.product()
	for {
		op, leftEnd := opSub, p.previous().to
		switch p.peek().kind {
		case '+':
			p.plus()
			op = opAdd
		case '-':
			p.take()
		default:
			return left
		}
		if right := p.product(); !p.extendSeries(left, leftEnd, op, right) {
			left = p.made(first, op, left, right)
		}
	}
}

// plus takes a plus sign. Two operators in a row are a sign of a link whose spaces became plus signs.
func (p *parser) plus() {
	first := p.take()
	if second := p.peek(); second.kind == '+' || second.kind == '*' {
		where := extent{first.from, second.to}
		p.refuse(where, msg.T("“{typed}” is not allowed. In a link, + is a plus sign and a space is written %20.",
			"typed", p.quote(where)))
	}
}

func (p *parser) product() *term {
	first := p.peek()
	left := p.signed()
	for {
		switch sign := p.peek(); {
		case sign.kind == '*':
			p.take()
			op := opMul
			if other, ok := map[rune]opcode{'@': opDot, '∖': opSolve}[sign.shape]; ok {
				op = other
			}
			left = p.made(first, op, left, p.signed())
			left.style = sign.shape
		case sign.kind == '/' || sign.kind == '%':
			p.take()
			left = p.made(first, map[kind]opcode{'/': opDiv, '%': opMod}[sign.kind], left, p.signed())
			left.style = sign.shape
			if p.factorFollows() {
				p.refuseReach(first, sign)
			}
		case p.factorFollows():
			left = p.made(first, opMul, left, p.impliedFactor())
		default:
			return left
		}
	}
}

// factorFollows reports whether a factor comes next, with no operator before it.
func (p *parser) factorFollows() bool {
	t := p.peek()
	if t.kind == bar {
		inside := len(p.open) > 0 && p.open[len(p.open)-1].kind == bar && p.open[len(p.open)-1].shape == t.shape
		return !inside || p.barsNest && p.peekAfter().beginsOperand()
	}
	return t.beginsOperand()
}

func (p *parser) impliedFactor() *term {
	before, first := p.previous(), p.peek()
	if strings.Contains(p.at(extent{before.to, max(before.to, first.from)}), "\n") && !p.tex && p.use != asRule && (before.kind != closing || first.kind != opening) {
		p.refuse(first.extent, oneExpression())
	}
	if first.kind == numeral {
		p.refuse(first.extent, msg.T("An operator is missing before “{typed}”. Put *, ^ or + there.", "typed", p.quote(first.extent)))
	}
	isCoefficient := before.kind == numeral && (p.next < 2 || p.tokens[p.next-2].kind != '^')
	factor := p.power()
	if first.shape == '{' && factor.isTest() { // in Desmos it limits the domain
		test := p.quote(factor.where)
		p.ambiguous(p.since(first), "*("+test+")", "{"+test+": …}")
	}
	if isCoefficient && first.kind != opening && factor.op == opDiv && factor.args[0].isNumeral() && factor.args[1].isNumeral() {
		whole, part := p.quote(before.extent), p.quote(p.since(first))
		p.ambiguous(p.since(before), whole+"*"+part, "("+whole+"+"+part+")")
	}
	return factor
}

func (p *parser) signed() *term {
	switch first := p.peek(); first.kind {
	case '+':
		p.plus()
		return p.signed()
	case '-':
		p.take()
		next := p.peek()
		operand := p.signed()
		if p.spreadsheet && operand.op == opPow && operand.where.from == next.from { // a spreadsheet negates first
			power := p.quote(operand.where)
			p.ambiguous(p.since(first), "-("+power+")", "(-"+strings.Replace(power, "^", ")^", 1))
		}
		return p.made(first, opNeg, operand)
	}
	return p.power()
}

func (p *parser) power() *term {
	first := p.peek()
	base := p.postfixed()
	if p.peek().kind != '^' {
		return base
	}
	caret := p.take()
	p.refuseRaisedTwice(first, caret)
	bare := p.peek().kind != opening
	exponent := p.nested(p.signed)
	if p.spreadsheet && bare && exponent.op == opPow { // a spreadsheet works from the left
		a, b, c := p.quote(extent{first.from, caret.from}), p.quote(exponent.args[0].where), p.quote(exponent.args[1].where)
		p.ambiguous(p.since(first), "("+a+"^"+b+")^"+c, a+"^("+b+"^"+c+")")
	}
	if p.peek().kind == '_' { // TeX takes x^2_1 for x_1^2
		base = p.subscripted(first, base)
	} else if p.exponentMayGoOn(base, exponent) {
		p.refuseReach(first, caret)
	}
	power := p.made(first, opPow, base, exponent)
	power.style = caret.shape
	return power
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
		leaf := *t.leaf
		leaf.where = t.extent
		return &leaf
	case opening, bar:
		return p.bracketed(t)
	case function:
		return p.call(t)
	case radical:
		return p.root(t)
	case fraction:
		return p.made(t, opDiv, p.fractionPart(), p.fractionPart())
	case series:
		return p.nested(func() *term { return p.series(t) })
	default:
		p.missingOperand(t)
		return nil
	}
}
