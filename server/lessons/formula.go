package lessons

import (
	"bytes"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"zigzag/surfaces/base/msg"
)

// maxMacroBytes bounds the definitions that one file's formulas carry, in all.
const maxMacroBytes = 4 << 20

// formula is TeX. It is a node of its own, so that its _, * and \ are not Markdown's.
type formula struct {
	ast.BaseInline
	tex       string
	displayed bool
	// definitions are those of the macros that it uses, so that it can be typeset alone.
	definitions string
}

var formulaKind = ast.NewNodeKind("Formula")

func (f *formula) Kind() ast.NodeKind            { return formulaKind }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$', '\\'} }

func (formulaParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, start := block.Position()
	d := documentOf(pc)
	rest, startsLine := restOfBlock(block), block.PrecendingCharacter() == '\n' || !parent.HasChildren()
	// In Jekyll, \$$…$$ keeps a formula in its line even where it stands alone.
	skipped := 0
	if d.forJekyll && bytes.HasPrefix(rest, []byte(`\$$`)) {
		skipped, startsLine = 1, false
	}
	found := formulaAt(rest[skipped:], startsLine)
	switch {
	case found.size > 0:
		after := firstLine(rest[skipped+found.size:])
		if d.forJekyll && rest[skipped] == '$' && (!startsLine || !util.IsBlank(after)) && !needsDisplay.Match(found.tex) {
			found.displayed = false
		}
		if found.displayed {
			skipped += len(equationLabel.Find(after))
		}
		d.escapesFormulas = d.escapesFormulas || found.escaped
		block.Advance(skipped + found.size)
		return &formula{tex: string(found.tex), displayed: found.displayed}
	case parent.Kind() == east.KindTableCell && bytes.ContainsRune(formulaAt(firstLine(d.source[start.Start:]), false).tex, '|') && !money.Match(d.source[start.Start:]):
		d.warn(start.Start, msg.T("In a table, “|” ends the cell, even inside a formula. Write \\vert there."))
	case found.tooLong:
		d.report(start.Start, msg.T("The “{opener}” here is not closed within 8 KiB, the limit of one formula.", "opener", found.unclosed), found.unclosed == "$$")
	case found.unclosed != "":
		d.report(start.Start, neverClosed(found.unclosed), found.unclosed == "$$")
	}
	return nil
}

var (
	money        = regexp.MustCompile(`^\$\s*[\d|]*\s*[\d.,]+\s*\|`)
	needsDisplay = regexp.MustCompile(`\\tag|\\begin\{(?:equation|align\b|alignat|flalign|gather\b|split|multline|eqnarray|CD)`)
	// equationLabel is MyST's, as in $$ (eq:step).
	equationLabel = regexp.MustCompile(`^ *\([a-z][a-z\d]*[-_:][\w:-]+\) *$`)
)

// restOfBlock gives the text from the reader's position on, without the marks of lists and quotations.
func restOfBlock(block text.Reader) (rest []byte) {
	defer block.SetPosition(block.Position())
	for line, _ := block.PeekLine(); line != nil && len(rest) < maxFormulaSize; line, _ = block.PeekLine() {
		rest = append(rest, line[:min(len(line), maxFormulaSize)]...)
		block.AdvanceLine()
	}
	return rest
}

var (
	// texComment keeps the character before the comment.
	texComment = regexp.MustCompile(`(?m)(^|[^\\])%.*\n`)
	// texLabel matches what only cross-references use: LaTeX's labels, and the options of MyST's {math}.
	texLabel = regexp.MustCompile(`(?m)\\label\{[^{}]*\}|^:[a-z-]+:.*$`)
	// katexEnvironments gives the environments that KaTeX lacks the nearest that it has.
	katexEnvironments = strings.NewReplacer(
		`\begin{eqnarray}`, `\begin{darray}{rcl}`, `\end{eqnarray}`, `\end{darray}`,
		`\begin{eqnarray*}`, `\begin{darray}{rcl}`, `\end{eqnarray*}`, `\end{darray}`,
		`{multline}`, `{gather*}`, `{multline*}`, `{gather*}`, `{displaymath}`, `{equation*}`,
		`{flalign}`, `{align}`, `{flalign*}`, `{align*}`, `\mbox{`, `\text{`)
)

