package lessons

import (
	"context"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/question"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// maxCheckWork bounds the estimated nanoseconds of an experiment whose "check" line is tried whenever its file is read.
const maxCheckWork = 1e9

// Prose may begin with "ask:" or "answer:" too, so such a line is a setting only if it fits.

var askKinds = []string{string(protocol.ChoiceQuestion), string(protocol.NumberQuestion), string(protocol.PointQuestion)}

func isKind(value string, _ ast.Node) bool { return slices.Contains(askKinds, param.Fold(value)) }

var conditionStart = regexp.MustCompile(`(?i)^(not )?(\d\.)?(converged|diverged|saddle|stalled|stopped|undefined|budget|infeasible)($| and )|^[\w.@]+\s*([<>=]=?|≤|≥)\s*[-−\w.@]+($| and )`)

func isCondition(value string, _ ast.Node) bool { return conditionStart.MatchString(value) }

func isCount(value string, _ ast.Node) bool {
	n, err := strconv.Atoi(param.Fold(value))
	return err == nil && n >= 0
}

func followsQuestion(_ string, previous ast.Node) bool {
	s, isSetting := previous.(*setting)
	return isSetting && slices.Contains([]string{"ask", "goal", "answer", "check"}, s.key)
}

var (
	whyStart = regexp.MustCompile(`(?i)^[\s*_]*why[*_]*[\s\p{Zs}]*[:：]`)
	// whyLabel and taskMark match rendered text.
	whyLabel = regexp.MustCompile(`(?i)^<p>(?:<(?:strong|em)>why\s*[:：]?</(?:strong|em)>\s*[:：]?|why[\s\p{Zs}]*[:：])[\s\p{Zs}]*`)
	taskMark = regexp.MustCompile(`^\[([\p{Zs}xX]?)\][\s\p{Zs}]*`)
	// strayLine is a line of a question that has been left in the text.
	strayLine    = regexp.MustCompile(`(?im)(?:^|<p>)(answer|check|why)\s*[:：]`)
	mistypedKind = regexp.MustCompile(`(?im)(?:^|<p>)ask\s*[:：]\s*(\pL+)(?:$|</p>)`)
)

// renderStep renders a step's text, apart from its question's choices and explanation. It also
// says which choices are marked as right.
func (d *document) renderStep(s *section, q *protocol.Question) (text StepText, right []int) {
	text.Heading = d.render(s.heading)
	if q == nil {
		text.Body = d.render(s.body)
		if found := mistypedKind.FindStringSubmatch(string(text.Body.HTML)); found != nil {
			if _, likely := msg.Likely(found[1], askKinds); likely {
				d.warn(s.offset, msg.Sentences(question.ErrKind, msg.Suggest(found[1], askKinds)))
			}
		}
		return text, nil
	}
	why, items := d.cutWhy(s.body), []ast.Node(nil)
	if q.Kind == protocol.ChoiceQuestion {
		items = cutLastList(s.body)
	}
	text.Body = d.render(s.body)
	all := string(text.Body.HTML)
	for i, item := range items {
		html := strings.TrimSpace(strings.NewReplacer("<p>", "", "</p>", " ").Replace(string(d.render(contentOf(item)).HTML)))
		if mark := taskMark.FindStringSubmatch(html); mark != nil && strings.EqualFold(mark[1], "x") {
			right = append(right, i)
		}
		text.Choices = append(text.Choices, passage(taskMark.ReplaceAllString(html, "")))
		all += "\n" + html
	}
	text.Why = passage(strings.TrimPrefix(whyLabel.ReplaceAllString(string(d.render(why).HTML), "<p>"), "<p></p>\n"))
	if strayLine.MatchString(all) {
		d.warn(s.offset, msg.T("A line of this step’s question is shown as text. “answer:” and “check:” go right under “ask:” or “goal:”, and “why:” begins a paragraph."))
	}
	return text, right
}

// cutWhy moves the paragraph that begins with "why:", and all that follows it, out of a step's body.
func (d *document) cutWhy(body ast.Node) ast.Node {
	why := ast.NewDocument()
	for node := body.FirstChild(); node != nil; {
		next := node.NextSibling()
		if why.HasChildren() || node.Kind() == ast.KindParagraph && whyStart.Match(node.Lines().Value(d.source)) {
			why.AppendChild(why, node)
		}
		node = next
	}
	return why
}

func cutLastList(body ast.Node) (items []ast.Node) {
	for node := body.LastChild(); node != nil; node = node.PreviousSibling() {
		if node.Kind() == ast.KindList {
			body.RemoveChild(body, node)
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				items = append(items, item)
			}
			break
		}
	}
	return items
}

// readStepText gives a step's text. In the main file it also gives the step its question.
func (d *document) readStepText(s *section, step *Step, isMain bool) StepText {
	if !isMain {
		text, _ := d.renderStep(s, step.Question)
		if q := step.Question; q != nil && len(text.Choices) != q.Choices {
			d.warn(s.offset, msg.T("The number of choices is {here} here, and {main} in the lesson’s main file.", "here", len(text.Choices), "main", q.Choices))
			text.Choices = d.lesson.main.Steps[slices.IndexFunc(d.lesson.Steps, func(other Step) bool { return other.Question == q })].Choices
		}
		return text
	}
	if line := s.settings[advanceSlot]; line != nil {
		step.Advance, _ = strconv.Atoi(param.Fold(line.value)) // isCount has read it
	}
	ask := s.settings[askSlot]
	if ask == nil {
		text, _ := d.renderStep(s, nil)
		return text
	}
	q := &protocol.Question{Kind: protocol.QuestionKind(param.Fold(ask.value)), Link: step.Link}
	answer := s.settings[answerSlot]
	switch {
	case ask.key == "goal":
		q.Kind, q.Answer = protocol.GoalQuestion, ask.value
	case answer != nil && q.Kind != protocol.ChoiceQuestion:
		q.Answer, ask, answer = answer.value, answer, nil
	case q.Kind == protocol.PointQuestion:
		q.Answer = "end"
	}
	if answer != nil {
		d.warn(answer.offset, msg.T("“answer:” is for a number or a point. Mark the right choice with “[x]”."))
	}
	text, right := d.renderStep(s, q)
	q.Choices, q.Right = len(text.Choices), right
	if !d.checkQuestion(q, step, ask, s.settings[checkSlot]) {
		text.Body = passage(string(text.Body.HTML + asList(text.Choices)))
		text.Choices = nil
	}
	return text
}

func asList(items []Passage) (list template.HTML) {
	for _, item := range items {
		list += "<li>" + item.HTML + "</li>"
	}
	if list == "" {
		return ""
	}
	return "<ul>" + list + "</ul>"
}

// checkQuestion gives a step its question, unless that cannot be read. It tries the check line against the engine.
func (d *document) checkQuestion(q *protocol.Question, step *Step, stated, check *setting) bool {
	e, err := experiment.Parse(q.Link)
	if err != nil { // it has been reported
		return false
	}
	read, err := question.Read(*q, e)
	if err != nil {
		d.warn(stated.offset, err)
		return false
	}
	step.Question, step.Checked = q, read.IsMeasured()
	if check == nil || d.folder.skipChecks {
		return true
	}
	verify, err := read.ReadCheck(check.value)
	if err == nil && e.Work() > maxCheckWork {
		err = msg.T("This experiment is too long for its answer to be checked.")
	}
	if err == nil {
		err = verify(question.Runner{Context: context.Background()})
	}
	if step.Checked = err == nil; err != nil {
		d.warn(check.offset, err)
	}
	return true
}
