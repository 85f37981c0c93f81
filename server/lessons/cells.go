package lessons

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"

	"zigzag/surfaces/base/msg"
)

var (
	// cellInfo opens code that MyST, Quarto, R Markdown or d2l would run.
	cellInfo = regexp.MustCompile(`^\{(?:code-cell|python|r|julia|bash|ojs|\.python \.input)\b`)
	// diagramInfo opens the source of a picture.
	diagramInfo = regexp.MustCompile(`^\{?\.?(mermaid|dot|graphviz|tikz|plantuml|flow|sequence|vega|dataview)\b`)
	// siteInfo opens a directive of MyST's that is for the site round the text.
	siteInfo = regexp.MustCompile(`^\{(?:raw|index|contents|include|toctree|tableofcontents|bibliography)\}`)
	// cellOption is MyST's or Quarto's.
	cellOption = regexp.MustCompile(`^\s*(?::[a-z-]+:(?:\s|$)|#\| )`)
	hiddenCell = regexp.MustCompile(`remove[-_](?:cell|input)|(?:echo|include)\s*[:=]\s*(?i:false)`)
	foldedCell = regexp.MustCompile(`hide[-_](?:cell|input)|code-fold:\s*true`)
)

// prepareCells takes the options out of blocks of code, and hides or folds the code that they say to.
func (d *document) prepareCells(root ast.Node) {
	for _, fence := range descendants[*ast.FencedCodeBlock](root) {
		if fence.Info == nil {
			continue
		}
		info := fence.Info.Value(d.source)
		if found := diagramInfo.FindSubmatch(info); found != nil {
			d.warn(fence.Pos(), unsupportedMarkup(found[1]))
		}
		if siteInfo.Match(info) { // the box parser has warned of it
			remove(fence)
			continue
		}
		isCell := cellInfo.Match(info)
		if isCell && !d.hasCells {
			d.hasCells = true
			d.warn(fence.Pos(), msg.T("Lessons run no code, so the cells of this file show no output."))
		}
		if !isCell && !bytes.HasPrefix(info, []byte("{code")) {
			continue
		}
		switch options, parent := append(d.cutOptions(fence), info...), fence.Parent(); {
		case hiddenCell.Match(options):
			parent.RemoveChild(parent, fence)
		case foldedCell.Match(options):
			folded := &box{folded: true}
			parent.ReplaceChild(parent, fence, folded)
			folded.AppendChild(folded, fence)
		}
	}
}

// cutOptions removes the first lines of a cell, which are each an option, or all between two lines of "---".
func (d *document) cutOptions(fence *ast.FencedCodeBlock) (options []byte) {
	lines, first := fence.Lines(), 0
	for i, inBlock := 0, false; i < lines.Len(); i++ {
		segment := lines.At(i)
		line := segment.Value(d.source)
		if trimmed := bytes.TrimSpace(line); string(trimmed) == "---" && (i == 0 || inBlock) {
			inBlock = !inBlock
		} else if !inBlock && len(trimmed) > 0 && !cellOption.Match(line) {
			break
		}
		if options = append(options, line...); !inBlock {
			first = i + 1
		}
	}
	lines.SetSliced(first, lines.Len())
	return options
}