// prepareFormulas turns math fences into formulas, carries macros from each formula to the later ones,
// and checks that they can be typeset.
func (d *document) prepareFormulas(root ast.Node) {
	for _, fence := range descendants[*ast.FencedCodeBlock](root) {
		if language := string(fence.Language(d.source)); language == "math" || language == "{math}" {
			f, paragraph := &formula{tex: string(fence.Lines().Value(d.source)), displayed: true}, ast.NewParagraph()
			f.SetPos(fence.Pos())
			paragraph.AppendChild(paragraph, f)
			fence.Parent().ReplaceChild(fence.Parent(), fence, paragraph)
		}
	}
	for _, f := range descendants[*formula](root) {
		if d.escapesFormulas {
			f.tex = markdownEscapes.ReplaceAllStringFunc(f.tex, unescape)
		} else if escapedSubscript.MatchString(textCommand.ReplaceAllString(f.tex, "")) {
			d.warn(f.Pos(), msg.T("In a formula, “\\_” shows an underscore. Write “_” for a subscript."))
		}
		f.tex = texLabel.ReplaceAllString(texComment.ReplaceAllString(f.tex, "$1\n"), "")
		f.tex = strings.TrimSpace(d.macros.take(katexEnvironments.Replace(f.tex)))
		if f.displayed {
			f.tex = strings.ReplaceAll(f.tex, "\n", " ")
		}
		if d.macroBytes > maxMacroBytes {
			d.fail(f.Pos(), msg.T("The formulas of this file use more than 4 MiB of macros."))
			return
		}
		f.definitions = d.macros.usedBy(f.tex)
		d.macroBytes += len(f.definitions)
		if hasPercent.MatchString(f.tex) {
			d.warn(f.Pos(), msg.T("In a formula, “%” hides what follows it. Write \\% for a percent sign."))
		}
		if d.folder.checkTeX == nil || f.tex == "" {
			continue
		}
		if err := d.folder.checkTeX(f.definitions+f.tex, f.displayed); err != nil {
			d.warn(f.Pos(), msg.T("Cannot typeset “{tex}”: {problem}", "tex", msg.Quote(f.tex), "problem", err.Error()))
		}
	}
}

var (
	hasPercent       = regexp.MustCompile(`(^|[^\\])%`)
	escapedSubscript = regexp.MustCompile(`(?:^|[^\\])\\_(?:[{\\]|\w(?:\W|$))`)
	textCommand      = regexp.MustCompile(`\\(?:text\w*|math(?:rm|tt|it|sf)|operatorname)\{[^{}]*\}`)
	// markdownEscapes matches what Markdown would unescape on the way to TeX. Two backslashes before a space are TeX's own new line.
	markdownEscapes = regexp.MustCompile(`\\\\\\\\|\\\\[^\s\d]|\\\\|\\[_*]`)
)

func unescape(escape string) string {
	switch escape {
	case `\\\\`, `\\`:
		return `\\`
	}
	return escape[1:]
}

func renderFormula(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	f := node.(*formula)
	if !entering || f.tex == "" {
		return ast.WalkContinue, nil
	}
	attributes := `class="tex"`
	if f.displayed {
		attributes = `class="tex displayed"`
	}
	if f.definitions != "" {
		attributes += ` data-macros="` + html.EscapeString(f.definitions) + `"`
	}
	_, err := w.WriteString(`<span ` + attributes + `>` + html.EscapeString(f.tex) + `</span>`)
	return ast.WalkContinue, err
}
