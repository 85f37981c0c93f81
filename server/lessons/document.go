package lessons

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zigzag/surfaces/base/msg"
)

// maxProblems bounds what is reported of one file.
const maxProblems = 100

// document is one file while it is read.
type document struct {
	file
	folder *folderReader
	lesson *Lesson
	macros macros
	// macroBytes counts the definitions that have been copied into formulas.
	macroBytes int
	// shownBytes counts the images that have been placed in the text.
	shownBytes int
	// footnotes are by their numbers. footnoteBytes counts the HTML of those that have been shown.
	footnotes     map[int]*east.Footnote
	footnoteHTML  map[*east.Footnote]string
	footnoteBytes int
	// hasCells says that a cell of code has been met.
	hasCells bool
	// escapesFormulas says that the file's formulas were written to pass through Markdown, as in \\(x\_i\\).
	escapesFormulas bool

	source []byte
	// forJekyll says that the front matter is Jekyll's, in whose Markdown $$…$$ is also the mark of a formula in a line.
	forJekyll bool
	// lineStarts has the offset of each line after the first.
	lineStarts []int
	// formulaEnd is the offset at which the last formula that was seen ends.
	formulaEnd int
	problems   Problems
}

var documentKey = parser.NewContextKey()

// documentOf gives goldmark's parsers the document that they are reading.
func documentOf(pc parser.Context) *document { return pc.Get(documentKey).(*document) }

func (d *document) line(offset int) int {
	before, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return before + 1
}

// warn reports a problem at an offset in the source. The lesson still opens.
func (d *document) warn(offset int, err error) { d.report(offset, err, false) }

// fail reports a problem that keeps the lesson from opening.
func (d *document) fail(offset int, err error) { d.report(offset, err, true) }

func (d *document) report(offset int, err error, fatal bool) {
	if len(d.problems) >= maxProblems && (!fatal || d.problems.Fatal()) {
		offset, err, fatal = len(d.source)-2, msg.T("This file has more than {n} problems. The rest are not listed.", "n", maxProblems), false
	}
	p := Problem{d.slug, filepath.Join(d.folder.path, d.name), d.line(offset), msg.Of(err), fatal}
	if !slices.ContainsFunc(d.problems, func(q Problem) bool { return q.Line == p.Line && q.Error() == p.Error() }) {
		d.problems = append(d.problems, p)
	}
}

// read gives the file's text, or nil. The main file also gives the lesson its steps.
func (d *document) read(isMain bool) *Text {
	if !d.load() {
		return nil
	}
	root, context := d.parse()
	front := d.readFrontMatter(context)
	d.takeFootnotes(root)
	sections := d.split(root, front)
	for _, s := range sections {
		d.takeSettings(s, isMain)
		d.placeFootnotes(s)
	}
	front.fill(sections[0], isMain)
	switch {
	case len(sections) == 1:
		d.fail(sections[0].offset, msg.T("The lesson has no steps. A step begins with “## ”."))
	case isMain:
		d.readSteps(sections)
	default:
		d.checkTranslation(sections)
	}
	head := sections[0]
	text := &Text{Lang: d.lang, Title: d.render(head.heading), Summary: d.render(head.body)}
	if part := head.settings[partSlot]; part != nil {
		text.Part = part.value
	}
	if text.Title.HTML == "" {
		text.Title = d.renderValue(front.Title, d.titleFromName())
	}
	if text.Summary.HTML == "" && front.summary() != "" {
		text.Summary = d.renderValue(front.summary(), "")
		text.Summary.HTML = "<p>" + text.Summary.HTML + "</p>"
	}
	for i, s := range sections[1:] {
		step := &Step{}
		if i < len(d.lesson.Steps) {
			step = &d.lesson.Steps[i]
		}
		text.Steps = append(text.Steps, d.readStepText(s, step, isMain))
	}
	return text
}

func (d *document) titleFromName() string {
	stem := strings.TrimSuffix(d.name, filepath.Ext(d.name))
	if d.lang != "" {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	return orderPrefix.ReplaceAllString(stem, "")
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (d *document) load() bool {
	data, err := readFile(d.folder.files, d.name, maxFileSize)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if errors.Is(err, errTooLarge) {
		d.fail(0, msg.T("A lesson’s file may be 256 KiB at most."))
	} else if err != nil {
		d.fail(0, msg.T("Cannot read this file ({problem}).", "problem", cause(err)))
	}
	// Front matter must be on the first line, so empty lines before it are counted but not kept.
	whole := newlines.Replace(string(data))
	d.source = []byte(strings.TrimLeft(whole, "\n") + "\n")
	d.lineStarts = make([]int, len(whole)+1-len(d.source))
	d.source = yamlFences.ReplaceAll(d.source, []byte("---\n$1---\n"))
	d.forJekyll = jekyllKey.Match(yamlFences.Find(d.source))
	offset := 0
	for line := range bytes.Lines(d.source) {
		if !utf8.Valid(line) {
			d.fail(offset, msg.T("This is not UTF-8. Save the file in that encoding."))
			break
		}
		offset += len(line)
		d.lineStarts = append(d.lineStarts, offset)
	}
	return len(d.problems) == 0
}

func (d *document) parse() (ast.Node, parser.Context) {
	context := parser.NewContext()
	context.Set(documentKey, d)
	return markdown.Parser().Parse(text.NewReader(d.source), parser.WithContext(context)), context
}

// descendants lists the nodes of one type under root, in order, so that the tree may then be changed.
func descendants[T ast.Node](root ast.Node) (found []T) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if match, ok := node.(T); ok && entering {
			found = append(found, match)
		}
		return ast.WalkContinue, nil
	})
	return found
}
