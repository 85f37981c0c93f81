package lessons

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"zigzag/surfaces/base/msg"
)

var (
	// ignored matches what shows nothing in the tool that it was written for: a comment, the
	// identifier of a formula or the size of an image, MyST's label or break, and the end of a box.
	ignored = regexp.MustCompile(`^(?:<!--.*?-->|%%.*?%%|\{(?:#[a-z]+[-:]|width=|height=|fig-)[^{}]*\}|(?:\([\w:-]+\)=|\+\+\+)\s*$|</details>)`)
	// embeddedImage is Obsidian's, with an optional size.
	embeddedImage = regexp.MustCompile(`^!\[\[([^|\]]+)(?:\|[^\]]*)?\]\]`)
	lineBreak     = regexp.MustCompile(`^<br ?/?>`)
	mathRole      = regexp.MustCompile("^\\{math\\}`([^`]+)`")
	// unsupported matches HTML, wiki links, highlights, footnotes, citations, cross-references, roles,
	// shortcodes, MkDocs's admonitions and LaTeX's text commands.
	unsupported = regexp.MustCompile(`^(?:<(?:img|div|span|a|b|i|u|em|strong|p|sub|sup|center|font|table|figure|iframe|video|script|style|summary|h\d)(?:\s[^>]*)?/?>|` +
		`\[\[\pL[^\]]*\]\]|==\pL[^=]*==|\[\^[^\]]+\]|\[@[^\]]+\]|@(?:eq|fig|sec|tbl|thm)[-:][\w-]+|\{[a-z:]+\}` + "`[^`]*`" + `|\{\{[<%].*?\}\}|(?:!!!|\?\?\?\+?) [a-z]+(?: ".*")?\s*$|\\[a-z]{3,}\*?\{[^{}]*\})`)
)

// dialectParser reads the marks of other dialects of Markdown that have a plain meaning, and
// reports those that would show as they were typed.
type dialectParser struct{}

func (dialectParser) Trigger() []byte { return []byte(`<%{(![@?+=\`) }

func (dialectParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	const longestMark = 1000
	line, segment := block.PeekLine()
	line = line[:min(len(line), longestMark)]
	if found := ignored.Find(line); found != nil && (line[0] != '(' && line[0] != '+' || block.PrecendingCharacter() == '\n') {
		block.Advance(len(bytes.TrimRight(found, "\n")))
		return ast.NewString(nil)
	}
	if found := embeddedImage.FindSubmatch(line); found != nil {
		block.Advance(len(found[0]))
		return newImage(found[1], segment.Start)
	}
	if found := mathRole.FindSubmatch(line); found != nil {
		block.Advance(len(found[0]))
		return &formula{tex: string(found[1])}
	}
	if found := lineBreak.Find(line); found != nil {
		block.Advance(len(found))
		br := ast.NewString([]byte("<br>"))
		br.SetCode(true) // written as it is
		return br
	}
	if found := unsupported.Find(line); found != nil {
		documentOf(pc).warn(segment.Start, unsupportedMarkup(found))
	}
	return nil
}

func unsupportedMarkup(typed []byte) msg.Text {
	return msg.T("Lessons do not have this kind of markup, so “{typed}” has no effect.", "typed", msg.Quote(string(typed)))
}

// commentParser hides a comment of several lines, in HTML's or in Obsidian's form.
type commentParser struct{ oneLineParser }

var commentClosers = map[string]string{"<!--": "-->", "%%": "%%"}

// comment has no lines and no children, and so renders as nothing.
type comment struct {
	ast.TextBlock
	closer []byte
}

func (commentParser) Trigger() []byte { return []byte("<%") }

func (commentParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	for opener, closer := range commentClosers {
		rest, opens := bytes.CutPrefix(bytes.TrimSpace(line), []byte(opener))
		if !opens || bytes.Contains(rest, []byte(closer)) {
			continue
		}
		if !bytes.Contains(reader.Source()[segment.Stop:], []byte(closer)) {
			documentOf(pc).warn(segment.Start, neverClosed(opener))
			break
		}
		reader.AdvanceToEOL()
		return &comment{closer: []byte(closer)}, parser.NoChildren
	}
	return nil, parser.NoChildren
}

func (commentParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	closer := node.(*comment).closer
	if at := bytes.Index(line, closer); at >= 0 {
		reader.Advance(at + len(closer))
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
