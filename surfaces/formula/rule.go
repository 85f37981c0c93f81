package formula

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// MaxRuleOperations limits what a rule compiles to, counted in operations on plain numbers.
const MaxRuleOperations = 5000

// Rule is an update rule that has been read and compiled. It never changes.
type Rule struct {
	lines []*line
	// settings names the free names, in the order of their first use.
	settings []string
	notes    []msg.Text
	ruleCode
}

// line is one assignment.
type line struct {
	init   bool
	target *term
	// op is the operator of += and its kin, or 0.
	op    opcode
	right *term
	// before and after are the target's values.
	before, after value
}

// givenNames have a value in every rule. Those that describe the step's point may be assigned.
var givenNames = []string{"w", "g", "H", "C", "k", "I"}

// ParseRule reads and compiles an update rule. Its error is an *Error.
func ParseRule(typed string) (*Rule, error) {
	r, err := read(typed, notation{use: asRule, words: true}, readRule)
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Line = 1 + strings.Count(string([]rune(typed)[:refusal.Position]), "\n")
	}
	return r, err
}

var (
	loopOrBranch = regexp.MustCompile(`(?m)^ *(for|while|if|elif|else|def)\b`)
	returnsW     = regexp.MustCompile(`\breturn +w\s*$`)
)

func readRule(s source, n notation) *Rule {
	if at := loopOrBranch.FindStringSubmatchIndex(string(s)); at != nil {
		s.refuse(extent{at[2], at[3]}, msg.T("A rule is the assignments of one step, with no loops or blocks. To choose a value, write if(test, a, b)."))
	}
	p := newParser(source(returnsW.ReplaceAllStringFunc(string(s), blank)), n)
	r := &Rule{}
	for {
		init := p.previous().kind == ',' && len(r.lines) > 0 && r.lines[len(r.lines)-1].init
		for p.accept(';') {
			init = false
		}
		if p.peek().kind == end {
			break
		}
		r.lines = append(r.lines, p.line(init))
		if t := p.peek(); !p.accept(';') && !p.accept(',') && t.kind != end {
			p.unexpected(t)
		}
	}
	if !slices.ContainsFunc(r.lines, func(l *line) bool { return !l.init && l.target.name == "w" }) {
		p.refuse(extent{}, msg.T("The rule must give w, the point, a new value. Try w = w - eta*g."))
	}
	r.findSettings(p)
	r.compile(p.source)
	r.notes = p.notes
	return r
}

// line reads an assignment. In "init m = 0, v = 0", the second is an init too.
func (p *parser) line(init bool) *line {
	if t := p.peek(); t.kind == symbol && t.leaf.name == "init" && p.peekAfter().kind == symbol {
		p.take()
		init = true
	}
	first := p.peek()
	if first.kind != symbol || first.leaf.op != opName || p.peekAfter().kind != assign {
		for p.peek().kind != assign && p.peek().kind != ';' && p.peek().kind != end {
			p.take()
		}
		p.refuse(p.since(first), msg.T("Each line gives one name a value, as in v = 0.9*v - g or w += v."))
	}
	l := &line{init: init, target: p.primary(), op: p.take().op}
	if name := l.target.name; name == "k" || name == "I" || init && slices.Contains(givenNames, name) {
		p.refuse(l.target.where, msg.T("“{name}” is given, and cannot be set here. Use another name.", "name", name))
	}
	if l.right = p.expression(); l.right.op == opCompare && l.right.relations[0].shape == '=' {
		p.unexpected(l.right.relations[0])
	}
	return l
}

func (r *Rule) assigns(name string) bool {
	return slices.ContainsFunc(r.lines, func(l *line) bool { return l.target.name == name })
}

// findSettings lists the names that are neither given nor assigned.
func (r *Rule) findSettings(p *parser) {
	known := func(name string) bool { return slices.Contains(givenNames, name) || r.assigns(name) }
	var visit func(t *term, counters []string)
	visit = func(t *term, counters []string) {
		for i, arg := range t.args {
			if i == 0 && t.isSeries() {
				visit(arg, append(slices.Clip(counters), t.name))
			} else {
				visit(arg, counters)
			}
		}
		if t.op != opName || known(t.name) || slices.Contains(counters, t.name) || slices.Contains(r.settings, t.name) {
			return
		}
		if op := functions[t.name]; (op == opCost || op == opGradient || op == opHessian) && t.name != "f" {
			p.refuse(t.where, msg.T("“{name}” needs a point, as in {name}(w + v). At w, the cost is C, the gradient g and the Hessian H.", "name", t.name))
		}
		r.settings = append(r.settings, t.name)
	}
	for _, l := range r.lines {
		p.checkWords(l.right, known)
		visit(l.right, nil)
	}
}

// Settings names the rule's free names, in the order in which Start takes their values.
func (r *Rule) Settings() []string { return slices.Clone(r.settings) }

// Notes tells what was assumed in reading the rule. They must be shown.
func (r *Rule) Notes() []msg.Text { return slices.Clone(r.notes) }
