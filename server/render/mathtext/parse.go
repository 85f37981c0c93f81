package mathtext

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"zigzag/server/render/canvas"
	"zigzag/surfaces/base/msg"
)

// Set typesets TeX at a size. It breaks lines that are wider than a width, where TeX might.
func Set(tex string, size, width float64) ([]*Box, error) {
	p := &parser{tokens: token.FindAllString(tex, -1), size: size}
	atoms := p.list(format{size: size, style: canvas.Italic})
	if len(p.tokens) > 0 {
		p.refuse(p.tokens[0])
	}
	var lines []*Box
	for len(atoms) > 0 {
		end := breakAt(atoms, size, width)
		lines = append(lines, join(atoms[:end], format{size: size}))
		for atoms = atoms[end:]; len(atoms) > 0 && atoms[0].class == space; {
			atoms = atoms[1:]
		}
	}
	return lines, p.err
}

// breakAt returns how many atoms go on the next line. It breaks at a wide space if it can, and else
// before a relation.
func breakAt(atoms []atom, size, width float64) int {
	if math.IsInf(width, 1) {
		return len(atoms)
	}
	atSpace, atRelation := 0, 0
	for end := 1; end <= len(atoms); end++ {
		if best := cmp.Or(atSpace, atRelation); best > 0 && join(atoms[:end], format{size: size}).Width > width {
			return best
		}
		if end < len(atoms) && atoms[end].class == space && atoms[end].Width >= size {
			atSpace = end
		} else if end < len(atoms) && atoms[end].class == relation && end > 3 {
			atRelation = end
		}
	}
	return len(atoms)
}

var token = regexp.MustCompile(`\\[a-zA-Z]+|\\.|(?s:.)`)

type parser struct {
	tokens []string
	// size is that of the whole formula.
	size float64
	err  error
}

// format is the type in which a part of a formula is set.
type format struct {
	size float64
	// style is that of letters. Other signs are upright.
	style canvas.Style
	// A script has tight spacing.
	script bool
}

type atom struct {
	*Box
	class class
}

func (p *parser) refuse(what string) {
	if p.err == nil {
		p.err = msg.T("A figure cannot set “{tex}” in this step’s equations.", "tex", what)
	}
	p.tokens = nil
}

// peek returns the next token that is not a space, or "" at the end.
func (p *parser) peek() string {
	for ; len(p.tokens) > 0; p.tokens = p.tokens[1:] {
		if strings.TrimSpace(p.tokens[0]) != "" {
			return p.tokens[0]
		}
	}
	return ""
}

func (p *parser) next() string {
	next := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return next
}

func (p *parser) expect(want string) {
	if got := p.next(); got != want {
		p.refuse(cmp.Or(got, want))
	}
}

