package lessons

import (
	"bytes"
	"html"
	"html/template"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"go.abhg.dev/goldmark/frontmatter"

	"zigzag/surfaces/base/msg"
)

// markdown has no parsers for raw HTML, which therefore stays text.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(boundDepth(keepFormulasWhole(append(
			without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser()),
			util.Prioritized(frontMatterParser{&frontmatter.Parser{}}, 0),
			util.Prioritized(commentParser{}, 650),
			util.Prioritized(boxParser{}, 660),
			util.Prioritized(fenceParser{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized(headingParser{}, 910),
			util.Prioritized(outsideFootnotes{settingParser{}}, 920),
			util.Prioritized(outsideFootnotes{extension.NewFootnoteBlockParser()}, 930),
			util.Prioritized(afterBoxParser{parser.NewParagraphParser()}, 990),
		)))...),
		parser.WithInlineParsers(append(
			without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser()),
			util.Prioritized(extension.NewFootnoteParser(), 101),
			util.Prioritized(formulaParser{}, 150),
			util.Prioritized(dialectParser{}, 160),
		)...),
		parser.WithParagraphTransformers(append(
			parser.DefaultParagraphTransformers(), util.Prioritized(tableGuard{extension.NewTableParagraphTransformer()}, 200),
		)...),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(
		util.Prioritized(nodeRenderer{}, 500),
		// The page's security policy allows no style attribute.
		util.Prioritized(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), 500),
	)),
	goldmark.WithExtensions(extension.CJK, extension.Strikethrough),
)

func without(parsers []util.PrioritizedValue, unwanted ...any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool {
		return slices.ContainsFunc(unwanted, func(u any) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(u) })
	})
}

type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(formulaKind, renderFormula)
	r.Register(shownNoteKind, renderShownNote)
	r.Register(east.KindFootnoteLink, renderFootnoteLink)
	r.Register(boxKind, renderBox)
	r.Register(boxTitleKind, renderBoxTitle)
}

// oneLineParser is what the parsers of a block of one line share.
type oneLineParser struct{}

func (oneLineParser) Trigger() []byte                             { return nil }
func (oneLineParser) Close(ast.Node, text.Reader, parser.Context) {}
func (oneLineParser) CanInterruptParagraph() bool                 { return true }
func (oneLineParser) CanAcceptIndentedLine() bool                 { return false }
func (oneLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

// fenceParser reports a block of code that is never closed, which would hide the steps after it.
type fenceParser struct{ parser.BlockParser }

func (p fenceParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	p.BlockParser.Close(node, reader, pc)
	// Its code reaches the end of the source only if no fence has closed it. In a list or a quotation that is allowed.
	if lines := node.Lines(); node.Parent().Kind() == ast.KindDocument && lines.Len() > 0 && lines.At(lines.Len()-1).Stop == len(reader.Source()) {
		documentOf(pc).fail(node.Pos(), neverClosed(string(reader.Source()[node.Pos():node.Pos()+3])))
	}
}

func neverClosed(opener string) msg.Text {
	return msg.T("The “{opener}” here is never closed.", "opener", msg.Quote(opener))
}

func firstLine(source []byte) []byte {
	line, _, _ := bytes.Cut(source, []byte("\n"))
	return line
}

var (
	htmlTag = regexp.MustCompile(`<[^>]*>`)
	// emptyParagraph is what remains of one that held only comments or definitions of macros.
	emptyParagraph = regexp.MustCompile(`<p>\s*</p>\n?`)
)

// render checks a part of the tree and renders it. Parts must come in the file's order, for the macros.
func (d *document) render(root ast.Node) Passage {
	d.prepareFormulas(root) // before the boxes, since a hidden one may define macros
	prepareBoxes(root)
	d.prepareCells(root)
	d.prepareFootnotes(root)
	d.checkLinks(root)
	d.prepareImages(root)
	d.keepLineBreaks(root)
	var out strings.Builder
	_ = markdown.Renderer().Render(&out, d.source, root) // only the writer could fail
	return passage(emptyParagraph.ReplaceAllString(out.String(), ""))
}

// keepLineBreaks keeps the space between a word and a formula or an emphasis on the next line.
// The CJK extension, which rightly joins lines of Japanese, drops every break that plain text does not follow.
func (d *document) keepLineBreaks(root ast.Node) {
	for _, words := range descendants[*ast.Text](root) {
		next := words.NextSibling()
		last, size := utf8.DecodeLastRune(words.Value(d.source))
		if following, isText := next.(*ast.Text); isText && following.Segment.Len() > 0 {
			continue
		}
		if words.SoftLineBreak() && !words.HardLineBreak() && size > 0 && !util.IsEastAsianWideRune(last) {
			words.Parent().InsertAfter(words.Parent(), words, ast.NewString([]byte("\n")))
		}
	}
}

func passage(rendered string) Passage {
	plain := html.UnescapeString(htmlTag.ReplaceAllString(rendered, ""))
	return Passage{template.HTML(rendered), strings.Join(strings.Fields(plain), " ")}
}
