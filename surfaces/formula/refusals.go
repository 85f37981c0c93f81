package formula

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// exponentMayGoOn reports whether what follows an exponent could be meant as part of it. It could
// in e^2x and in x^ay, but x^2y is x²·y, and a bracket or a space ends the doubt in e^x y.
func (p *parser) exponentMayGoOn(base, exponent *term) bool {
	last, next := p.previous(), p.peek()
	if last.kind == closing || last.kind == bar {
		return false
	}
	if next.kind == '/' { // nobody raises to the power 1 and then divides: x^1/2
		return exponent.isNumeral() && exponent.value == 1 && p.tokens[p.next+1].kind == numeral
	}
	if !p.factorFollows() || next.kind == numeral {
		return false
	}
	if exponent.op == opNeg {
		exponent = exponent.args[0]
	}
	if exponent.isNumeral() {
		return base == euler || base.isNumeral()
	}
	return next.from == last.to && next.kind != function
}

// refuseReach refuses a construction that begins at first, and whose operand, after head, may or
// may not reach over what comes next: 1/2x, e^2x, √2x, sin x/2.
func (p *parser) refuseReach(first, head token) {
	operand, next := stretch{head.to, p.previous().to}, p.peek()
	if next.kind == '/' {
		p.take()
		p.signed()
	}
	for p.factorFollows() {
		p.impliedFactor()
	}
	start, near, far := p.quote(stretch{first.from, head.to}), p.quote(operand), p.quote(p.since(next))
	short := start + "(" + near + ")" + far
	if head.kind == '/' {
		short = "(" + start + near + ")" + far
	}
	p.ambiguous(p.since(first), short, start+"("+p.quote(stretch{head.to, p.previous().to})+")")
}

// refuseRaisedTwice refuses x²^3, whose raised exponent looks complete where x^2^3 reads on.
func (p *parser) refuseRaisedTwice(first, caret token) {
	if caret.from != caret.to {
		return
	}
	after := p.next + slices.IndexFunc(p.tokens[p.next:], func(t token) bool { return t.kind == closing && t.from == t.to })
	if next := p.tokens[after+1]; next.kind == '^' {
		base, raised := p.quote(stretch{first.from, caret.from}), p.quote(stretch{caret.to, next.from})
		p.ambiguous(stretch{first.from, next.to}, "("+base+raised+")^…", base+"^("+norm.NFKC.String(raised)+"^…)")
	}
}

// refuseBare refuses a function that is followed by something other than its argument.
func (p *parser) refuseBare(name token) {
	typed := p.quote(name.stretch)
	p.refuse(name.stretch, msg.T("Put the argument of “{name}” in brackets, as in “{example}”.", "name", typed, "example", typed+"(-x)"))
}

func (p *parser) tooDeep(t token) {
	p.refuse(t.stretch, msg.T("A formula may have at most 100 levels of nesting."))
}

func (p *parser) missingOperand(t token) {
	if t.kind == end {
		last := p.previous().stretch
		p.refuse(last, msg.T("The formula ends too soon: something is missing after “{typed}”.", "typed", p.quote(last)))
	}
	if t.kind == '=' {
		p.unexpected(t)
	}
	p.refuse(t.stretch, msg.T("A number, a letter or a bracket is missing before “{typed}”.", "typed", p.quote(t.stretch)))
}

// unexpected refuses a token that follows a complete expression.
func (p *parser) unexpected(t token) {
	why := msg.T("“{typed}” does not belong here.", "typed", p.quote(t.stretch))
	switch t.kind {
	case '=':
		why = msg.T("This is an equation. Type only the cost to be minimised, such as x^2 + y^2.")
	case closing:
		why = msg.T("This “{typed}” closes no bracket.", "typed", string(t.shape))
	case ',':
		why = msg.T("A comma belongs only between digits, or between the arguments of a function such as max.")
	case '_':
		why = msg.T("Only the variables take a subscript, as in w_1 and w_2. A constant is a single letter.")
	}
	p.refuse(t.stretch, why)
}
