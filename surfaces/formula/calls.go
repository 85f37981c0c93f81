package formula

import (
	"math"
	"strings"

	"zigzag/surfaces/base/msg"
)

// call reads what follows a function's name: a base (log_2), a power (sin^2) and its arguments.
func (p *parser) call(name token) *term {
	var base, exponent *term
	if p.peek().kind == '_' && name.op == functions["log"] {
		p.take()
		base = p.nested(p.primary)
	}
	if p.peek().kind == '^' {
		if name.op == opExp { // exp^(x) is meant as e^(x)
			p.refuseBare(name)
		}
		exponent = p.functionPower(name)
	}
	result := p.applied(name)
	if base != nil {
		result = apply(opLogBase, result.args[0], base)
	}
	if exponent != nil {
		result = apply(opPow, result, exponent)
	}
	return result
}

func (p *parser) functionPower(name token) *term {
	p.take()
	negative := p.peek().kind == '-'
	if negative {
		p.take()
	}
	exponent := p.nested(p.primary)
	if negative || exponent.op == opNeg {
		typed := strings.TrimPrefix(p.quote(name.stretch), `\`)
		if _, ok := functions["a"+strings.ToLower(typed)]; ok {
			p.ambiguous(p.since(name), "a"+typed+"(…)", "1/"+typed+"(…)")
		}
		p.refuse(p.since(name), msg.T("Write a negative power after the bracket, as in “{example}”.", "example", typed+"(x)^-1"))
	}
	return exponent
}

func (p *parser) bracketFollows() bool {
	return p.peek().kind == opening && bracketFunctions[p.peek().shape] == ""
}

func (p *parser) applied(name token) *term {
	var args []*term
	if p.bracketFollows() {
		args = p.arguments()
	} else {
		args = []*term{p.nested(func() *term { return p.bareArgument(name) })}
	}
	switch typed := p.quote(name.stretch); {
	case operators[name.op].folds && len(args) >= 2:
	case name.op.binary() && len(args) != 2:
		p.refuse(p.since(name), msg.T("“{name}” takes two arguments, as in “{example}”.", "name", typed, "example", typed+"(x, y)"))
	case name.op == functions["log"] && len(args) == 2:
		p.refuse(p.since(name), msg.T("Languages differ on which argument of a logarithm is its base. Write log_2(x), or ln(x)/ln(2)."))
	case !name.op.binary() && len(args) != 1:
		p.refuse(p.since(name), msg.T("“{name}” takes one argument.", "name", typed))
	}
	return apply(name.op, args...)
}

func (p *parser) arguments() []*term {
	open := p.take()
	p.enter(open)
	args := []*term{p.sum()}
	// Among commas with a space after them, one wedged between digits may be a decimal comma.
	var wedged stretch
	spaced := false
	for p.peek().kind == ',' || p.peek().kind == ';' {
		before, comma, after := p.previous(), p.take(), p.peek()
		if comma.kind == ';' || after.from > comma.to {
			spaced = true
		} else if before.kind == numeral && after.kind == numeral {
			wedged = stretch{before.from, after.to}
		}
		args = append(args, p.sum())
	}
	if typed := p.quote(wedged); spaced && typed != "" {
		p.ambiguous(wedged, strings.Replace(typed, ",", ".", 1), strings.Replace(typed, ",", ", ", 1))
	}
	p.leave(open)
	return args
}

// bareArgument reads the 2x of "sin 2x". It ends before the next function: sin x cos y.
func (p *parser) bareArgument(name token) *term {
	head, first := p.previous(), p.peek()
	typed := p.quote(name.stretch)
	if digits := strings.IndexAny(typed, "12"); digits > 0 && first.from == name.to && first.leaf != nil {
		rest := p.quote(first.stretch)
		p.ambiguous(stretch{name.from, first.to}, typed+"("+rest+")", typed[:digits]+"("+typed[digits:]+rest+")")
	}
	if first.kind == '+' || first.kind == '-' { // in "exp -x^2 - y^2", nothing says where it ends
		p.refuseBare(name)
	}
	argument := p.power()
	for p.peek().kind == symbol {
		argument = apply(opMul, argument, p.power())
	}
	if p.peek().kind == '/' || p.factorFollows() && p.peek().kind != function {
		p.refuseReach(name, head)
	}
	return argument
}

// root reads what follows a radical sign: √x, \sqrt{x}, \sqrt[3]{x}.
func (p *parser) root(sign token) *term {
	var index *term
	if p.peek().shape == '[' && p.source[sign.from] == '\\' {
		index = p.primary()
	}
	var radicand *term
	if head := p.previous(); p.bracketFollows() {
		radicand = p.primary()
	} else if radicand = p.nested(p.signed); p.factorFollows() && p.peek().kind != radical && p.peek().kind != function {
		p.refuseReach(sign, head)
	}
	switch {
	case index == nil:
		return apply(sign.op, radicand)
	case index.isNumeral() && math.Mod(index.value, 2) == 1:
		return apply(opOddRoot, radicand, index)
	}
	return apply(opRoot, radicand, index)
}
