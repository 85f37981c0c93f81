package lessons

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// box is a part of a step that is set apart, such as a note, or folded, such as a solution.
// GitHub, Obsidian, Pandoc, Quarto and MyST each write one in their own way.
type box struct {
	ast.BaseBlock
	// kind is what the author called it, such as "note", or "".
	kind           string
	folded, hidden bool
	// closer is the line that ends it, or "" if it is a quotation.
	closer string
	// image is that of MyST's {figure}, whose text is the caption.
	image     *ast.Image
	inOptions bool
}

// boxTitle is the first child of a box that has a title.
type boxTitle struct{ ast.BaseBlock }

var boxKind, boxTitleKind = ast.NewNodeKind("Box"), ast.NewNodeKind("BoxTitle")

func (b *box) Kind() ast.NodeKind                 { return boxKind }
func (b *box) Dump(source []byte, level int)      { ast.DumpHelper(b, source, level, nil, nil) }
func (t *boxTitle) Kind() ast.NodeKind            { return boxTitleKind }
func (t *boxTitle) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

const calloutKinds = `note|info|success|tip|hint|warning|important|caution|attention|danger|error|seealso|exercise|example|question|` +
	`theorem|lemma|corollary|proposition|definition|proof|remark|algorithm|solution|answer`

var (
	detailsLine = regexp.MustCompile(`(?i)^\s*<details(?:\s[^>]*)?>\s*`)
	summaryLine = regexp.MustCompile(`(?i)^\s*<summary[^>]*>\s*(?:<(?:b|strong|em|i)>)?(.*?)(?:</(?:b|strong|em|i)>)?\s*</summary>`)
	// calloutLine is Obsidian's and GitHub's. A minus sign folds it.
	calloutLine = regexp.MustCompile(`^ {0,3}> ?\[!([\w-]+)\]([+-]?)[ \t]*(.*)`)
	// directiveLine is MyST's. Its other directives are shown as code.
	directiveLine = regexp.MustCompile("^ {0,3}(`{3,}|:{3,}|~{3,}) ?\\{(?:prf:)?(" + calloutKinds + `|admonition|dropdown|toggle|margin|sidebar|figure|image)\}[ \t]*(.*)`)
	anyDirective  = regexp.MustCompile("^ {0,3}[`:]{3,}\\{([a-z][a-z:-]*)\\}")
	codeDirective = regexp.MustCompile(`^(math|code.*|python|r|julia|bash)$`)
	optionLine    = regexp.MustCompile(`^\s*:?([a-z-]+):(.*)`)
	// divLine is Pandoc's, Quarto's and HackMD's.
	divLine     = regexp.MustCompile(`^ {0,3}:{3,} *([^:\s].*)`)
	divKind     = regexp.MustCompile(`(?:^|[.-])(` + calloutKinds + `)\b`)
	divTitle    = regexp.MustCompile(`(?:title|name)="([^"]*)"|^ {0,3}:{3,} *[a-z]+(?:\[(.*)\]| +([^\s{:].*?))[\s:]*$`)
	hiddenClass = regexp.MustCompile(`(^|\.)(hidden|content-hidden|notes)\s*(\}|$)`)
	foldedWord  = regexp.MustCompile(`\b(solution|answer|dropdown|toggle|spoiler|details)\b|collapse="?true`)
)

// maxNesting bounds the work of a line, which every open box looks at.
const maxNesting = 16

type boxParser struct{ oneLineParser }

func (boxParser) Trigger() []byte { return []byte("<>:`~") }

