package lessons

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"zigzag/surfaces/base/msg"
)

// maxFootnoteBytes bounds the footnotes of one file, with their repeats.
const maxFootnoteBytes = 4 << 20

// shownNote shows a footnote under the block that cites it, since a step has no foot.
type shownNote struct {
	ast.BaseBlock
	note *east.Footnote
	html string
}

var shownNoteKind = ast.NewNodeKind("ShownNote")

func (n *shownNote) Kind() ast.NodeKind            { return shownNoteKind }
func (n *shownNote) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// outsideFootnotes keeps a parser's blocks out of footnotes.
type outsideFootnotes struct{ parser.BlockParser }

func (p outsideFootnotes) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	for node := parent; node != nil; node = node.Parent() {
		if node.Kind() == east.KindFootnote {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// takeFootnotes takes the definitions out of the tree.
func (d *document) takeFootnotes(root ast.Node) {
	d.footnotes, d.footnoteHTML = map[int]*east.Footnote{}, map[*east.Footnote]string{}
	for _, note := range descendants[*east.Footnote](root) {
		if d.footnotes[note.Index] = note; note.Index < 0 {
			d.warn(note.Pos(), msg.T("No text cites the footnote “{name}”, so it is not shown.", "name", msg.Quote(string(note.Ref))))
		}
	}
	for _, list := range descendants[*east.FootnoteList](root) {
		remove(list)
	}
}

// placeFootnotes shows each footnote once in a section, in the same box as its first citation.
func (d *document) placeFootnotes(s *section) {
	placed := map[int]bool{}
	// last is the note that was last put under a block.
	last := map[ast.Node]ast.Node{}
	var place func(citing, under ast.Node)
	place = func(citing, under ast.Node) {
		for _, link := range descendants[*east.FootnoteLink](citing) {
			note, block := d.footnotes[link.Index], under
			if note == nil || placed[link.Index] {
				continue
			}
			if placed[link.Index] = true; block == nil {
				for block = link; block.Parent() != s.body && block.Parent().Kind() != boxKind; {
					block = block.Parent()
				}
			}
			shown, after := &shownNote{note: note}, last[block]
			if after == nil {
				after = block
			}
			block.Parent().InsertAfter(block.Parent(), after, shown)
			last[block] = shown
			place(note, block)
		}
	}
	top := ast.NewTextBlock()
	s.body.InsertBefore(s.body, s.body.FirstChild(), top)
	place(s.heading, top)
	s.body.RemoveChild(s.body, top)
	place(s.body, nil)
}

// prepareFootnotes renders the notes under root, each only once in a file.
func (d *document) prepareFootnotes(root ast.Node) {
	for _, shown := range descendants[*shownNote](root) {
		html, rendered := d.footnoteHTML[shown.note]
		if !rendered {
			html = string(d.render(contentOf(shown.note)).HTML)
			d.footnoteHTML[shown.note] = html
		}
		if d.footnoteBytes += len(html); d.footnoteBytes > maxFootnoteBytes {
			d.fail(shown.note.Pos(), msg.T("The footnotes of this file, with their repeats, come to more than 4 MiB."))
			return
		}
		shown.html = html
	}
}

func renderShownNote(w util.BufWriter, _ []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if shown := node.(*shownNote); entering {
		_, err = fmt.Fprintf(w, "<div class=\"footnote\" role=\"note\"><sup>[%d]</sup>\n%s</div>\n", shown.note.Index, shown.html)
	}
	return ast.WalkContinue, err
}

func renderFootnoteLink(w util.BufWriter, _ []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if entering {
		// In brackets, so that it is not taken for the power of a formula before it.
		_, err = fmt.Fprintf(w, "<sup>[%d]</sup>", node.(*east.FootnoteLink).Index)
	}
	return ast.WalkContinue, err
}
