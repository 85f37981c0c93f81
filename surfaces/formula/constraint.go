package formula

import (
	"maps"
	"regexp"
	"slices"

	"zigzag/surfaces/base/msg"
)

// Constraint is c ≤ 0, or c = 0. Its formula is c: left − right, turned round for ≥.
type Constraint struct {
	*Formula
	Equality bool
	// Statement typesets the constraint as it was read, with both sides.
	Statement string
}

var subjectTo = regexp.MustCompile(`(?i)(?:[,;] *)?(?:\bs\. ?t\b\.?|\bs\.a\.|\bsubject to\b|\bsuch that\b|\bsujet[oa] a\b|制約条件|制約|ただし) *:?`)

// ParseProblem reads a cost, and the constraints that follow "s.t." or "subject to", if any. The
// source of each is the whole text. Its error is an *Error.
func ParseProblem(typed string) (cost *Formula, constraints []Constraint, err error) {
	constraints, err = read(typed, notation{}, func(s source, n notation) []Constraint {
		at := subjectTo.FindStringIndex(string(s))
		if at == nil {
			cost = readCost(typed, s, n)
			return nil
		}
		cost = readCost(typed, s.without(extent{at[0], len(s)}), n)
		n.use = asConstraint
		return readConstraints(typed, s.without(extent{0, at[1]}), n, cost.variables)
	})
	if err != nil {
		return nil, nil, err
	}
	return cost, constraints, nil
}

// ParseConstraints reads constraints on a cost with these variables. A chain such as 0 ≤ x ≤ 1, a
// list and a comparison of vectors each give several. Its error is an *Error.
func ParseConstraints(typed string, of Variables) ([]Constraint, error) {
	return read(typed, notation{use: asConstraint}, func(s source, n notation) []Constraint {
		if at := subjectTo.FindStringIndex(string(s)); at != nil && s.quote(extent{0, at[0]}) == "" {
			s = s.without(extent{0, at[1]})
		}
		return readConstraints(typed, s, n, of)
	})
}

func readConstraints(typed string, s source, n notation, of Variables) (constraints []Constraint) {
	p := newParser(source(ending.ReplaceAllStringFunc(string(s), blank)), n)
	// The sides are resolved together, so that all name the variables alike.
	chains := p.chains()
	r := newResolver(p, apply(opList, chains...))
	variables, numbered := r.variables(of)
	r.resolve(variables)
	all := Formula{typed: typed, letters: slices.Sorted(maps.Keys(r.letters)), variables: variables}
	b := all.checker(p.source, numbered)
	names := all.scope(b.graph, func(i int, _ string) ref { return b.unknown(i) })
	for _, chain := range chains {
		for i := range chain.relations {
			constraints = append(constraints, p.constraints(b, names, all, chain, i)...)
		}
	}
	b.settle()
	for _, c := range constraints {
		c.number(b.first)
		c.operations = b.expanded / len(constraints)
	}
	constraints[0].notes = p.notes
	return constraints
}

// chains reads the list of comparisons. In "x, y ≥ 0", the comparison holds for each name.
func (p *parser) chains() (chains []*term) {
	var waiting []*term
	for more := true; more; more = p.accept(',') || p.accept(';') || p.accept(wordAnd) {
		if p.peek().kind == end {
			p.refuse(p.previous().extent, constraintRule())
		}
		chain := p.comparison()
		if chain.op != opCompare {
			if p.peek().kind != ',' || chain.op != opName && chain.op != opIndex {
				p.refuse(chain.where, constraintRule())
			}
			waiting = append(waiting, chain)
			continue
		}
		p.checkChain(chain, chains)
		subject := 0
		if chain.relations[0].kind == wordIn {
			subject = 1
		}
		for _, name := range waiting {
			repeated := chain.clone()
			repeated.args[subject] = name
			chains = append(chains, repeated)
		}
		chains, waiting = append(chains, chain), nil
	}
	if t := p.peek(); t.kind != end {
		p.unexpected(t)
	}
	return chains
}

