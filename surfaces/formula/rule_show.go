package formula

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

type summand struct {
	*term
	// alone says that it is the whole sum.
	negative, alone bool
}

// summands takes a sum apart. It leaves a sum in brackets whole.
func summands(t *term, negative bool) []summand {
	switch t.op {
	case opAdd, opSub:
		return append(summands(t.args[0], negative), summand{term: t.args[1], negative: negative != (t.op == opSub)})
	case opNeg:
		return []summand{{term: t.args[0], negative: !negative}}
	}
	return []summand{{term: t, negative: negative}}
}

// sum lists the terms whose sum a line assigns.
func (l *line) sum() []summand {
	switch l.op {
	case 0:
		sum := summands(l.right, false)
		sum[0].alone = len(sum) == 1
		return sum
	case opAdd, opSub:
		return append([]summand{{term: l.target}}, summands(l.right, l.op == opSub)...)
	}
	return []summand{{term: apply(l.op, l.target, l.right)}}
}

// typeset gives the term with its sign, as the ith of a sum.
func (s summand) typeset(t *term, i int) string {
	switch {
	case s.negative && i == 0:
		return "-" + t.within(asProduct)
	case s.negative:
		return "{}- " + t.within(asProduct)
	case i == 0 && s.alone:
		return t.typeset()
	case i == 0:
		return t.within(asSigned)
	}
	return "{}+ " + t.within(asProduct)
}

// TeX typesets the rule as it was read, a line for each assignment.
func (r *Rule) TeX() string {
	rows := make([]string, len(r.lines))
	for i, l := range r.lines {
		if rows[i] = l.target.tex + ` &\leftarrow `; l.init {
			rows[i] = `\text{init}\ ` + l.target.tex + " &= "
		}
		for j, s := range l.sum() {
			rows[i] += s.typeset(s.term, j) + " "
		}
	}
	return `\begin{aligned}` + strings.Join(rows, `\\ `) + `\end{aligned}`
}

// ShownLine is a line of a rule with the numbers of one step.
type ShownLine struct {
	// TeX is the line, and Worked the same with an @ for each of Numbers. In both, \term{id}{…}
	// marks what a move adds.
	TeX, Worked string
	Numbers     []float64
	// Moves are the terms that the line adds to w, each from the head of the one before.
	Moves []Move
}

// Move is one term that is added to w.
type Move struct {
	From, To r2.Vec
	ID       string
	// Label is the term as plain text.
	Label string
	// OfGradient and OfMemory say that it is written with the gradient, or with a name that the rule keeps.
	OfGradient, OfMemory bool
	// Partial says that the line adds other terms too.
	Partial bool
}

// Show works through the step that has just been made. The init lines belong to the first.
func (m *Machine) Show() (shown []ShownLine) {
	moves := 0
	for _, l := range m.lines {
		if !l.init || m.registers[refStep] == 1 {
			shown = append(shown, m.show(l, moves))
			moves += len(shown[len(shown)-1].Moves)
		}
	}
	return shown
}

func (m *Machine) vector(v value) r2.Vec {
	return r2.Vec{X: m.registers[v.element(0)], Y: m.registers[v.element(1)]}
}

var placeholder = regexp.MustCompile(`@(\d+);`)

func (m *Machine) show(l *line, earlierMoves int) ShownLine {
	shown := ShownLine{TeX: l.target.tex + ` \leftarrow `}
	sum, at := l.sum(), m.vector(l.before)
	// Unless w is itself a term, the first term is the point from which the others go on.
	own := slices.IndexFunc(sum, func(s summand) bool { return s.op == opName && s.name == "w" && !s.negative })
	var rows []string
	plain := len(sum) == 1
	for i, s := range sum {
		v, ok := m.values[s.term]
		if s.term == l.target {
			v = l.before
		} else if !ok {
			v = l.after
		}
		numbers, substituted := m.withNumbers(l, s.term, v)
		tex, worked := s.typeset(s.term, i), s.typeset(numbers, i)
		plain = plain && !substituted
		if l.target.name == "w" && i != own {
			move := m.move(s, at, m.vector(v), own < 0 && i == 0)
			move.ID, at = "t"+strconv.Itoa(earlierMoves+len(shown.Moves)+1), move.To
			move.Partial = len(sum) > 2 || own < 0 && len(sum) > 1
			shown.Moves = append(shown.Moves, move)
			tex, worked = `\term{`+move.ID+"}{"+tex+"}", `\term{`+move.ID+"}{"+worked+"}"
		}
		shown.TeX, rows = shown.TeX+tex+" ", append(rows, "&"+worked)
	}
	worked := l.target.tex + " = " + valueTeX(l.after)
	if !plain {
		worked = `\begin{aligned}` + strings.Join(rows, `\\ `) + `\\ &= ` + valueTeX(l.after) + `\end{aligned}`
	}
	shown.Worked = placeholder.ReplaceAllStringFunc(worked, func(match string) string {
		register, _ := strconv.Atoi(match[1 : len(match)-1])
		shown.Numbers = append(shown.Numbers, m.registers[register])
		return "@"
	})
	return shown
}

