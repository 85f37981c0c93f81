package formula

import (
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// call reads what follows a function's name: a base (log_2), a power (sin^2) and its arguments.
func (p *parser) call(name token) *term {
	var base, exponent *term
	if name.op == opLog && p.accept('_') {
		base = p.fractionPart()
	}
	if p.peek().kind == '^' {
		if name.op == opExp { // exp^(x) is meant as e^(x)
			p.refuseBare(name)
		}
		exponent = p.functionPower(name)
	}
	var args []*term
	if p.bracketFollows() {
		args = p.arguments()
	} else {
		args = []*term{p.nested(func() *term { return p.bareArgument(name) })}
	}
	var result *term
	if base != nil && len(args) == 1 {
		result = p.made(name, opLogBase, args[0], base)
	} else if result = p.applied(name, args); base != nil {
		p.refuseCount(name, 1, 1)
	}
	if exponent == nil {
		return result
	}
	if p.peek().kind == '^' {
		function, power := strings.TrimPrefix(p.quote(name.extent), `\`), p.quote(exponent.where)
		p.ambiguous(extent{name.from, p.peek().to}, function+"((…)^…)^"+power, "("+function+"(…)^"+power+")^…")
	}
	return p.made(name, opPow, result, exponent)
}

func (p *parser) functionPower(name token) *term {
	p.take()
	negative := p.accept('-')
	exponent := p.fractionPart()
	if negative || exponent.op == opNeg {
		typed := strings.TrimPrefix(p.quote(name.extent), `\`)
		if _, ok := functions["a"+strings.ToLower(typed)]; ok {
			p.ambiguous(p.since(name), "a"+typed+"(…)", "1/"+typed+"(…)")
		}
		p.refuse(p.since(name), msg.T("Write a negative power after the bracket, as in “{example}”.", "example", typed+"(x)^-1"))
	}
	return exponent
}

func (p *parser) bracketFollows() bool {
	return p.peek().kind == opening && strings.ContainsRune("([{〖", p.peek().shape)
}

// applied makes the term for a function of these arguments, which have just been read.
func (p *parser) applied(name token, args []*term) *term {
	op := &operators[name.op]
	if len(args) > 0 {
		if t := p.specialCall(name, args); t != nil {
			return t
		}
	}
	switch {
	case len(args) == 2 && op.withTwo != 0:
		return p.made(name, op.withTwo, args...)
	case len(args) == 1 && op.withOne != 0:
		return p.made(name, op.withOne, args...)
	case len(args) < name.op.leastArguments() || len(args) > name.op.mostArguments():
		p.refuseCount(name, name.op.leastArguments(), name.op.mostArguments())
	}
	return p.made(name, name.op, args...)
}

// specialCall reads the calls whose arguments differ between languages. It returns nil for others.
func (p *parser) specialCall(name token, args []*term) *term {
	mathematica, two := p.previous().shape == ']', len(args) == 2
	switch {
	case name.op == opLog && two:
		return p.logarithm(name, args, mathematica)
	case name.op == opLog && len(args) == 1 && p.spreadsheet:
		return p.made(name, opLogBase, args[0], wholeNumber(10))
	case two && (name.op == opAtan && mathematica || name.op == opAtan2 && p.spreadsheet): // these put x first
		return p.made(name, opAtan2, args[1], args[0])
	case name.op == opNorm && two:
		return p.normOfOrder(name, args[0], args[1])
	case name.op == opIf && len(args) == 3:
		return p.choice(name, args[0], args[1], args[2])
	case name.op == opAnd || name.op == opOr || name.op == opNot:
		for _, arg := range args {
			p.test(arg)
		}
	case operators[name.op].sized:
		args[0].walk(func(t *term) bool {
			if t.op == opNumber && t.value != 2 {
				p.refuse(t.where, sizeRule())
			}
			return true
		})
	case name.op == opPiecewise:
		return p.piecewiseCall(name, args)
	case name.op == opMatrix:
		return p.matrixByColumns(name, args)
	case name.op == opList && len(args) == 1:
		return args[0]
	case name.op == opTotal || name.op == opProduct:
		if t := p.seriesCall(name, args); t != nil || len(args) == 1 {
			return t
		}
		t := args[0] // a spreadsheet's SUM(a, b, c)
		for _, arg := range args[1:] {
			t = p.made(name, map[opcode]opcode{opTotal: opAdd, opProduct: opMul}[name.op], t, arg)
		}
		return t
	}
	return nil
}

// logarithm reads log(a, b). Languages differ on which is the base, so it is the one that is a
// plain number, or the first in Mathematica's square brackets.
func (p *parser) logarithm(name token, args []*term, baseFirst bool) *term {
	first, second := args[0].op == opNumber, args[1].op == opNumber
	switch {
	case baseFirst || first && !second && !p.spreadsheet:
		return p.made(name, opLogBase, args[1], args[0])
	case first == second && !p.spreadsheet:
		a, b := p.quote(args[0].where), p.quote(args[1].where)
		p.ambiguous(p.since(name), "ln("+a+")/ln("+b+")", "ln("+b+")/ln("+a+")")
	}
	return p.made(name, opLogBase, args...)
}

func (p *parser) refuseCount(name token, least, most int) {
	typed := p.quote(name.extent)
	switch {
	case most == 0:
		p.refuse(p.since(name), msg.T("“{name}” takes no arguments.", "name", typed))
	case least <= 1:
		p.refuse(p.since(name), msg.T("“{name}” takes one argument.", "name", typed))
	case least == 2:
		p.refuse(p.since(name), msg.T("“{name}” takes two arguments, as in “{example}”.", "name", typed, "example", typed+"(x, y)"))
	}
	example := typed + "(x, -1, 1)"
	if name.op == opIf {
		example = typed + "(x < 0, -x, x)"
	}
	p.refuse(p.since(name), msg.T("“{name}” takes three arguments, as in “{example}”.", "name", typed, "example", example))
}

func (p *parser) arguments() (args []*term) {
	name, open := p.previous(), p.take()
	p.enter(open)
	// Among commas with a space after them, one between digits may be a decimal comma.
	var tight extent
	doubtful := false
	for more := p.peek().kind != closing; more; {
		args = append(args, p.expression())
		if p.peek().kind == wordFor {
			args[len(args)-1] = p.loop(open, opSeriesList, args[len(args)-1])
		}
		before, comma, after := p.previous(), p.peek(), p.peekAfter()
		if more = p.accept(',') || p.accept(';'); !more {
			break
		}
		if after.from > comma.to {
			doubtful = true
		} else if before.kind == numeral && after.kind == numeral && comma.kind == ',' {
			tight = extent{before.from, after.to}
		}
	}
	// Nobody writes the two numbers of max(x,0,5) as two arguments.
	for i := 1; i < len(args) && len(args) > 2; i++ {
		doubtful = doubtful || args[i-1].isNumeral() && args[i].isNumeral() && tight == extent{args[i-1].where.from, args[i].where.to}
	}
	mayHaveFewer := len(args) > name.op.leastArguments() && !slices.Contains([]opcode{opList, opMatrix, opPiecewise}, name.op)
	if typed := p.quote(tight); doubtful && mayHaveFewer && typed != "" {
		p.ambiguous(tight, strings.Replace(typed, ",", ".", 1), strings.Replace(typed, ",", ", ", 1))
	}
	p.leave(open)
	return args
}

// bareArgument reads the 2x of "sin 2x". It ends before the next function: sin x cos y.
func (p *parser) bareArgument(name token) *term {
	head, first := p.previous(), p.peek()
	typed := p.quote(name.extent)
	if digits := strings.IndexAny(typed, "12"); digits > 0 && first.from == name.to && first.leaf != nil {
		rest := p.quote(first.extent)
		p.ambiguous(extent{name.from, first.to}, typed+"("+rest+")", typed[:digits]+"("+typed[digits:]+rest+")")
	}
	if first.kind == '+' || first.kind == '-' { // in "exp -x^2 - y^2", nothing says where it ends
		p.refuseBare(name)
	}
	argument := p.power()
	for p.peek().kind == symbol {
		argument = p.made(first, opMul, argument, p.power())
	}
	next := p.peek().kind
	if next == '/' || next == '*' && p.peekAfter().kind != function || p.factorFollows() && next != function {
		p.refuseReach(name, head)
	}
	return argument
}

// root reads what follows a radical sign: √x, \sqrt{x}, \sqrt[3]{x}.
func (p *parser) root(sign token) *term {
	var index *term
	if p.peek().shape == '[' && p.source[sign.from] == '\\' {
		index = p.group()
	}
	var radicand *term
	if head := p.previous(); p.bracketFollows() {
		radicand = p.group()
	} else if radicand = p.nested(p.signed); p.factorFollows() && p.peek().kind != radical && p.peek().kind != function {
		p.refuseReach(sign, head)
	}
	if index == nil {
		return p.made(sign, sign.op, radicand)
	}
	return p.made(sign, opRoot, radicand, index)
}
