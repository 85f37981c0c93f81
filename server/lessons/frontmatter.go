package lessons

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"go.abhg.dev/goldmark/frontmatter"

	"zigzag/surfaces/base/msg"
)

// frontMatter has the keys that mean something here. The others belong to other tools.
type frontMatter struct {
	Title, Part, Cover, Description, Subtitle string
	// Math maps macros to their TeX in MyST. In Hugo it is only a switch.
	Math any
	// HeaderIncludes is where Pandoc keeps \newcommand: a text or a list of texts.
	HeaderIncludes any `yaml:"header-includes"`
}

func (f frontMatter) summary() string { return cmp.Or(f.Description, f.Subtitle) }

// frontMatterParser looks at the first line only. The library also looks at the second,
// where it would take the line under a title for the start of front matter.
type frontMatterParser struct{ *frontmatter.Parser }

func (p frontMatterParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, position := reader.Position(); position.Start > 0 {
		return nil, parser.NoChildren
	}
	return p.Parser.Open(parent, reader, pc)
}

// yamlFences matches front matter as YAML allows it and the library does not: with spaces after
// a fence, or with dots for the second.
var yamlFences = regexp.MustCompile(`\A---[ \t]*\n((?s:.*?\n)??)(?:---|\.\.\.)[ \t]*\n`)

var jekyllKey = regexp.MustCompile(`\n(layout|permalink):`)

var lineInError = regexp.MustCompile(`line (\d+)`)

func (d *document) readFrontMatter(context parser.Context) (front frontMatter) {
	data := frontmatter.Get(context)
	if data == nil {
		return front
	}
	if fence := firstLine(d.source); !bytes.Contains(d.source[len(fence):], fmt.Appendf(nil, "\n%s\n", fence)) {
		d.fail(0, neverClosed(string(fence)))
	} else if err := data.Decode(&front); err != nil {
		offset := 0
		if found := lineInError.FindStringSubmatch(err.Error()); found != nil {
			line, _ := strconv.Atoi(found[1])
			offset = d.lineStarts[min(d.line(0)-1+max(line, 1), len(d.lineStarts))-1]
		}
		d.fail(offset, msg.T("Cannot read the front matter. Put a value in quotes if it has a colon in it."))
	}
	if defined, ok := front.Math.(map[string]any); ok {
		for name, body := range defined {
			d.macros.define(name, fmt.Sprint(body), -1)
		}
	}
	if front.HeaderIncludes != nil {
		d.macros.take(fmt.Sprint(front.HeaderIncludes))
	}
	return front
}

// fill gives the head of a file the settings that it has only in its front matter.
func (f frontMatter) fill(head *section, isMain bool) {
	if head.settings[partSlot] == nil && f.Part != "" {
		head.settings[partSlot] = &setting{key: "part", value: f.Part}
	}
	// Other tools use "cover" for a picture.
	if head.settings[linkSlot] == nil && isMain && experimentLink.MatchString(f.Cover) {
		head.settings[linkSlot] = &setting{key: "cover", value: f.Cover}
	}
}

// renderValue renders a value of the front matter as one line of Markdown, or else a plain text.
func (d *document) renderValue(value, otherwise string) Passage {
	if value = strings.Join(strings.Fields(value), " "); value == "" {
		return passage(html.EscapeString(otherwise))
	}
	line := &document{file: d.file, folder: d.folder, lesson: d.lesson, macros: d.macros, source: []byte("# " + value)}
	root, _ := line.parse()
	rendered := line.render(contentOf(root.FirstChild()))
	d.problems = append(d.problems, line.problems...)
	return rendered
}
