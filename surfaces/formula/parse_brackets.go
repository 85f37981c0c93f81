package formula

import (
	"strings"

	"zigzag/surfaces/base/msg"
)

func (p *parser) fractionPart() *term {
	if p.peek().kind == opening {
		return p.group()
	}
	return p.nested(p.primary)
}

// group reads a bracket that is the argument of a command, so that it groups even if it is invisible.
func (p *parser) group() *term {
	open := p.take()
	return p.contents(open)
}

// bracketFunctions gives the functions that are written as a pair of brackets.
var bracketFunctions = map[rune]opcode{'|': opAbs, '‖': opNorm, '⌊': opFloor, '⌈': opCeil}

func (p *parser) bracketed(open token) *term {
	start := p.next - 1
	inner := p.contents(open)
	if open.shape == '〖' || open.shape == '{' && p.source[open.from:open.to] == "{" {
		p.refuseInvisible(start, inner)
	}
	return inner
}

// contents reads what a bracket holds, and its closing bracket.
func (p *parser) contents(open token) *term {
	p.enter(open)
	switch open.shape {
	case matrixOpen:
		return p.list(open, p.expression())
	case casesOpen:
		return p.cases(open)
	}
	doubled := open.shape == '|' && p.peek().shape == '|' && p.peek().from == open.to
	inner := p.expression()
	switch next := p.peek().kind; {
	case next == over:
		p.take()
		inner = p.made(open, opDiv, inner, p.expression())
	case next == ':' && open.shape == '{':
		return p.bracedCases(open, inner)
	case next == wordFor:
		inner = p.loop(open, opSeriesList, inner)
	case (next == ',' || next == ';') && (open.list || p.arrays && open.shape == '('):
		return p.list(open, inner)
	}
	p.leave(open)
	if inner.op == opCompare && inner.relations[0].shape == '=' && p.use != asConstraint && !p.inTest() {
		p.unexpected(inner.relations[0])
	}
	op, ok := bracketFunctions[open.shape]
	switch {
	case !ok:
		return inner
	case doubled && inner.op == opAbs && inner.style == '|':
		return p.made(open, opNorm, inner.args[0])
	}
	result := p.made(open, op, inner)
	result.style = open.shape
	return result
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
	case t.kind == end || t.kind == closing || t.kind == assign:
		opens, closes := string(open.shape), string(brackets[open.shape])
		if open.shape == matrixOpen || open.shape == casesOpen {
			opens = p.quote(open.extent)
			closes = strings.Replace(opens, "begin", "end", 1)
		}
		p.refuse(open.extent, msg.T("This “{open}” needs a closing “{close}”.", "open", opens, "close", closes))
	default:
		p.unexpected(t)
	}
}
