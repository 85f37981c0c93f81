package lessons

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// slot is what a setting decides. A section has one setting for each slot at most.
type slot int

const (
	linkSlot slot = iota
	partSlot
	askSlot
	answerSlot
	checkSlot
	advanceSlot
)

// settingKeys declares the lines that read "key: value". To add one, list it here, and read its
// slot in readSteps, readStepText or document.read.
var settingKeys = map[string]struct {
	slot slot
	// inHead is true for a line under the title, and false for a line in a step.
	inHead bool
	// fits, unless nil, tells the setting from prose, by its value and the block before it.
	fits func(value string, previous ast.Node) bool
}{
	"part":    {partSlot, true, nil},
	"cover":   {linkSlot, true, nil},
	"link":    {linkSlot, false, nil},
	"predict": {linkSlot, false, nil},
	"ask":     {askSlot, false, isKind},
	"goal":    {askSlot, false, isCondition},
	"answer":  {answerSlot, false, followsQuestion},
	"check":   {checkSlot, false, followsQuestion},
	"advance": {advanceSlot, false, isCount},
}

// setting is a line that reads "key: value", or a link alone on a line.
type setting struct {
	ast.BaseBlock
	key, value string
	// exact says that the line is spelled as documented. Any other could be prose, and so is
	// taken only where it fits, and is never a fatal problem.
	exact  bool
	offset int
}

var settingKind = ast.NewNodeKind("Setting")

func (s *setting) Kind() ast.NodeKind            { return settingKind }
func (s *setting) IsRaw() bool                   { return true }
func (s *setting) Dump(source []byte, level int) { ast.DumpHelper(s, source, level, nil, nil) }

var (
	settingLine = regexp.MustCompile(`^[\s\p{Zs}]*[*_]{0,2}(\pL+)[*_]{0,2}[\s\p{Zs}]*[:：](?:[*_]{1,2}\s)?(.*)`)
	// experimentLink tells a link to an experiment from prose, and from a link to another site.
	experimentLink = regexp.MustCompile("(?i)(^|[?&#<`])(surface|run|f|def|data)=")
	// linkAlone is a pasted address, or a query that is too specific to be a formula.
	linkAlone = regexp.MustCompile(`^<?(https?://|localhost[:/]|/?\?|v=1&|surface=|run=)\S+$`)
	// quotedLink is a link in angle brackets, in code, in quotes, or as the target of a Markdown link.
	quotedLink = regexp.MustCompile("^(?:\\[.*\\]\\((.*)\\)|`(.*)`|[\"“](.*)[\"”]|<?(.*?)>?)$")

	linkCharacters = regexp.MustCompile(`^[A-Za-z0-9%&=:,.;?/+^*()_-]+>?$`)
	// restOfLink has a sign that prose and formulas do not.
	restOfLink = regexp.MustCompile(`^&|&\w+=|^[a-z]{3,}=|%[0-9A-F]{2}|^,|^[a-z0-9.,]+:[-.\d]`)
)

type settingParser struct{ oneLineParser }

func (settingParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	s := &setting{key: "link", value: strings.TrimSpace(string(line)), offset: segment.Start}
	if found := settingLine.FindSubmatch(line); !linkAlone.MatchString(s.value) {
		if found == nil {
			return nil, parser.NoChildren
		}
		s.key, s.value = param.Fold(string(found[1])), strings.TrimSpace(string(found[2]))
		s.exact = strings.HasPrefix(string(line), s.key+":") && reader.LineOffset() == 0
	} else if !experimentLink.MatchString(s.value) {
		return nil, parser.NoChildren
	}
	key, known := settingKeys[s.key]
	if key.fits != nil {
		known, s.exact = key.fits(s.value, parent.LastChild()), false
	}
	if !known || !s.exact && key.slot == linkSlot && !experimentLink.MatchString(s.value) && !startsWithLink(reader.Source()[segment.Stop:], s.value) {
		return nil, parser.NoChildren
	}
	s.Lines().Append(segment)
	reader.AdvanceToEOL()
	return s, parser.NoChildren
}

// startsWithLink reports whether a key with no value has its link on the next line.
func startsWithLink(rest []byte, value string) bool {
	next := strings.TrimSpace(string(firstLine(rest)))
	return value == "" && experimentLink.MatchString(next)
}

// Continue joins a link that an editor or a mail program has wrapped.
func (settingParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := node.(*setting)
	line, segment := reader.PeekLine()
	next := strings.TrimSpace(string(line))
	if settingKeys[s.key].slot != linkSlot || !linkCharacters.MatchString(strings.TrimPrefix(next, "<")) {
		return parser.Close
	}
	if found := settingLine.FindStringSubmatch(next); found != nil {
		if _, isSetting := settingKeys[param.Fold(found[1])]; isSetting {
			return parser.Close
		}
	}
	switch {
	case s.value == "" && experimentLink.MatchString(next):
	case s.value == "" || strings.Contains(next, "://"):
		return parser.Close
	case restOfLink.MatchString(next), strings.ContainsAny(s.value[len(s.value)-1:], "&?=:,") && strings.ContainsAny(next[:len(next)-1], "=:0123456789"):
	default:
		if strings.ContainsAny(next, "=0123456789") || strings.Contains(strings.TrimSuffix(next, ":"), ":") {
			documentOf(pc).warn(segment.Start, msg.T("If this is the rest of the link, put it on the link’s line. If not, leave an empty line above it."))
		}
		return parser.Close
	}
	s.value += next
	s.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// takeSettings moves a section's settings out of its body.
func (d *document) takeSettings(s *section, isMain bool) {
	found := descendants[*setting](s.body)
	for _, line := range found {
		if !line.exact {
			continue
		}
		key := settingKeys[line.key]
		switch earlier := s.settings[key.slot]; {
		case key.inHead != s.isHead:
			d.fail(line.offset, errMisplaced)
		case earlier != nil:
			d.fail(line.offset, msg.T("Line {line} has given this already.", "line", d.line(earlier.offset)))
		case key.slot == linkSlot && !isMain:
			d.fail(line.offset, errLinkInTranslation)
		default:
			s.settings[key.slot] = line
		}
		remove(line)
	}
	for _, line := range found {
		if line.exact {
			continue
		}
		key := settingKeys[line.key]
		switch earlier := s.settings[key.slot]; {
		case key.inHead == s.isHead && earlier == nil && (isMain || key.slot != linkSlot):
			s.settings[key.slot] = line
			remove(line)
			continue
		case key.fits != nil && earlier != nil:
			d.warn(line.offset, msg.T("Line {line} has given this already.", "line", d.line(earlier.offset)))
		case key.slot != linkSlot:
		case !isMain:
			d.warn(line.offset, errLinkInTranslation)
		case key.inHead != s.isHead:
			d.warn(line.offset, errMisplaced)
		default:
			d.warn(line.offset, msg.T("This link is shown as text, because line {line} gives the step’s link.", "line", d.line(earlier.offset)))
		}
		prose := ast.NewParagraph()
		prose.AppendChild(prose, ast.NewString(line.Lines().Value(d.source)))
		line.Parent().ReplaceChild(line.Parent(), line, prose)
	}
}

// remove takes a node out of the tree, with any list or quotation that held nothing else.
func remove(node ast.Node) {
	parent := node.Parent()
	parent.RemoveChild(parent, node)
	if !parent.HasChildren() && parent.Parent() != nil {
		remove(parent)
	}
}

var (
	errMisplaced         = msg.T("“part:” and “cover:” go before the first step; “link:” and “predict:” go in a step.")
	errLinkInTranslation = msg.T("A translation holds only the words. The links stand in the lesson’s main file.")
)