func (boxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > maxNesting {
		return nil, parser.NoChildren
	}
	line, segment := reader.PeekLine()
	b, d := &box{}, documentOf(pc)
	title := func(from, to int) *boxTitle {
		t := &boxTitle{}
		t.Lines().Append(text.NewSegment(segment.Start+from-segment.Padding, segment.Start+to-segment.Padding))
		return t
	}
	if at := summaryLine.FindSubmatchIndex(line); at != nil && parent.Kind() == boxKind && !parent.HasChildren() {
		t := title(at[2], at[3])
		if !util.IsBlank(line[at[1]:]) { // the box's text goes on in this line
			parent.AppendChild(parent, t)
			reader.Advance(at[1])
			return &box{closer: endsAtOnce}, parser.HasChildren
		}
		reader.AdvanceToEOL()
		return t, parser.NoChildren
	}
	if opener := detailsLine.Find(line); opener != nil {
		if !bytes.Contains(d.source[segment.Start:], []byte("</details>")) {
			d.warn(segment.Start, neverClosed("<details>"))
			return nil, parser.NoChildren
		}
		b.folded, b.closer = true, "</details>"
		if bytes.Contains(line, []byte(b.closer)) {
			b.closer = endsAtOnce
		}
		reader.Advance(len(bytes.TrimRight(opener, "\n")))
		return b, parser.HasChildren
	}
	if found := anyDirective.FindSubmatch(line); found != nil && !directiveLine.Match(line) && !codeDirective.Match(found[1]) {
		d.warn(segment.Start, unsupportedMarkup(bytes.TrimSpace(line)))
	}
	var titleAt []int
	if at := calloutLine.FindSubmatchIndex(line); at != nil {
		b.kind, b.folded, titleAt = string(line[at[2]:at[3]]), string(line[at[4]:at[5]]) == "-", at[6:]
	} else if at := directiveLine.FindSubmatchIndex(line); at != nil {
		b.closer, b.kind, titleAt = string(line[at[2]:at[3]]), string(line[at[4]:at[5]]), at[6:]
		b.folded = foldedWord.MatchString(b.kind)
	} else if at := divLine.FindSubmatchIndex(line); at != nil {
		attributes := line[at[2]:at[3]]
		if words := divTitle.FindSubmatchIndex(line); words != nil && words[2] < 0 { // a title's words name no class
			attributes = line[at[2]:max(words[4], words[6])]
		}
		b.closer, b.folded, b.hidden = ":::", foldedWord.Match(attributes), hiddenClass.Match(attributes)
		if kind := divKind.FindSubmatch(attributes); kind != nil {
			b.kind = string(kind[1])
		}
		if at := divTitle.FindSubmatchIndex(line); at != nil {
			titleAt = slices.DeleteFunc(at[2:], func(i int) bool { return i < 0 })
		}
	} else {
		return nil, parser.NoChildren
	}
	if !bytes.Contains(d.source[segment.Stop:], []byte(b.closer)) {
		d.warn(segment.Start, neverClosed(b.closer))
		return nil, parser.NoChildren
	}
	switch {
	case titleAt == nil || titleAt[0] == titleAt[1]:
	case b.kind == "solution" && b.closer != "" && directiveLine.Match(line): // its argument is the exercise's label
	case b.kind == "figure" || b.kind == "image":
		b.kind = ""
		b.image = newImage(bytes.TrimSpace(line[titleAt[0]:titleAt[1]]), segment.Start)
	default:
		b.AppendChild(b, title(titleAt[0], titleAt[1]))
	}
	reader.AdvanceToEOL()
	return b, parser.HasChildren
}

// endsAtOnce is the closer of a box that is all on one line.
const endsAtOnce = "\n"

func (boxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	b, isBox := node.(*box)
	if !isBox || b.closer == endsAtOnce {
		return parser.Close
	}
	if b.closer == "" {
		return parser.NewBlockquoteParser().Continue(node, reader, pc)
	}
	line, _ := reader.PeekLine()
	if b.isClosedBy(line) && !b.holdsOpenBlockClosedBy(line, pc) {
		if b.closer == "</details>" && !bytes.HasPrefix(bytes.TrimSpace(line), []byte(b.closer)) {
			b.closer = endsAtOnce // the line has text too
			return parser.Continue | parser.HasChildren
		}
		reader.AdvanceToEOL()
		return parser.Close
	}
	// MyST's options come first, each after a colon, or all between two lines of "---".
	if string(bytes.TrimSpace(line)) == "---" && !b.hasText() && b.closer != "</details>" {
		b.inOptions = !b.inOptions
		reader.AdvanceToEOL()
	} else if option := optionLine.FindSubmatch(line); option != nil && !b.hasText() && (b.inOptions || bytes.HasPrefix(bytes.TrimSpace(line), []byte(":"))) {
		b.folded = b.folded || string(option[1]) == "class" && foldedWord.Match(option[2])
		reader.AdvanceToEOL()
	}
	return parser.Continue | parser.HasChildren
}

