package lessons

import (
	"html"
	"html/template"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown has no parsers for raw HTML, which therefore stays text.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithInlineParsers(util.Prioritized(formulas{}, 150)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(formulas{}, 500))),
	goldmark.WithExtensions(extension.CJK),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted) })
}

var tag = regexp.MustCompile(`<[^>]*>`)

func render(source string) Passage {
	var out strings.Builder
	_ = markdown.Convert([]byte(source), &out) // only the writer could fail
	return passage(out.String())
}

func renderHeading(source string) Passage {
	heading := string(render("# " + source).HTML)
	return passage(strings.TrimSuffix(strings.TrimPrefix(heading, "<h1>"), "</h1>\n"))
}

func passage(rendered string) Passage {
	plain := html.UnescapeString(tag.ReplaceAllString(rendered, ""))
	return Passage{template.HTML(rendered), strings.Join(strings.Fields(plain), " ")}
}

// formula is TeX between dollar signs. It is a node of its own, so that its _, * and \ are not Markdown's.
type formula struct {
	ast.BaseInline
	tex       string
	displayed bool
}

var formulaKind = ast.NewNodeKind("Formula")

func (f *formula) Kind() ast.NodeKind            { return formulaKind }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

// formulas parses and renders them.
type formulas struct{}

// As in Pandoc, the signs of an inline formula touch it, so that "$5 or $6" is money.
var formulaPattern = regexp.MustCompile(`^(?s:\$\$(.+?)\$\$|\$(` + texSign + `(?:\s*` + texSign + `)*)\$)`)

// texSign is an escape, or any character but a space, a dollar sign or the backtick of code.
const texSign = `(?:\\.|[^\s$\\\x60])`

func (formulas) Trigger() []byte { return []byte{'$'} }

func (formulas) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, position := block.Position()
	found := block.FindSubMatch(formulaPattern)
	if found == nil {
		block.SetPosition(line, position)
		return nil
	}
	return &formula{tex: strings.TrimSpace(string(found[1]) + string(found[2])), displayed: len(found[1]) > 0}
}

func (formulas) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(formulaKind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		f, class := node.(*formula), "tex"
		if f.displayed {
			class = "tex displayed"
		}
		_, err := w.WriteString(`<span class="` + class + `">` + html.EscapeString(f.tex) + `</span>`)
		return ast.WalkContinue, err
	})
}
