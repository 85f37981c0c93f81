package lessons

import (
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"zigzag/surfaces/base/msg"
)

// section is the head of a file, which has its title and summary, or one step.
type section struct {
	isHead        bool
	offset        int
	heading, body ast.Node
	settings      map[slot]*setting
}

func newSection() *section {
	return &section{heading: ast.NewDocument(), body: ast.NewDocument(), settings: map[slot]*setting{}}
}

// contentOf moves a heading's text into a node that renders no tag of its own.
func contentOf(heading ast.Node) ast.Node {
	content := ast.NewDocument()
	for heading.HasChildren() {
		content.AppendChild(content, heading.FirstChild())
	}
	return content
}

// split cuts a file into its head and its steps.
func (d *document) split(root ast.Node, front frontMatter) []*section {
	var titles, steps []*ast.Heading // of levels 1 and 2
	for _, h := range descendants[*ast.Heading](root) {
		switch {
		case h.Level > 2:
		case h.Parent() != root:
			d.warn(h.Pos(), msg.T("This heading is inside another block, so it begins no step."))
		case h.Level == 1:
			titles = append(titles, h)
		default:
			steps = append(steps, h)
		}
	}
	// Under a title in the front matter, Pandoc and Quarto head sections with one #. So does Obsidian,
	// where the file's name is the title.
	var title *ast.Heading
	hashBeginsSteps := front.Title != "" || len(titles) > 1 && headsStep(titles[0])
	if len(titles) > 0 && (len(steps) == 0 || titles[0].Pos() < steps[0].Pos()) && (!hashBeginsSteps || len(titles) == 1 && len(steps) > 0 && !headsStep(titles[0])) {
		title = titles[0]
	}
	// In a file that marks its title and steps with #, a line over "---" is seldom meant as a step.
	hashesOnly := title != nil && d.hasHashes(title) && slices.ContainsFunc(steps, d.hasHashes)

	sections := []*section{newSection()}
	sections[0].isHead = true
	for node := root.FirstChild(); node != nil; node = root.FirstChild() {
		root.RemoveChild(root, node)
		h, isHeading := node.(*ast.Heading)
		switch {
		case !isHeading || h.Level > 2:
		case h == title:
			sections[0].offset, sections[0].heading = h.Pos(), contentOf(h)
			continue
		case hashesOnly && !d.hasHashes(h):
			d.warn(h.Pos(), msg.T("This heading begins no step: the steps of this file begin with “## ”. For a rule, leave an empty line above “---”."))
		default:
			if h.Level == 1 && !hashBeginsSteps {
				d.fail(h.Pos(), msg.T("A lesson has one title. A step begins with “## ”."))
			}
			step := newSection()
			step.offset, step.heading = h.Pos(), contentOf(h)
			sections = append(sections, step)
			continue
		}
		body := sections[len(sections)-1].body
		body.AppendChild(body, node)
	}
	return sections
}

// headsStep reports whether a step's setting stands between a heading and the next.
func headsStep(heading ast.Node) bool {
	for node := heading.NextSibling(); node != nil && node.Kind() != ast.KindHeading; node = node.NextSibling() {
		if s, ok := node.(*setting); ok && !settingKeys[s.key].inHead {
			return true
		}
	}
	return false
}

func (d *document) hasHashes(h *ast.Heading) bool {
	_, found := h.AttributeString(hashesAttribute)
	return found
}

// hashesAttribute marks a heading that is not underlined. Goldmark renders no attribute that it does not know.
const hashesAttribute = "hashes"

// headingLine also takes full-width signs, any kind of space or none, and Pandoc's {#id .class}.
var headingLine = regexp.MustCompile(`^ {0,3}([#＃]{1,6})([\s\p{Zs}]*)([^#＃\s\p{Zs}].*?|[#＃].*?)(?:\s+#+)?(?:\s*\{(?:[#.][^{}]*|-)\})?[\s\p{Zs}]*$`)

// headingParser reads headings that begin with #, as people type them.
type headingParser struct{ oneLineParser }

func (headingParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	at := headingLine.FindSubmatchIndex(line)
	if at == nil || segment.Padding > 0 {
		return nil, parser.NoChildren
	}
	level, spaced := len([]rune(string(line[at[2]:at[3]]))), at[5] > at[4]
	// Past the first line, "#word" is a tag or a number.
	if !spaced && (line[at[6]] == '#' || level == 1 && segment.Start > 0) {
		return nil, parser.NoChildren
	}
	heading := ast.NewHeading(level)
	heading.SetAttributeString(hashesAttribute, "")
	heading.Lines().Append(text.NewSegment(segment.Start+at[6], segment.Start+at[7]))
	reader.AdvanceToEOL()
	return heading, parser.NoChildren
}