func (b *box) hasText() bool {
	return b.HasChildren() && b.LastChild().Kind() != boxTitleKind
}

func (b *box) isClosedBy(line []byte) bool {
	line = bytes.TrimSpace(line)
	if b.closer == "</details>" {
		return bytes.HasSuffix(line, []byte(b.closer)) && !detailsLine.Match(line)
	}
	return b.closer != "" && bytes.HasPrefix(line, []byte(b.closer)) && len(bytes.Trim(line, b.closer[:1])) == 0
}

// holdsOpenBlockClosedBy reports whether a closing line belongs to a box or to code inside b.
func (b *box) holdsOpenBlockClosedBy(line []byte, pc parser.Context) bool {
	opened := pc.OpenedBlocks()
	inner := opened[slices.IndexFunc(opened, func(block parser.Block) bool { return block.Node == b })+1:]
	return slices.ContainsFunc(inner, func(block parser.Block) bool {
		other, isBox := block.Node.(*box)
		return isBox && other.isClosedBy(line) || block.Node.Kind() == ast.KindFencedCodeBlock && !strings.ContainsAny(b.closer, "`~")
	})
}

// Close takes a heading at the top of a box as its title, as Quarto does.
func (boxParser) Close(node ast.Node, _ text.Reader, _ parser.Context) {
	if heading, ok := node.FirstChild().(*ast.Heading); ok && node.Kind() == boxKind && node.(*box).kind != "" {
		title := &boxTitle{}
		title.SetLines(heading.Lines())
		node.ReplaceChild(node, heading, title)
	}
}

// afterBoxParser begins a paragraph on the line after "text</details>", which would otherwise
// continue the paragraph in the box.
type afterBoxParser struct{ parser.BlockParser }

func (afterBoxParser) CanInterruptParagraph() bool { return true }

func (p afterBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if b, ok := parent.LastChild().(*box); ok && b.closer == endsAtOnce {
		return p.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

// prepareBoxes removes the hidden boxes, and puts each figure's image above its caption.
func prepareBoxes(root ast.Node) {
	for _, b := range descendants[*box](root) {
		if b.hidden {
			b.Parent().RemoveChild(b.Parent(), b)
		} else if b.image != nil {
			b.InsertBefore(b, b.FirstChild(), b.image)
		}
	}
}

func (b *box) tags() (outer, title string) {
	if b.folded {
		return "details", "summary"
	}
	return "div", "strong"
}

func renderBox(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	b := node.(*box)
	outer, title := b.tags()
	out := "</" + outer + ">\n"
	if entering {
		_, titled := b.FirstChild().(*boxTitle)
		out = "<div>"
		if titled || b.folded || b.kind != "" {
			out = "<" + outer + ` class="callout">`
		}
		// With no summary, a browser writes "Details" in the reader's language.
		if !titled && divKind.MatchString(strings.ToLower(b.kind)) {
			out += "<" + title + ">" + html.EscapeString(cases.Title(language.English).String(b.kind)) + "</" + title + ">\n"
		}
	}
	_, err := w.WriteString(out)
	return ast.WalkContinue, err
}

func renderBoxTitle(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	_, title := node.Parent().(*box).tags()
	out := "</" + title + ">\n"
	if entering {
		out = "<" + title + ">"
	}
	_, err := w.WriteString(out)
	return ast.WalkContinue, err
}
