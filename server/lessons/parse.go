package lessons

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/surfaces/base/msg"
)

// section is the head of a file, under "# Title", or a step, under "## Heading".
type section struct {
	line    int
	heading string
	body    string
	// part and link are its lines that read "key: value".
	part, link setting
}

type setting struct {
	line       int
	key, value string
}

var (
	newline     = regexp.MustCompile(`\r\n?|\n`)
	headingLine = regexp.MustCompile(`^(##?)\s+(\S.*?)\s*$`)
	settingLine = regexp.MustCompile(`^(part|cover|link|predict):\s*<?(.*?)>?\s*$`)
	fenceLine   = regexp.MustCompile("^ {0,3}(```|~~~)")
	codeSpan    = regexp.MustCompile("`[^`]*`")
)

// split cuts a file into its head and its steps.
func (f file) split(source string) ([]*section, error) {
	var sections []*section
	// The lines on which the block of code or the displayed formula that is open began, or 0.
	var fence, formula int
	for i, line := range newline.Split(strings.TrimPrefix(source, "\ufeff"), -1) {
		number, heading, set := i+1, headingLine.FindStringSubmatch(line), settingLine.FindStringSubmatch(line)
		fenced := fenceLine.MatchString(line)
		switch {
		case !utf8.ValidString(line):
			return nil, f.fault(number, msg.T("This is not UTF-8. Save the file in that encoding."))
		case len(sections) == 0 && strings.TrimSpace(line) == "":
		case len(sections) == 0 && (heading == nil || heading[1] != "#"):
			return nil, f.fault(number, errNoTitle)
		case fence > 0 || fenced:
			sections[len(sections)-1].body += line + "\n"
			toggle(&fence, number, fenced)
		case formula > 0 && heading != nil:
			return nil, f.fault(formula, errNotClosed)
		case heading != nil && heading[1] == "#" && len(sections) > 0:
			return nil, f.fault(number, msg.T("A lesson has one title. A step begins with “## ”."))
		case heading != nil:
			sections = append(sections, &section{line: number, heading: heading[2]})
		case set != nil:
			if err := sections[len(sections)-1].set(setting{number, set[1], set[2]}, len(sections) == 1); err != nil {
				return nil, f.fault(number, err)
			}
		default:
			toggle(&formula, number, strings.Count(codeSpan.ReplaceAllString(line, ""), "$$")%2 == 1)
			// A displayed formula becomes one line, so that a line of it cannot pass for an item of a list.
			sections[len(sections)-1].body += line + map[bool]string{true: " ", false: "\n"}[formula > 0]
		}
	}
	switch {
	case fence+formula > 0:
		return nil, f.fault(cmp.Or(formula, fence), errNotClosed)
	case len(sections) == 0:
		return nil, f.fault(1, errNoTitle)
	case len(sections) == 1:
		return nil, f.fault(sections[0].line, msg.T("The lesson has no steps. A step begins with “## ”."))
	}
	return sections, nil
}

var (
	errNoTitle   = msg.T("A lesson begins with its title, as in “# My lesson”.")
	errNotClosed = msg.T("The formula or the code that begins here is never closed.")
)

func toggle(openedAt *int, line int, when bool) {
	if when && *openedAt == 0 {
		*openedAt = line
	} else if when {
		*openedAt = 0
	}
}

func (s *section) set(to setting, isHead bool) error {
	if isHead != (to.key == "part" || to.key == "cover") {
		return msg.T("“part:” and “cover:” go before the first step; “link:” and “predict:” go in a step.")
	}
	place := &s.link
	if to.key == "part" {
		place = &s.part
	}
	if place.line > 0 {
		return msg.T("Line {line} has given this already.", "line", place.line)
	}
	*place = to
	return nil
}

// readLinks takes a lesson's experiments from its main file. A step without a link runs the one before.
func (f file) readLinks(lesson *Lesson, sections []*section) error {
	var link string
	for i, s := range sections {
		if s.link.line > 0 {
			var err error
			if link, err = canonical(s.link.value); err != nil {
				return f.fault(s.link.line, err)
			}
		}
		if i == 0 {
			lesson.Cover = link
			continue
		}
		if i == 1 && s.link.line == 0 {
			return f.fault(s.line, msg.T("The first step needs a line such as “link: surface=rosenbrock&run=gd”."))
		}
		step := Step{Link: link, Predict: s.link.key == "predict"}
		if !step.Predict {
			lesson.Cover = cmp.Or(lesson.Cover, link)
		} else if experiment.Lookup(link, "at") == "" {
			step.Link += "&at=0"
		}
		lesson.Steps = append(lesson.Steps, step)
	}
	lesson.Cover = cmp.Or(lesson.Cover, lesson.Steps[0].Link)
	return nil
}

// readersOwn matches the keys that a link copied from the address bar should not force on a reader.
var readersOwn = regexp.MustCompile(`&(lang|theme|present)=[^&]*`)

func canonical(link string) (string, error) {
	e, err := experiment.Parse(link)
	if err != nil {
		return "", err
	}
	if len(e.Warnings) > 0 {
		return "", e.Warnings[0]
	}
	if e.View.Map != "" {
		_, err = maps.Parse(e)
	}
	return readersOwn.ReplaceAllString(e.Link(), ""), err
}

func (f file) checkTranslation(lesson *Lesson, sections []*section) error {
	for _, s := range sections {
		if s.link.line > 0 {
			return f.fault(s.link.line, msg.T("A translation holds only the words. The links stand in the lesson’s main file."))
		}
	}
	if steps := len(sections) - 1; steps != len(lesson.Steps) {
		return f.fault(sections[min(steps, len(lesson.Steps)+1)].line,
			msg.T("The number of steps is {here} here, and {main} in the lesson’s main file.", "here", steps, "main", len(lesson.Steps)))
	}
	return nil
}

func (f file) words(sections []*section) *Text {
	head := sections[0]
	text := &Text{Lang: f.lang, Part: head.part.value, Title: renderHeading(head.heading), Summary: render(head.body)}
	for _, s := range sections[1:] {
		text.Steps = append(text.Steps, StepText{renderHeading(s.heading), render(s.body)})
	}
	return text
}