// words reads an argument in braces as plain text.
func (p *parser) words() string {
	p.expect("{")
	var words strings.Builder
	for len(p.tokens) > 0 && p.tokens[0] != "}" {
		next := p.tokens[0]
		p.tokens = p.tokens[1:]
		if _, isSpace := spaces[next]; isSpace {
			next = " "
		} else if len(next) > 2 && next[0] == '\\' {
			p.refuse(next)
		}
		words.WriteString(strings.TrimPrefix(next, `\`))
	}
	p.expect("}")
	return words.String()
}

// list reads atoms up to the end of a group, a cell or a pair of delimiters.
func (p *parser) list(f format) (atoms []atom) {
	for !slices.Contains([]string{"", "}", "&", `\\`, `\end`, `\right`}, p.peek()) {
		// A number is one piece of text here, but not as an argument: \frac12 is a half.
		for len(p.tokens) > 1 && isDigits(p.tokens[0]) && isDigits(p.tokens[1]) {
			p.tokens[1] = p.tokens[0] + p.tokens[1]
			p.tokens = p.tokens[1:]
		}
		next := atom{&Box{}, ordinary}
		if p.peek() != "^" && p.peek() != "_" {
			next = p.atom(f)
		}
		// A sign with nothing to its left, as in −x, is no binary operator.
		if next.class == binary && (len(atoms) == 0 || !slices.Contains([]class{ordinary, closing}, atoms[len(atoms)-1].class)) {
			next.class = ordinary
		}
		scripts, small := map[string]*Box{}, format{max(0.7*f.size, 0.55*p.size), f.style, true}
		for p.peek() == "^" || p.peek() == "_" {
			sign := p.next()
			scripts[sign] = p.atom(small).Box
		}
		if len(scripts) > 0 {
			next.Box = withScripts(next.Box, scripts["^"], scripts["_"], f.size)
		}
		atoms = append(atoms, next)
	}
	return atoms
}

func join(atoms []atom, f format) *Box {
	b, x := &Box{}, 0.0
	for i, a := range atoms {
		if i > 0 {
			x += f.size * gap(atoms[i-1].class, a.class, f.script)
		}
		b.put(a.Box, x, 0)
		x += a.Width
	}
	return b
}

func (p *parser) atom(f format) atom {
	next := p.next()
	if width, isSpace := spaces[next]; isSpace {
		return atom{&Box{Width: width * f.size}, space}
	}
	s, known := symbols[next]
	switch {
	case next == "{":
		defer p.expect("}")
		return atom{join(p.list(f), f), ordinary}
	case next == `\operatorname`:
		if p.peek() == "*" { // it asks for limits below, which are set at the side here
			p.next()
		}
		s = symbol{p.words(), operator}
	case !known && (next == "" || next[0] == '\\' || next == "}"):
		return p.command(next, f)
	case !known:
		s.sign = next
	}
	font, first := canvas.Font{Style: canvas.Serif, Size: f.size}, []rune(s.sign + " ")[0]
	if s.class == ordinary && unicode.IsLetter(first) && (unicode.IsLower(first) || first < unicode.MaxASCII) || f.style == canvas.Regular {
		font.Style = f.style
	}
	return atom{text(s.sign, font), s.class}
}

func isDigits(token string) bool { return strings.Trim(token, "0123456789.") == "" }

var alphabets = map[string]canvas.Style{`\mathrm`: canvas.Serif, `\mathsf`: canvas.Regular, `\mathtt`: canvas.Regular, `\mathbf`: canvas.Bold, `\mathbb`: canvas.Bold, `\mathcal`: canvas.Italic, `\mathit`: canvas.Italic}

// command reads the arguments of a command that builds something.
func (p *parser) command(name string, f format) atom {
	b := &Box{}
	if style, isAlphabet := alphabets[name]; isAlphabet {
		return p.atom(format{f.size, style, f.script})
	}
	switch name {
	case `\term`:
		p.words()
		return p.atom(f)
	case `\textstyle`, `\displaystyle`, `\small`:
		return atom{b, space}
	case `\allowbreak`:
		return p.atom(f)
	case `\big`, `\Big`, `\bigl`, `\bigr`:
		return p.atom(f)
	case `\text`:
		b = text(p.words(), canvas.Font{Style: canvas.Serif, Size: f.size})
	case `\textit`:
		b = text(p.words(), canvas.Font{Style: canvas.Italic, Size: f.size})
	case `\frac`, `\dfrac`, `\tfrac`:
		parts := f
		if name == `\tfrac` {
			parts.size, parts.script = 0.7*f.size, true
		}
		above := p.atom(parts)
		b = fraction(above.Box, p.atom(parts).Box, f.size)
	case `\sqrt`:
		b = root(p.atom(f).Box, f.size)
	case `\hat`, `\bar`, `\tilde`, `\underline`:
		b = decorated(name, p.atom(f).Box, f.size)
	case `\left`:
		open, inside := p.delimiter(), join(p.list(f), f)
		p.expect(`\right`)
		b = fenced(open, inside, p.delimiter(), f.size)
	case `\begin`:
		b = p.table(f)
	default:
		p.refuse(name)
	}
	return atom{b, ordinary}
}

func decorated(name string, base *Box, size float64) *Box {
	b, middle, top := &Box{}, base.Width/2+0.05*size, -base.Height-0.1*size
	b.put(base, 0, 0)
	switch name {
	case `\hat`:
		b.stroke(0.8*size, middle-0.15*size, top, middle, top-0.13*size, middle+0.15*size, top)
	case `\tilde`:
		b.stroke(0.8*size, middle-0.18*size, top, middle-0.08*size, top-0.08*size, middle+0.08*size, top, middle+0.18*size, top-0.08*size)
	case `\bar`:
		b.stroke(0.8*size, middle-0.18*size, top, middle+0.18*size, top)
	default:
		b.stroke(size, 0, base.Depth+0.12*size, base.Width, base.Depth+0.12*size)
	}
	return b
}

func (p *parser) delimiter() string {
	next := p.next()
	return cmp.Or(symbols[next].sign, strings.TrimSuffix(next, "."))
}

func (p *parser) table(f format) *Box {
	name := p.words()
	kind, known := environments[name]
	if !known {
		p.refuse(name)
		return &Box{}
	}
	if name == "array" {
		kind.align = nil
		for _, column := range p.words() + "l" {
			kind.align = append(kind.align, map[rune]float64{'c': 0.5, 'r': 1}[column])
		}
	}
	rows := [][]*Box{nil}
	for after := "&"; after == "&" || after == `\\`; after = p.next() {
		if after == `\\` {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], join(p.list(f), f))
	}
	if p.words() != name {
		p.refuse(name)
	}
	return fenced(kind.open, matrix(rows, kind.align, kind.columnGap, f.size), kind.shut, f.size)
}
