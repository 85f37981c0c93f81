package class

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zigzag/engine/experiment"
	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/server/question"
	"zigzag/surfaces/base/msg"
)

// The most characters in a question that is typed on the spot, in one of its choices, and in a lesson step's name.
const maxPrompt, maxChoice, maxLessonName = 300, 200, 200

// Activity is what the lecturer asks of the class: a question or a challenge.
type Activity struct {
	Question  *protocol.Question `json:"question,omitempty"`
	Challenge *Challenge         `json:"challenge,omitempty"`
	// Prompt and Choices are a question's words, as plain text.
	Prompt  string   `json:"prompt,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// EndOf, in place of a prompt, is the run whose end is asked for, from 1.
	EndOf int `json:"endOf,omitempty"`
	// Lesson is the step that the question is from, as "slug/3". Students read it in their own language.
	Lesson string `json:"lesson,omitempty"`
	// HeldAt is where the playhead stays while the question is open, with all that would tell how the runs end hidden.
	HeldAt *float64 `json:"heldAt,omitempty"`
}

// forStudents leaves out the right answer. A goal stays, since a student's page checks each try against it.
func (a *Activity) forStudents() *Activity {
	if a == nil || a.Question == nil || a.Question.Kind == protocol.GoalQuestion {
		return a
	}
	public, q := *a, *a.Question
	q.Right, q.Answer, public.Question = nil, "", &q
	return &public
}

// rules is an activity that has been checked, with what is needed to mark answers to it.
type rules struct {
	Activity
	experiment *experiment.Experiment
	question   *question.Question
	solution   protocol.Solution
}

func readActivity(ctx context.Context, call *handlers.Call, a *Activity) (r *rules, err error) {
	tooLong := func(choice string) bool { return utf8.RuneCountInString(choice) > maxChoice }
	switch {
	case a == nil || (a.Question == nil) == (a.Challenge == nil):
		return nil, msg.T("A round is one question or one challenge.")
	case utf8.RuneCountInString(a.Prompt) > maxPrompt || slices.ContainsFunc(a.Choices, tooLong):
		return nil, msg.T("A question has at most {n} characters, and a choice at most {m}.", "n", maxPrompt, "m", maxChoice)
	case len(a.Lesson) > maxLessonName:
		return nil, errLessonName
	}
	r = &rules{Activity: *a}
	if a.Challenge != nil {
		r.experiment, err = a.Challenge.read(call)
		return r, err
	}
	if r.experiment, err = call.Parse(a.Question.Link); err != nil {
		return nil, err
	}
	a.Question.Link, a.Question.Choices = r.experiment.Link(), len(a.Choices)
	if r.question, err = question.Read(*a.Question, r.experiment); err != nil {
		return nil, err
	}
	r.solution, err = r.question.Solve(question.Runner{Context: ctx, Yield: call.Job.Yield})
	return r, err
}

var errLessonName = msg.T("The lesson’s name is too long.")

// Submission is an answer as it is handed in: nothing in it is a score.
type Submission struct {
	Member string `json:"member,omitempty"`
	// Version rises with each answer of a student, so that an old copy never replaces a newer answer.
	Version float64 `json:"version"`
	protocol.Response
	// Run is a challenge's entry, as a link's key "run" holds it.
	Run string `json:"run,omitempty"`
	// Rule is the text of an entry's typed rule.
	Rule     string `json:"rule,omitempty"`
	Nickname string `json:"nickname,omitempty"`
}

// Answer is a submission that the server has checked and, if it is an entry, run.
type Answer struct {
	Submission
	// Score and Path are an entry's.
	Score *Score `json:"-"`
	Path  *Path  `json:"path,omitempty"`

	right   *bool
	arrival int
}

// mark checks a submission and judges it.
func (r *rules) mark(ctx context.Context, call *handlers.Call, s Submission) (a *Answer, err error) {
	if s.Member == "" || len(s.Member) > longestSecret {
		return nil, question.ErrNoAnswer
	}
	a = &Answer{Submission: Submission{Member: s.Member, Version: s.Version}}
	if r.Challenge != nil {
		if a.Nickname, err = cleanNickname(s.Nickname); err != nil {
			return nil, err
		}
		return a, r.scoreEntry(ctx, call, s, a)
	}
	if a.Response, err = r.question.Admit(s.Response); err != nil {
		return nil, err
	}
	if a.Link != "" {
		return a, r.markGoal(ctx, call, a)
	}
	a.right = question.IsRight(a.Response, r.solution)
	return a, nil
}

func (r *rules) markGoal(ctx context.Context, call *handlers.Call, a *Answer) error {
	tried, err := call.Parse(a.Link)
	if err != nil {
		return err
	}
	if tried.Work() > max(maxEntryWork, r.experiment.Work()) {
		return errEntryWork
	}
	checks, err := r.question.CheckGoal(question.Runner{Context: ctx, Yield: call.Job.Yield}, tried)
	if err == nil && !question.AllMet(checks) {
		err = msg.T("This run does not meet the goal.")
	}
	a.Link, a.Number, a.right = tried.Core(), r.question.SliderValue(tried), new(true)
	return err
}

// cleanNickname keeps only what prints, so that a name cannot reorder or hide the text around it.
func cleanNickname(typed string) (string, error) {
	printing := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, typed)
	name := strings.Join(strings.Fields(printing), " ")
	if len([]rune(name)) > MaxNickname {
		return "", msg.T("A nickname has at most {n} characters.", "n", MaxNickname)
	}
	return name, nil
}