func (t *term) clone() *term {
	c := *t
	c.args = make([]*term, len(t.args))
	for i, arg := range t.args {
		c.args[i] = arg.clone()
	}
	return &c
}

func constraintRule() msg.Text {
	return msg.T("A constraint compares two sides with <=, >= or =, as in x + y <= 1.")
}

var commaInNumber = regexp.MustCompile(`^(.*\d),(\d.*)$`)

// checkChain refuses the chains in which a comma has two readings.
func (p *parser) checkChain(chain *term, earlier []*term) {
	for _, middle := range chain.args[1 : len(chain.args)-1] { // x<=1,2y<=3
		middle.walk(func(t *term) bool {
			if match := commaInNumber.FindStringSubmatch(p.at(t.where)); t.op == opNumber && match != nil {
				p.ambiguous(t.where, match[1]+"."+match[2], match[1]+"; "+match[2])
			}
			return true
		})
	}
	if len(earlier) == 0 || len(chain.args) > 2 {
		return
	}
	before := earlier[len(earlier)-1] // 0 <= x, y <= 1
	isName := func(t *term) bool { return t.op == opName || t.op == opIndex }
	if len(before.args) == 2 && before.relations[0].op == chain.relations[0].op && chain.relations[0].op != opEqual &&
		!isName(before.args[0]) && isName(before.args[1]) && isName(chain.args[0]) && !isName(chain.args[1]) &&
		p.quote(extent{before.where.to, chain.where.from}) == "," {
		first, second := p.quote(before.where), p.quote(chain.where)
		both := first + p.quote(extent{chain.args[0].where.to, chain.where.to}) + "; " + p.quote(extent{before.where.from, before.args[1].where.from}) + second
		p.ambiguous(extent{before.where.from, chain.where.to}, first+"; "+second, both)
	}
}

// constraints makes those of the ith relation of a chain: one, or two if it compares vectors.
func (p *parser) constraints(b *builder, names *scope, like Formula, chain *term, i int) (made []Constraint) {
	relation, left, right := chain.relations[i], chain.args[i], chain.args[i+1]
	if closed, strict := map[opcode]opcode{opLess: opAtMost, opGreater: opAtLeast}[relation.op]; strict {
		note := msg.T("“{typed}” was read as “{typed}=”, because a minimum may lie on the boundary.", "typed", p.quote(relation.extent))
		if relation.op = closed; !slices.ContainsFunc(p.notes, func(t msg.Text) bool { return t.English == note.English }) {
			p.notes = append(p.notes, note)
		}
	}
	if relation.op == opUnequal {
		p.refuse(relation.extent, constraintRule())
	}
	where := extent{min(left.where.from, right.where.from), max(left.where.to, right.where.to)}
	sides := [2]value{b.build(left, names), b.build(right, names)}
	difference := b.elementwise(&term{where: where}, opSub, sides[:]...)
	if difference.shape == Matrix {
		b.require(&term{where: where}, difference, Number)
	}
	for k := range difference.shape.Size() {
		if b.nodes[difference.at[k]].coefficient() {
			p.refuse(where, msg.T("“{typed}” does not depend on the variables.", "typed", p.quote(where)))
		}
		terms := []*term{left, right}
		for j, side := range sides {
			if side.isVector() {
				terms[j] = &term{op: opElement, args: []*term{terms[j]}, value: float64(k)}
			}
		}
		f := like
		statement := terms[0].typeset() + " " + operators[relation.op].tex + " " + terms[1].typeset()
		if relation.op == opAtLeast {
			slices.Reverse(terms)
		}
		f.root = apply(opSub, terms...)
		f.letters = slices.DeleteFunc(slices.Clone(like.letters), func(name string) bool { return !f.root.mentions(name) })
		made = append(made, Constraint{&f, relation.op == opEqual, statement})
	}
	return made
}
