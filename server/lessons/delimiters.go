package lessons

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxFormulaSize bounds the search for the end of a formula.
const maxFormulaSize = 8 << 10

// delimited is a formula found at the start of some text.
type delimited struct {
	// size includes the delimiters. It is 0 if there is no formula.
	size      int
	tex       []byte
	displayed bool
	// escaped says that the delimiters' backslashes were doubled.
	escaped bool
	// unclosed is a delimiter that surely opens a formula, and has no partner.
	unclosed string
	// tooLong says that the search for its partner ended at maxFormulaSize.
	tooLong bool
}

// texSign is an escape, or any character but a space, a dollar sign or the backtick of code.
const texSign = `(?:\\.|[^\s$\\\x60])`

var (
	// As in Pandoc, the dollar signs touch the formula, so that "$5 or $6" is money.
	tightDollars  = regexp.MustCompile(`^(?s:\$(` + texSign + `(?:\s*` + texSign + `)*)\$)`)
	spacedDollars = regexp.MustCompile(`^\$((?:\\.|[^\n$\\\x60])+)\$(?:[^\w\\]|$)`)
	githubDollars = regexp.MustCompile("^\\$`([^`]+)`\\$")
	// surelyTeX and prose decide what stands between delimiters that could also be punctuation.
	surelyTeX = regexp.MustCompile(`\\[a-zA-Z]|[_^={]`)
	prose     = regexp.MustCompile(`\pL\pL|[\p{Han}\p{Hiragana}\p{Katakana}]|^\PL*$`)

	environment = regexp.MustCompile(`^\\begin\{((?:equation|align|aligned|alignat|flalign|gather|gathered|split|multline|eqnarray|displaymath|cases|array|[pbBvV]?matrix|CD)\*?)\}`)
	nextStep    = regexp.MustCompile(`\n##?[ \t]`)
)

// formulaAt reads the formula that source begins with. startsLine says that no text stands before it.
func formulaAt(source []byte, startsLine bool) delimited {
	source = source[:min(len(source), maxFormulaSize)]
	between := func(opener, closer string, displayed bool) delimited {
		tex, _, closed := bytes.Cut(source[len(opener):], []byte(closer))
		if !closed || nextStep.Match(tex) || !displayed && bytes.Contains(tex, []byte("\n\n")) {
			return delimited{unclosed: opener, tooLong: len(source) == maxFormulaSize && !closed && !nextStep.Match(tex)}
		}
		return delimited{size: len(opener) + len(tex) + len(closer), tex: tex, displayed: displayed}
	}
	switch opener := string(source[:min(len(source), 2)]); {
	case opener == "$$":
		return between("$$", "$$", true)
	case opener == `\(`:
		found := between(`\(`, `\)`, false)
		if plainWords.Match(found.tex) {
			return delimited{}
		}
		return found
	case opener == `\[`:
		// Markdown also escapes brackets this way, as in \[1\].
		found := between(`\[`, `\]`, true)
		alone := startsLine && util.IsBlank(firstLine(source[max(found.size, 2):]))
		if !alone && !surelyTeX.Match(found.tex) && !operator.Match(found.tex) {
			return delimited{}
		}
		return found
	case bytes.HasPrefix(source, []byte(`\\(`)):
		found := between(`\\(`, `\\)`, false)
		found.escaped = true
		return found
	case bytes.HasPrefix(source, []byte(`\\[`)):
		found := between(`\\[`, `\\]`, true)
		found.escaped = true
		return found
	case source[0] == '$':
		return inlineDollars(source)
	}
	if begin := environment.FindSubmatch(source); begin != nil {
		found := between(string(begin[0]), `\end{`+string(begin[1])+`}`, true)
		found.tex = source[:found.size]
		return found
	}
	if size := definitionSize(source); size > 0 {
		return delimited{size: size, tex: source[:size]}
	}
	return delimited{}
}

var (
	operator   = regexp.MustCompile(`[+<>]|\w\(`)
	plainWords = regexp.MustCompile(`^\pL{3,}( \pL+)+$`)
)

func inlineDollars(source []byte) delimited {
	for _, pattern := range []*regexp.Regexp{githubDollars, tightDollars} {
		if found := pattern.FindSubmatch(source); found != nil {
			return delimited{size: len(found[0]), tex: found[1]}
		}
	}
	if found := spacedDollars.FindSubmatch(source); found != nil && (surelyTeX.Match(found[1]) || !prose.Match(found[1])) {
		return delimited{size: len(found[1]) + 2, tex: found[1]}
	}
	if bytes.HasPrefix(source, []byte(`$\`)) {
		return delimited{unclosed: "$"}
	}
	return delimited{}
}

// keepFormulasWhole makes a displayed formula part of one paragraph, even if a line of it is
// empty, or looks like an item of a list or the underline of a heading.
func keepFormulasWhole(parsers []util.PrioritizedValue) []util.PrioritizedValue {
	for i := range parsers {
		parsers[i].Value = formulaGuard{parsers[i].Value.(parser.BlockParser)}
	}
	return parsers
}

type formulaGuard struct{ parser.BlockParser }

func (g formulaGuard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	if line.Start < documentOf(pc).formulaEnd && ast.IsParagraph(pc.LastOpenedBlock().Node) {
		return nil, parser.NoChildren
	}
	node, state := g.BlockParser.Open(parent, reader, pc)
	if ast.IsParagraph(node) {
		documentOf(pc).findFormulaEnd(line)
	}
	return node, state
}

func (g formulaGuard) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	content, line := reader.PeekLine()
	if !ast.IsParagraph(node) {
		return g.BlockParser.Continue(node, reader, pc)
	}
	if line.Start < documentOf(pc).formulaEnd && util.IsBlank(content) {
		return parser.Continue | parser.NoChildren
	}
	documentOf(pc).findFormulaEnd(line)
	return g.BlockParser.Continue(node, reader, pc)
}

var codeSpan = regexp.MustCompile("^(?:``.+?``|`[^`\n]*`|<!--.*?-->)")

// findFormulaEnd notes where a displayed formula that begins in a paragraph's line ends.
func (d *document) findFormulaEnd(line text.Segment) {
	for at := max(line.Start, d.formulaEnd); at < line.Stop; at++ {
		switch d.source[at] {
		case '`', '<':
			at += max(0, len(codeSpan.Find(d.source[at:min(line.Stop, at+maxFormulaSize)]))-1)
		case '$', '\\':
			found := formulaAt(d.source[at:], util.IsBlank(d.source[line.Start:at]))
			if found.displayed || found.size > 0 && at+found.size <= line.Stop {
				d.formulaEnd = at + found.size
				at = d.formulaEnd - 1
			} else if d.source[at] == '\\' {
				at++
			}
		}
	}
}
