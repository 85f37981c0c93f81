package formula

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// exponentMayGoOn reports whether what follows an exponent could be meant as part of it. It could
// in e^2x and in x^ay, but x^2y is x²·y, and a bracket or a space leaves one reading of e^x y.
func (p *parser) exponentMayGoOn(base, exponent *term) bool {
	last, next := p.previous(), p.peek()
	if last.kind == closing || last.kind == bar {
		return false
	}
	if next.kind == '/' { // nobody raises to the power 1 and then divides: x^1/2
		return exponent.isNumeral() && exponent.value == 1 && p.peekAfter().kind == numeral
	}
	if !p.factorFollows() || next.kind == numeral {
		return false
	}
	if exponent.op == opNeg {
		exponent = exponent.args[0]
	}
	if exponent.isNumeral() {
		return base.isEuler() || base.isNumeral()
	}
	return next.from == last.to && next.kind != function
}

// refuseReach refuses a construction that begins at first, and whose operand, after head, may or
// may not reach over what comes next: 1/2x, e^2x, √2x, sin x/2.
func (p *parser) refuseReach(first, head token) {
	operand, next := extent{head.to, p.previous().to}, p.peek()
	for p.accept('*') || next.kind == '/' && p.accept('/') {
		p.signed()
	}
	for p.factorFollows() {
		p.impliedFactor()
	}
	start, near, far := p.quote(extent{first.from, head.to}), p.quote(operand), p.quote(p.since(next))
	short := start + "(" + near + ")" + far
	if head.kind == '/' {
		short = "(" + start + near + ")" + far
	}
	p.ambiguous(p.since(first), short, start+"("+p.quote(extent{head.to, p.previous().to})+")")
}

// refuseRaisedTwice refuses x²^3, whose raised exponent looks complete where x^2^3 reads on.
func (p *parser) refuseRaisedTwice(first, caret token) {
	if caret.from != caret.to {
		return
	}
	after := p.next + slices.IndexFunc(p.tokens[p.next:], func(t token) bool { return t.kind == closing && t.from == t.to })
	if next := p.tokens[after+1]; next.kind == '^' {
		base, raised := p.quote(extent{first.from, caret.from}), p.quote(extent{caret.to, next.from})
		p.ambiguous(extent{first.from, next.to}, "("+base+raised+")^…", base+"^("+norm.NFKC.String(raised)+"^…)")
	}
}

// refuseInvisible refuses brackets that are not printed, such as TeX's braces and Word's 〖〗, where
// the printed formula would say something else: {2x}^2 is printed as 2x². They have just been
// read, from the token at start.
func (p *parser) refuseInvisible(start int, inner *term) {
	open, first, next := p.tokens[start], p.tokens[start+1], p.peek()
	var before token
	if start > 0 {
		before = p.tokens[start-1]
	}
	if before.kind == '^' || inner.where.from > first.from || inner.op == opIf || inner.op == opList {
		return // it is an exponent, or it holds a visible bracket
	}
	isSum, signed := inner.op == opAdd || inner.op == opSub, first.kind == '-' || first.kind == '+'
	isProduct, raised := inner.op == opMul || inner.op == opNeg, next.kind == '^'
	inside := p.quote(extent{open.to, p.previous().from})
	differs := signed && before.endsOperand() || raised && isProduct && !strings.Contains(inside, "(")
	if p.tex || open.shape != '{' { // elsewhere, braces are the usual outer brackets
		isFactor := before.endsOperand() || before.kind == '*' || before.kind == '-' || next.kind == '*' || p.factorFollows()
		differs = differs || raised && (isSum || isProduct) || isSum && isFactor
	}
	if !differs {
		return
	}
	where, power := p.since(open), ""
	if raised {
		where.to, power = next.to, "^…"
	}
	p.ambiguous(where, inside+power, "("+inside+")"+power)
}

// refuseBare refuses a function that is followed by something other than its argument.
func (p *parser) refuseBare(name token) {
	typed := p.quote(name.extent)
	p.refuse(name.extent, msg.T("Put the argument of “{name}” in brackets, as in “{example}”.", "name", typed, "example", typed+"(-x)"))
}

func (p *parser) tooDeep(t token) {
	p.refuse(t.extent, msg.T("A formula may have at most 100 levels of nesting."))
}

func (p *parser) missingOperand(t token) {
	if t.kind == end || t.kind == ';' && p.use == asRule {
		last := p.previous().extent
		if t.kind != end { // it has been taken
			last = p.tokens[max(p.next-2, 0)].extent
		}
		p.refuse(last, msg.T("The formula ends too soon: something is missing after “{typed}”.", "typed", p.quote(last)))
	}
	if t.kind == relation && t.op == opEqual && p.use != asConstraint {
		p.unexpected(t)
	}
	p.refuse(t.extent, msg.T("A number, a letter or a bracket is missing before “{typed}”.", "typed", p.quote(t.extent)))
}

// unexpected refuses a token that follows a complete expression.
func (p *parser) unexpected(t token) {
	why := msg.T("“{typed}” does not belong here.", "typed", p.quote(t.extent))
	switch t.kind {
	case relation:
		if p.use == asCost && t.op == opEqual {
			why = msg.T("This is an equation. Type only the cost to be minimised, such as x^2 + y^2.")
		} else if p.use == asCost {
			why = msg.T("This is a comparison. Type only the cost to be minimised, such as x^2 + y^2.")
		}
	case closing:
		why = msg.T("This “{typed}” closes no bracket.", "typed", string(t.shape))
	case ',':
		why = msg.T("A comma belongs only between digits, or between the arguments of a function such as max.")
	case '_':
		why = msg.T("Only a letter takes a subscript, as in w_1.")
	}
	p.refuse(t.extent, why)
}
