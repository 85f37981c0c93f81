package server

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"zigzag/server/class"
)

// wide has one character that is four bytes, and two units in JavaScript.
func wide(characters int) string { return strings.Repeat("𝜂", characters) }

func TestEachLimitOfAQuestionJustUnderAndJustOver(t *testing.T) {
	for _, limit := range []struct {
		named string
		most  int
		set   func(a *class.Activity, n int)
	}{
		{"300", 300, func(a *class.Activity, n int) { a.Prompt = wide(n) }},
		{"200", 200, func(a *class.Activity, n int) { a.Choices[1] = wide(n) }},
		{"8", 8, func(a *class.Activity, n int) { a.Choices = slices.Repeat([]string{wide(200)}, n) }},
		{"too long", 200, func(a *class.Activity, n int) { a.Lesson = strings.Repeat("a", n) }},
	} {
		s := newSite(t, Config{})
		lecturer := s.lecturer()
		student, _ := s.student("a")
		words := func(n int) class.Activity {
			a := class.Activity{Choices: []string{"yes", "no"}}
			limit.set(&a, n)
			return a
		}
		askWith := func(version int, a class.Activity) request {
			return askOf(version, request{"question": request{"kind": "choice"}, "prompt": a.Prompt, "choices": a.Choices, "lesson": a.Lesson})
		}
		lecturer.must("class-done", askWith(0, words(limit.most)))
		got := student.await("class-status", func(f classFrame) bool { return f.Activity != nil }).Activity
		if got.Question = nil; !reflect.DeepEqual(*got, words(limit.most)) {
			t.Errorf("%s, just under: the student got %+v", limit.named, got)
		}
		if refusal := lecturer.must("error", askWith(1, words(limit.most+1))).Message; !strings.Contains(refusal, limit.named) {
			t.Errorf("%s, just over: %s", limit.named, refusal)
		}
		lecturer.must("class-done", commandOf(1, class.Reveal, "")) // the open question is still there
	}
}

func TestEachLimitOfAnAnswerJustUnderAndJustOver(t *testing.T) {
	const goal, rule = "surface=quadratic&steps=300&sliders=eta&run=gd,eta:0.1", "w -= g/1000 #"
	challenge := request{"challenge": request{"link": challengeLink, "methods": []string{"gd", "mine"}}}
	for _, limit := range []struct {
		named    string
		most     int
		activity request
		answer   func(n int) request
	}{
		{"24", 24, challenge, func(n int) request { return request{"run": "gd", "nickname": wide(n)} }},
		{"2000", 2000, challenge, func(n int) request { return request{"run": "mine", "rule": rule + strings.Repeat("a", n-len(rule))} }},
		{"no answer", 7, request{"question": request{"kind": "choice"}, "choices": make([]string, 8)}, func(n int) request { return request{"choice": n} }},
		{"16 KiB", 16 << 10, request{"question": request{"kind": "goal", "link": goal, "answer": "converged"}}, func(n int) request {
			return request{"link": goal + "&note=" + strings.Repeat("a", n-len(goal+"&note="))}
		}},
	} {
		s := newSite(t, Config{})
		s.lecturer().must("class-done", openRound(limit.activity))
		student, _ := s.student("a")
		student.must("class-done", answerOf(1, limit.answer(limit.most)))
		refusal := student.must("error", answerOf(2, limit.answer(limit.most+1))).Message
		if !strings.Contains(strings.ReplaceAll(refusal, ",", ""), limit.named) {
			t.Errorf("%s, just over: %s", limit.named, refusal)
		}
		again, _ := s.student("a")
		if kept := again.await("class-receipt", hasAnswer).Answer; kept.Version != 1 {
			t.Errorf("%s: after the refusal, the server holds %+v", limit.named, kept)
		}
	}
}
