package lessons

import (
	"fmt"
	"strings"
	"testing"
)

const stepStart = "# Title\n\n## Step\n\npredict: surface=quadratic,l1:1,l2:10&run=gd,eta:0.21\n"

func TestQuestionsAsPeopleTypeThem(t *testing.T) {
	const choices = "Will it?\n\n- [ ] $a$ *yes*\n- [x] no\n\nwhy: Because $b$.\n\nAnd more.\n"
	const read = `choice "" [1] | Will it? | [a yes no] | Because b. And more.`
	for text, want := range map[string]string{
		"ask: choice\ncheck: converged; diverged\n\n" + choices:                                   read,
		"\n**Ask:** Choice\n\n" + choices:                                                         read,
		"ask：choice\nWill it?\n\n1. $a$ *yes*\n\n2. [X] no\n\n**Why:** Because $b$.\n\nAnd more.": read,
		"ask: choice\n\n- first\n- list\n\nPick.\n\n* a\n* b\n":                                   `choice "" [] | first list Pick. | [a b] | `,
		"ask: number\n\nAnswer: steps ± 10%\nHow many?\n\nwhy:\n\n- A list.":                      `number "steps ± 10%" [] | How many? | [] | A list.`,
		"Where?\nask: point": `point "end" [] | Where? | [] | `,
		"goal: converged\ncheck: run=gd,eta:0.18&steps=500\nFind it.": `goal "converged" [] | Find it. | [] | `,
	} {
		course, problems := open(t, folder(t, "a.md", stepStart+text))
		q, words := course[0].Steps[0].Question, course[0].In("en").Steps[0]
		if q == nil || len(problems) > 0 {
			t.Fatalf("%q has no question: %v", text, problems)
		}
		var plain []string
		for _, choice := range words.Choices {
			plain = append(plain, choice.Plain)
		}
		if got := fmt.Sprintf("%s %q %v | %s | %v | %s", q.Kind, q.Answer, q.Right, words.Body.Plain, plain, words.Why.Plain); got != want || q.Choices != len(plain) {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestProseThatLooksLikeAQuestionStaysProse(t *testing.T) {
	const prose = "\nGoal: find *the* minimum.\nask: why is it so?\nanswer: 42\ncheck: your work\nadvance: slowly\n\n- [x] done\n\nwhy: it is $x$.\n"
	course, problems := open(t, folder(t, "a.md", stepStart+prose))
	want := "<p>Goal: find <em>the</em> minimum. ask: why is it so? answer: 42 check: your work advance: slowly</p> <ul> <li>[x] done</li> </ul> <p>why: it is " + inline("x") + ".</p>"
	got := strings.Join(strings.Fields(string(course[0].In("en").Steps[0].Body.HTML)), " ")
	if got != want || course[0].Steps[0].Question != nil || len(problems) > 0 {
		t.Errorf("%s\n%v", got, problems)
	}
}

func TestAMistakeInAQuestionIsNamedAndTheLessonOpens(t *testing.T) {
	for text, want := range map[string]string{
		"ask: choise\n":                                         "“choice”",
		"ask: choice\n\nNo list.":                               "a.md:6: warning: A question has 2 to 8 choices",
		"ask: choice\nanswer: b\n- a\n- b":                      "a.md:7: warning: “answer:” is for a number",
		"ask: choice\ncheck: converged; diverged\n- [x] a\n- b": "a.md:7: warning: The run does not agree with the mark on choice 1",
		"ask: choice\n- a\n- b\nwhy: too close":                 "shown as text",
		"ask: number\n\nHow many?\n\nanswer: 4":                 "shown as text",
		"ask: number\nanswer: stpes":                            "a.md:7: warning: This run has no “stpes”",
		"ask: number\nanswer: 4\ncheck: steps@2":                "does not give the stated answer: 2",
		"ask: number\nask: point":                               "Line 6 has given this already",
		"goal: diverged\ncheck: run=gd,eta:0.3":                 "meets this goal already",
	} {
		if _, problems := open(t, folder(t, "a.md", stepStart+text)); len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%q: %v", text, problems)
		}
	}
}

func TestATranslationWithOtherChoicesGetsTheMainFilesOnes(t *testing.T) {
	course, problems := open(t, folder(t, "a.md", stepStart+"ask: choice\n- a\n- [x] b", "a.es.md", "# T\n## P\n- uno", "a.ja.md", "# T\n## P\n- 一\n- 二"))
	if course[0].In("es").Steps[0].Choices[1].Plain != "b" || course[0].In("ja").Steps[0].Choices[1].Plain != "二" || len(problems) != 1 {
		t.Errorf("%+v\n%v", course[0].In("es").Steps, problems)
	}
}
