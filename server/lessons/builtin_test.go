package lessons

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/experiment"
	"zigzag/server/lessons/texcheck"
)

var (
	// A formula's closing punctuation belongs to the sentence, and so to the language.
	formulaSpan = regexp.MustCompile(`<span class="tex[^"]*">(.*?)[.,]?</span>`)
	code        = regexp.MustCompile(`(?s)<code>.*?</code>`)
	number      = regexp.MustCompile(`−?\d+(\.\d+)?`)
)

// mathematics lists the formulas and the numbers of some passages, in no order.
func mathematics(passages ...Passage) (found []string) {
	for _, p := range passages {
		for _, match := range formulaSpan.FindAllStringSubmatch(string(p.HTML), -1) {
			found = append(found, match[1])
		}
		found = append(found, number.FindAllString(passage(formulaSpan.ReplaceAllString(string(p.HTML), " ")).Plain, -1)...)
	}
	slices.Sort(found)
	return found
}

func passagesOf(s StepText) []Passage {
	return append([]Passage{s.Heading, s.Body, s.Why}, s.Choices...)
}

func TestTranslationsHaveTheSameFormulasAndNumbers(t *testing.T) {
	for _, lesson := range BuiltIn() {
		english := lesson.In("en")
		for _, lang := range experiment.Languages[1:] {
			text := lesson.In(lang)
			if text.Lang != lang || text.Summary.Plain == "" || (text.Part == "") != (english.Part == "") {
				t.Errorf("%s lacks its text, summary or part in %s", lesson.Slug, lang)
				continue
			}
			for i, step := range text.Steps {
				got, want := mathematics(passagesOf(step)...), mathematics(passagesOf(english.Steps[i])...)
				if !slices.Equal(got, want) || (step.Why.Plain == "") != (english.Steps[i].Why.Plain == "") || strings.ContainsAny(code.ReplaceAllString(string(step.Body.HTML), ""), "*$") {
					t.Errorf("%s/%d in %s has %q, not %q: %s", lesson.Slug, i+1, lang, got, want, step.Body.Plain)
				}
			}
		}
	}
}

// checkTeX is KaTeX, or nil before go generate has fetched it.
var checkTeX = texcheck.New()

func TestTheBuiltInLessonsHaveNoProblem(t *testing.T) {
	if checkTeX == nil {
		t.Fatal("KaTeX is missing: run make generate")
	}
	reader := builtInReader()
	reader.checkTeX = checkTeX
	if course, problems := reader.read(); len(problems) > 0 || len(course) == 0 {
		t.Errorf("%d lessons:\n%v", len(course), problems)
	}
}
