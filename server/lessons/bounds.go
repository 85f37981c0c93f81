package lessons

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"zigzag/surfaces/base/msg"
)

// These keep goldmark's work in proportion to the file.

// maxDepth bounds the lists and quotations that are open at once. Further marks stay text.
const maxDepth = 100

func boundDepth(parsers []util.PrioritizedValue) []util.PrioritizedValue {
	for i := range parsers {
		parsers[i].Value = depthGuard{parsers[i].Value.(parser.BlockParser)}
	}
	return parsers
}

type depthGuard struct{ parser.BlockParser }

func (g depthGuard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A paragraph has no trigger, and a list that has opened must get its item.
	if len(pc.OpenedBlocks()) >= maxDepth && g.Trigger() != nil && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return g.BlockParser.Open(parent, reader, pc)
}

// tableGuard leaves a table as text if it would have more cells than bytes, since short rows are filled up.
type tableGuard struct{ parser.ParagraphTransformer }

func (g tableGuard) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, columns, size := node.Lines(), 0, 0
	for i := range lines.Len() {
		line := lines.At(i)
		content := bytes.TrimSpace(line.Value(reader.Source()))
		if size += line.Len(); len(bytes.Trim(content, "|-: \t")) == 0 {
			columns = max(columns, bytes.Count(content, []byte("|")))
		}
	}
	if columns*lines.Len() > size {
		documentOf(pc).warn(lines.At(0).Start, msg.T("Most cells of this table are missing, so it is shown as text."))
		return
	}
	g.ParagraphTransformer.Transform(node, reader, pc)
}
