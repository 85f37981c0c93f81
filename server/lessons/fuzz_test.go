package lessons

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"zigzag/surfaces/base/msg/msgtest"
)

// activeMarkup is what a lesson's text must never become.
var activeMarkup = regexp.MustCompile(`(?i)<(script|iframe|style|object|embed|form)|<\w+(\s+[\w-]+="[^"]*")*\s+(on\w+=|href="\s*javascript:)`)

func FuzzALessonOpensOrIsRefusedWithALine(f *testing.F) {
	for _, source := range []string{
		"$$\na\n- b\n$$ \\(x\\) $ y $", "<details><summary>a</summary>b</details>", "> [!note]- a\n>\tb\n", "::: {.callout-tip title=\"a\"}\n## b\n:::",
		"```{figure} a.png\n:a: b\n```", "| a |\n|-|\n| $|$ |", "-\tLink:\n\trun=gd", "<!--\n-->a", "\\newcommand{\\a}[1]{#1} $\\a b$ ![[a.png]]",
		"<script>a</script> [a](javascript:b) ![\" onload=\"c](a.png) $\"<b>$", "## b\n\npredict: run=gd&steps=9\nadvance: 2\n",
		"ask: choice\ncheck: converged; -\n\nWhich?\n\n- [x] a\n- [ ] $b$\n\nwhy: So.", "ask: number\nanswer: 1.cost@3 ± 10%\n\nHow low?",
		"ask: point\nanswer: (0, 0) ± 0.5\ncheck: end\n\nWhere?", "goal: not diverged and steps <= 200 and any start\ncheck: run=gd,eta:0.18\n\nGo.",
	} {
		f.Add(minimal+source, "")
		f.Add("---\ntitle: a\nmath:\n  '\\R': 'b'\n---\n"+source, "")
		f.Add(minimal+source, "+++\ntitle = 'a'\n+++\n## Paso\n\n- [ ] a\n- [ ] b\n\nwhy: $\\a$")
	}
	f.Fuzz(func(t *testing.T, source, translation string) {
		files := fstest.MapFS{"a.md": {Data: []byte(source)}, "a.png": {Data: []byte("\x89PNG\r\n\x1a\n")}}
		if translation != "" {
			files["a.es.md"] = &fstest.MapFile{Data: []byte(translation)}
		}
		course, problems := (&folderReader{files: files, images: files}).read()
		if problems.Fatal() != (len(course) == 0) {
			t.Errorf("%d lessons, %v", len(course), problems)
		}
		for _, problem := range problems {
			text := string(files[problem.Path].Data)
			if msgtest.Refused(t, problem); problem.Line < 1 || problem.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Errorf("no such line: %v", problem)
			}
		}
		for _, lesson := range course {
			for _, text := range lesson.translations {
				if len(text.Steps) != len(lesson.Steps) {
					t.Fatalf("%d texts for %d steps", len(text.Steps), len(lesson.Steps))
				}
				passages := []Passage{text.Title, text.Summary}
				for _, step := range text.Steps {
					passages = append(append(passages, step.Heading, step.Body, step.Why), step.Choices...)
				}
				for _, passage := range passages {
					if activeMarkup.MatchString(string(passage.HTML)) {
						t.Errorf("rendered as %s", passage.HTML)
					}
				}
			}
		}
	})
}
