package lessons

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"zigzag/surfaces/base/msg"
)

// anyOf matches, at the start of a text, any of the patterns.
func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)`)
}

const backticked = "`[^`]*`"

var (
	// ignored matches what shows nothing in the tool that it was written for.
	ignored = anyOf(
		`<!--.*?-->`, `%%.*?%%`, // comments
		`\{(?:#[a-z]+[-:]|width=|height=|fig-)[^{}]*\}`,               // the identifier of a formula, or the size of an image
		`\{:\s*(?:[.#]|[a-z]+=)[^{}]*\}`, `\{%-? *(?:end)?raw *-?%\}`, // Jekyll's attributes, and its guard round TeX
		`<a (?:name|id)=["'][^"']*["'] *(?:/>|></a>)`, `</details>`,
	)
	// ignoredLine is the same for whole lines: MyST's label or break, Pandoc's pause, and d2l's labels and sizes.
	ignoredLine = anyOf(`(?:\([\w:-]+\)=|\+\+\+|\. \. \.|:(?:label|eqlabel|width|height):` + backticked + `)\s*$`)
	// blockName is Obsidian's, after a space.
	blockName = anyOf(`\^[a-z\d][a-z\d-]{3,}\s*$`)

	// sizedImage is Obsidian's, with an optional size, or HackMD's, with one.
	sizedImage = anyOf(`!\[\[([^|\]]+)(?:\|[^\]]*)?\]\]`, `!\[[^\]]*\]\((\S+) +=\d*%?x\d*%?\)`)
	wikiLink   = anyOf(`\[\[(?:[^|\[\]]+?\\?\|([^\[\]]+)|(\pL[^|\[\]]*))\]\]`)
	lineBreak  = anyOf(`<br ?/?>`)
	mathRole   = anyOf("\\{math\\}`([^`]+)`")

	unsupported = anyOf(
		`<(?:img|div|span|a|b|i|u|em|strong|p|sub|sup|center|font|table|figure|iframe|video|script|style|summary|h\d|`+
			`hr|[uo]l|li|t[rdh]|kbd|code|pre|small|mark|del|ins|s|blockquote|figcaption|svg|section|aside)(?:\s[^>]*)?/?>`,
		`<[a-zA-Z][\w-]*\s+[a-z-]+=["'{][^>]*>?`,
		`==\pL[^=]*==`, `\[\^[^\]]+\]`, `\^\[[^\]]{4,}\]`, `\[(?i:toc)\]\s*$`, // highlights, footnotes and tables of contents
		`\[-?@[^\]]+\]`, `\{[a-z:]+\}`+backticked, `:(?:cite[pt]?|\w*ref|\w+_tab):(?:`+backticked+`)?`, // citations, cross-references and roles
		`\{\{[<% ].*?\}\}`, `\{%.*?(?:%\}|\n)`, `\{:toc\}`, `\{\.[a-z][^{}]*\}`, // shortcodes, Liquid and classes
		`(?:!!!|\?\?\?\+?) [a-z]+(?: ".*")?\s*$`, // MkDocs's admonitions
		`\\[a-z]{3,}\*?\{[^{}]*\}`,               // LaTeX's text commands
	)
	// unsupportedWord counts only at the start of a word: a citation, an emoji's name, or TeX outside a formula.
	unsupportedWord = anyOf(`@[a-zA-Z][\w:-]+`, `:[a-z][a-z_]+:(?:\s|$)`, `\\[a-zA-Z]{2,}`)
	// unsupportedScript is Pandoc's subscript or superscript, and unsupportedLine MyST's comment.
	unsupportedScript = anyOf(`~[\w+-]+~(?:[^~]|$)`, `\^[\w+-]+\^`)
	unsupportedLine   = anyOf(`% .*`)
)

// dialectParser reads the marks of other dialects of Markdown that have a plain meaning, and
// reports those that would show as they were typed.
type dialectParser struct{}

func (dialectParser) Trigger() []byte { return []byte(`<%{(![@?+=\:.^~`) }

func (dialectParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	const longestMark = 1000
	line, segment := block.PeekLine()
	line = line[:min(len(line), longestMark)]
	before := block.PrecendingCharacter()
	startsLine, startsWord := before == '\n', unicode.IsSpace(before) || strings.ContainsRune("([*-", before)
	find := func(pattern *regexp.Regexp, applies bool) [][]byte {
		if !applies {
			return nil
		}
		return pattern.FindSubmatch(line)
	}
	take := func(found [][]byte) []byte {
		block.Advance(len(bytes.TrimRight(found[0], "\n")))
		return slices.Concat(found[1:]...)
	}
	for _, found := range [][][]byte{find(ignored, true), find(ignoredLine, startsLine), find(blockName, unicode.IsSpace(before))} {
		if found != nil {
			return ast.NewString(take(found))
		}
	}
	if found := find(sizedImage, true); found != nil {
		return newImage(take(found), segment.Start)
	}
	if found := find(wikiLink, true); found != nil { // the other note is no part of the lesson, so only the words stay
		return ast.NewString(take(found))
	}
	if found := find(mathRole, true); found != nil {
		return &formula{tex: string(take(found))}
	}
	if found := find(lineBreak, true); found != nil {
		take(found)
		br := ast.NewString([]byte("<br>"))
		br.SetCode(true) // written as it is
		return br
	}
	for _, found := range [][][]byte{
		find(unsupported, true), find(unsupportedWord, startsWord), find(unsupportedScript, before != '~'), find(unsupportedLine, startsLine),
	} {
		if found != nil {
			documentOf(pc).warn(segment.Start, unsupportedMarkup(bytes.TrimSpace(found[0])))
			break
		}
	}
	// Only two tildes strike text out: one marks a range or a subscript more often.
	if line[0] == '~' && before != '~' && !bytes.HasPrefix(line, []byte("~~")) {
		block.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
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
