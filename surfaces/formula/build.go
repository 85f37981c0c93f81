package formula

import (
	"math"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// The limits of what sums and products expand to.
const (
	maxTerms    = 1000
	maxExpanded = 20_000 // operations
)

// builder turns syntax trees into nodes, and refuses values of the wrong shape.
type builder struct {
	*graph
	source
	numbering
	// expanded counts the terms built.
	expanded int
	// rule is nil unless a rule is being built.
	rule *ruleBuilder
}

var elementNames = map[Shape][]string{Vector: {"1", "2"}, Row: {"1", "2"}, Matrix: {"11", "12", "21", "22"}}

// expand builds a definition from the table of operators.
func (g *graph) expand(text string, s *scope, args ...value) value {
	for i, arg := range args {
		name := "xyz"[i : i+1]
		s = s.with(name, arg)
		for j, suffix := range elementNames[arg.shape] {
			s = s.with(name+suffix, scalar(arg.at[j]))
		}
	}
	b := builder{graph: g}
	return b.build(definition(text), s)
}

func (b *builder) build(t *term, s *scope) value {
	b.expanded++
	v := b.evaluate(t, s)
	if b.rule != nil {
		b.rule.values[t] = v
	}
	return v
}

func (b *builder) evaluate(t *term, s *scope) value {
	switch t.op {
	case opNumber:
		return scalar(b.number(t.value))
	case opName:
		return s.find(t.name)
	case opOtherwise:
		b.refuse(t.where, msg.T("“{typed}” does not belong here.", "typed", b.quote(t.where)))
	case opSeriesSum, opSeriesProduct, opSeriesList:
		return b.series(t, s)
	case opIndex:
		return b.index(t, s)
	case opIf:
		return b.conditional(t, s)
	case opPow:
		if t.args[0].isEuler() {
			return b.elementwise(t, opExp, b.build(t.args[1], s))
		}
	}
	args := make([]value, len(t.args))
	for i, arg := range t.args {
		args[i] = b.build(arg, s)
	}
	switch op := &operators[t.op]; {
	case t.op == opList:
		return b.list(t, args)
	case t.op == opCompare:
		return b.chain(t, args)
	case t.op == opElement:
		b.require(t.args[0], args[0], Vector)
		return scalar(args[0].at[int(t.value)])
	case t.op.isCall() && b.rule == nil:
		b.refuse(t.where, msg.T("“{typed}” does not belong here.", "typed", b.quote(t.where)))
	case t.op.isCall():
		return b.rule.call(t, args)
	case op.folds:
		for len(args) > 2 {
			args = append([]value{b.operate(t, args[:2])}, args[2:]...)
		}
	}
	return b.operate(t, args)
}

// require refuses a value of another shape. A row will do for a vector.
func (b *builder) require(t *term, v value, want Shape) {
	if v.shape != want && (want != Vector || !v.isVector()) {
		b.refuse(t.where, msg.T("“{typed}” is {shape}, but {wanted} is needed here.",
			"typed", b.quote(t.where), "shape", v.shape.name(), "wanted", want.name()))
	}
}

func (b *builder) refuseShapes(t *term, args []value) {
	if len(args) == 1 {
		b.refuse(t.where, msg.T("“{typed}” cannot be computed from {shape}.", "typed", b.quote(t.where), "shape", args[0].shape.name()))
	}
	first := slices.IndexFunc(args[:len(args)-1], func(v value) bool { return v.shape != Number })
	b.refuse(t.where, msg.T("“{typed}” cannot be computed from {one} and {other}.",
		"typed", b.quote(t.where), "one", args[max(first, 0)].shape.name(), "other", args[len(args)-1].shape.name()))
}

// operate applies the operator of t: by the form for these shapes, or else element by element.
func (b *builder) operate(t *term, args []value) value {
	op, shapes := t.op, ""
	if operators[op].elementwise() && op != opRoot && !slices.ContainsFunc(args, func(v value) bool { return v.shape != Number }) {
		return b.elementwise(t, op, args...)
	}
	for _, arg := range args {
		shapes += string(arg.shape)
	}
	vectors := strings.ReplaceAll(shapes, "r", "v")
	switch {
	case t.style == '.':
		return b.elementwise(t, op, args...)
	case op == opRoot && t.args[1].isNumeral() && math.Mod(t.args[1].value, 2) == 1:
		op = opOddRoot
	case op == opTranspose && vectors == "v":
		return value{Vector + Row - args[0].shape, args[0].at}
	case op == opMul && t.style == '·' && vectors == "vv" && b.rule != nil:
		p, q := b.quote(t.args[0].where), b.quote(t.args[1].where)
		b.ambiguous(t.where, "dot("+p+", "+q+")", p+"*"+q)
	case op == opMul && t.style == '·' && vectors == "vv":
		op = opDot
	case op == opDot && t.style == '@' && shapes == "vr":
		op = opMul
	case op == opAbs && t.style == '|' && vectors == "v":
		inner := b.quote(t.args[0].where)
		b.ambiguous(t.where, "norm("+inner+")", "abs("+inner+")")
	case op == opPow && shapes == "mn" && args[1].at[0] == b.number(-1):
		return b.expand(operators[opInverse].forms["m"], nil, args[0])
	case op == opPow && shapes[0] == 'm':
		base, exponent := b.quote(t.args[0].where), b.quote(t.args[1].where)
		b.ambiguous(t.where, base+"*"+base+"…", base+".^"+exponent)
	case op == opDiv && shapes[1] == 'm':
		b.refuseShapes(t, args)
	}
	if form, ok := operators[op].forms[shapes]; ok {
		return b.expand(form, nil, args...)
	}
	if form, ok := operators[op].forms[vectors]; ok {
		for i := range args {
			args[i].shape = Shape(vectors[i])
		}
		return b.expand(form, nil, args...)
	}
	if !operators[op].elementwise() {
		b.refuseShapes(t, args)
	}
	return b.elementwise(t, op, args...)
}

// elementwise applies an operator to each element. A number goes with every element.
func (b *builder) elementwise(t *term, op opcode, args ...value) value {
	result := value{shape: Number}
	for _, arg := range args {
		switch {
		case arg.shape == Number || arg.shape == result.shape:
		case result.shape == Number:
			result.shape = arg.shape
		case result.isVector() && arg.isVector():
			result.shape = Vector
		default:
			b.refuseShapes(t, args)
		}
	}
	for i := range result.shape.Size() {
		switch means := operators[op].means; {
		case op == opIf:
			result.at[i] = b.choose(args[0].element(i), args[1].element(i), args[2].element(i))
		case means == "":
			result.at[i] = b.apply(op, args[0].element(i), args[len(args)-1].element(i))
		default:
			elements := make([]value, len(args))
			for j, arg := range args {
				elements[j] = scalar(arg.element(i))
			}
			result.at[i] = b.expand(means, nil, elements...).at[0]
		}
	}
	return result
}

func (b *builder) conditional(t *term, s *scope) value {
	test := b.build(t.args[0], s)
	branch := func(arg *term, holds bool) value {
		if b.rule != nil && test.shape == Number {
			defer b.rule.onlyIf(test.at[0], holds)()
		}
		return b.build(arg, s)
	}
	return b.elementwise(t, opIf, test, branch(t.args[1], true), branch(t.args[2], false))
}

// chain builds a < b < c as a < b and b < c.
func (b *builder) chain(t *term, operands []value) (all value) {
	for i, relation := range t.relations {
		if link := b.elementwise(t, relation.op, operands[i], operands[i+1]); i == 0 {
			all = link
		} else {
			all = b.elementwise(t, opAnd, all, link)
		}
	}
	return all
}

// list builds a vector of two numbers, or a matrix of two vectors.
func (b *builder) list(t *term, items []value) value {
	switch {
	case len(items) == 1:
		return items[0]
	case len(items) != 2:
	case items[0].shape == Number && items[1].shape == Number && t.style == 'r':
		return value{Row, [4]ref{items[0].at[0], items[1].at[0]}}
	case items[0].shape == Number && items[1].shape == Number:
		return value{Vector, [4]ref{items[0].at[0], items[1].at[0]}}
	case items[0].isVector() && items[1].isVector() && t.style == 'r' && items[0].shape == Vector: // columns, side by side
		return value{Matrix, [4]ref{items[0].at[0], items[1].at[0], items[0].at[1], items[1].at[1]}}
	case items[0].isVector() && items[1].isVector():
		return value{Matrix, [4]ref{items[0].at[0], items[0].at[1], items[1].at[0], items[1].at[1]}}
	}
	b.refuse(t.where, sizeRule())
	return value{}
}

// wholeNumber builds an index or a limit, and reports whether it is a small whole number.
func (b *builder) wholeNumber(t *term, s *scope) (int, bool) {
	v := b.build(t, s)
	n := b.nodes[v.at[0]]
	return int(n.number()), v.shape == Number && n.op == opNumber && n.number() == math.Trunc(n.number()) && math.Abs(n.number()) < 1e9
}

func (b *builder) series(t *term, s *scope) value {
	var indexes []ref
	from, to := b.first, b.first+1
	switch len(t.args) {
	case 2:
		over := b.build(t.args[1], s)
		b.require(t.args[1], over, Vector)
		indexes, to = over.at[:2], from-1
	case 3:
		var fromIsWhole, toIsWhole bool
		from, fromIsWhole = b.wholeNumber(t.args[1], s)
		if to, toIsWhole = b.wholeNumber(t.args[2], s); !fromIsWhole || !toIsWhole || to < from {
			b.refuse(t.where, limitsRule())
		}
	}
	for i := from; i <= min(to, from+maxTerms); i++ {
		indexes = append(indexes, b.number(float64(i)))
	}
	var items []value
	for _, index := range indexes {
		if len(indexes) > maxTerms || b.expanded > maxExpanded {
			b.refuse(t.where, msg.T("A sum or a product may have at most 1,000 terms, and all of them together 20,000 operations."))
		}
		items = append(items, b.build(t.args[0], s.with(t.name, scalar(index))))
	}
	if t.op == opSeriesList {
		return b.list(t, items)
	}
	for _, item := range items[1:] {
		items[0] = b.elementwise(t, map[opcode]opcode{opSeriesSum: opAdd, opSeriesProduct: opMul}[t.op], items[0], item)
	}
	return items[0]
}