func (m *Machine) move(s summand, from, by r2.Vec, isPoint bool) Move {
	if s.negative {
		by = r2.Scale(-1, by)
	}
	move := Move{From: from, To: r2.Add(from, by)}
	if isPoint {
		move.To = by
	} else if move.Label = plainText(s.term); s.negative && move.Label != "" {
		move.Label = "−" + move.Label
	}
	s.walk(func(t *term) bool {
		move.OfGradient = move.OfGradient || t.op == opGradient || t.op == opName && t.name == "g"
		move.OfMemory = move.OfMemory || t.op == opName && slices.Contains(m.memory, t.name)
		return true
	})
	return move
}

// plainText writes a short product of names, such as ηg. It gives "" for anything else.
func plainText(t *term) string {
	switch {
	case t.op == opName:
		return Symbol(t.name)
	case t.isNumeral() && !strings.Contains(t.tex, "^"):
		return t.tex
	case t.op != opMul:
		return ""
	}
	left, right := plainText(t.args[0]), plainText(t.args[1])
	if left == "" || right == "" {
		return ""
	}
	if len([]rune(left+right)) == 2 && !startsWithDigit(right) {
		return left + right
	}
	return left + "·" + right
}

// Symbol gives a name of a rule as it is printed: beta1 is β₁.
func Symbol(name string) string {
	letters := strings.TrimRight(name, "0123456789")
	if greek[letters] != 0 {
		return string(greek[letters]) + loweredDigits.Replace(name[len(letters):])
	}
	if name == "eps" {
		return "ε"
	}
	return name
}

func valueTeX(v value) string {
	at := func(i int) string { return "@" + strconv.Itoa(int(v.at[i])) + ";" }
	switch v.shape {
	case Number:
		return at(0)
	case Vector:
		return `\begin{pmatrix}` + at(0) + `\\` + at(1) + `\end{pmatrix}`
	case Row:
		return `\begin{pmatrix}` + at(0) + "&" + at(1) + `\end{pmatrix}`
	}
	return `\begin{pmatrix}` + at(0) + "&" + at(1) + `\\` + at(2) + "&" + at(3) + `\end{pmatrix}`
}

// withNumbers returns a term with numbers in place of its names and calls. If those would be too
// many for a row, or if it is just one of them, it returns the term's own value v, and false.
func (m *Machine) withNumbers(l *line, t *term, v value) (numbers *term, substituted bool) {
	const mostColumns = 5
	columns := 0
	var substitute func(t *term) *term
	substitute = func(t *term) *term {
		known := m.values[t]
		if t == l.target {
			known = l.before
		}
		switch {
		case t.isSeries() || t.op == opIndex || t.op == opElement:
			columns += mostColumns + 1
			return t
		case t.op == opName && t.name == "I", t.op == opNumber:
			return t
		case t.op == opName || t.op.isCall():
			columns += (known.shape.Size() + 1) / 2
			return named("", valueTeX(known))
		}
		copied := *t
		copied.args = make([]*term, len(t.args))
		for i, arg := range t.args {
			copied.args[i] = substitute(arg)
		}
		return &copied
	}
	if numbers = substitute(t); columns > mostColumns || len(numbers.args) == 0 {
		return named("", valueTeX(v)), false
	}
	return numbers, true
}

// Readings names the numbers that the rule assigns in each step.
func (r *Rule) Readings() (names []string) {
	for _, l := range r.lines {
		if !l.init && l.after.shape == Number && !slices.Contains(names, l.target.name) {
			names = append(names, l.target.name)
		}
	}
	return names
}

// Reading returns the value that one of Readings had at the end of the last step.
func (m *Machine) Reading(name string) (last float64) {
	for _, l := range m.lines {
		if !l.init && l.target.name == name {
			last = m.registers[l.after.at[0]]
		}
	}
	return last
}
