package server

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zigzag/server/class"
)

func commandOf(version int, command class.Command, member string) request {
	return request{"type": "class-command", "version": version, "command": command, "member": member}
}

func askOf(version int, activity request) request {
	return request{"type": "class-command", "version": version, "command": class.Ask, "activity": activity}
}

func hasAnswer(f classFrame) bool { return f.Answer != nil }

func TestEachPhaseTakesOnlyItsOwnCommands(t *testing.T) {
	lecturer := newSite(t, Config{}).lecturer()
	all := []class.Command{class.Ask, class.Close, class.Reopen, class.Reveal, class.Finish, class.RemoveEntry, "nonsense"}
	for version, step := range []struct {
		request request
		to      class.Phase
		// allowed are the commands of the phase that it leads to.
		allowed []class.Command
	}{
		{askOf(0, pointActivity), class.Open, []class.Command{class.Ask, class.Reveal, class.Finish}},
		{commandOf(1, class.Reveal, ""), class.Revealed, []class.Command{class.Ask, class.Finish}},
		{askOf(2, challengeActivity), class.Open, []class.Command{class.Close, class.Finish, class.RemoveEntry}},
		{commandOf(3, class.Close, ""), class.Closed, []class.Command{class.Reopen, class.Finish, class.RemoveEntry}},
		{commandOf(4, class.Reopen, ""), class.Open, []class.Command{class.Close, class.Finish, class.RemoveEntry}},
		{commandOf(5, class.Finish, ""), class.Idle, []class.Command{class.Ask}},
	} {
		lecturer.must("class-done", step.request)
		lecturer.await("class-report", func(r classFrame) bool { return r.Round.Version == version+1 && r.Round.Phase == step.to })
		for _, command := range all {
			// A command of the phase is stale from a tab that is behind, and any other from every tab.
			wrong := askOf(version+1, pointActivity)
			if wrong["command"] = command; slices.Contains(step.allowed, command) {
				wrong["version"] = version
			}
			lecturer.must("class-stale", wrong)
		}
	}
}

func TestAStaleCopyNeverOverwritesANewerRound(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(challengeActivity))
	student, member := s.student("a")
	student.must("class-done", entryOf(2, "rude", "bfgs"))
	lecturer.must("class-done", commandOf(1, class.HideName, member))
	lecturer.must("class-done", commandOf(2, class.Close, ""))

	stale := s.lecturer()
	stale.must("class-done", openRound(challengeActivity))
	stale.must("class-done", request{"type": "class-restore", "round": request{"version": 2, "phase": "idle"}})
	stale.must("class-done", request{"type": "class-restore", "roundId": "r", "answers": []request{{"member": member, "version": 1, "run": "gd"}}})
	stale.must("class-done", request{"type": "class-restore", "roundId": "q", "answers": []request{{"member": "other", "version": 1, "run": "gd"}}})
	got := s.enter(request{"type": "class-host", "secret": lecturerSecret}).await("class-report", nil)
	if got.Round.Phase != class.Closed || len(got.Standings) != 1 || got.Standings[0].Method != "bfgs" || got.Standings[0].Nickname != "" {
		t.Errorf("%+v", got)
	}
}

func TestAnotherServerTakesOverFromTheLecturersCopy(t *testing.T) {
	_, member := func() (*seat, string) { s := newSite(t, Config{}); s.lecturer(); return s.student("a") }()
	s := newSite(t, Config{})
	lecturer := s.enter(request{"type": "class-host", "secret": lecturerSecret})
	lecturer.await("class-report", nil)
	student, again := s.student("a")
	student.must("class-absent", entryOf(1, "", "gd")) // not "closed": the round is on its way
	lecturer.must("class-absent", askOf(0, pointActivity))
	lecturer.must("class-done", openRound(challengeActivity))
	if first := student.await("class-status", nil); first.Phase != class.Open || again != member {
		t.Errorf("the student %s is now %s, and was first told %+v", member, again, first)
	}
	lecturer.must("class-done", request{"type": "class-restore", "roundId": "r", "answers": []request{
		{"member": "broken", "version": 1, "run": "gone"}, {"member": member, "version": 1, "nickname": "kept", "run": "gd"},
	}})
	if got := student.await("class-receipt", hasAnswer); got.Standing.Rank != 1 || got.Standing.Nickname != "kept" {
		t.Errorf("%+v", got)
	}
}

func TestAChallengeIsScoredByTheServer(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(challengeActivity))
	slow, slowID := s.student("a")
	quick, quickID := s.student("b")
	slow.must("class-done", entryOf(1, "=SUM(1);@x\u202e\n<b>", "gd"))
	if slow.await("class-receipt", hasAnswer).Standing.Reached {
		t.Error("the score that was sent was believed")
	}
	quick.must("class-done", entryOf(1, "速い", "bfgs"))
	if got := quick.await("class-receipt", hasAnswer).Standing; got.Rank != 1 || !got.Reached {
		t.Errorf("%+v", got)
	}
	slow.await("class-receipt", func(r classFrame) bool { return r.Standing.Rank == 2 })
	for _, run := range []string{"", "newton", "gd&run=bfgs", "gd&start=1,1", "gd,start.x:1", "gd&def=gd:w=[1,1]"} {
		slow.must("error", entryOf(2, "", run))
	}
	quick.must("error", entryOf(2, strings.Repeat("n", class.MaxNickname+1), "gd"))
	if rows := lecturer.results(); len(rows) != 2 || rows[0][1] != "速い" || rows[1][1] != "'=SUM(1);'@x <b>" || !strings.Contains(rows[0][6], "run=bfgs") {
		t.Errorf("%q", rows)
	}

	lecturer.must("class-done", commandOf(1, class.HideName, quickID))
	lecturer.must("class-done", commandOf(2, class.RemoveEntry, slowID))
	quick.await("class-status", func(f classFrame) bool { return len(f.Leaders) == 1 && f.Leaders[0].Nickname == "" })
	slow.await("class-receipt", func(r classFrame) bool { return r.Removed })
	slow.must("error", entryOf(2, "again", "gd"))
	lecturer.must("class-done", commandOf(3, class.ReturnEntry, slowID))
	slow.await("class-receipt", func(r classFrame) bool { return !r.Removed && r.Standing.Rank == 2 })
}

func TestALinksOwnMethodCannotStandInForAnAllowedOne(t *testing.T) {
	for _, own := range []string{"def=gd:w=[1,1]", "path=gd:-1.2,1;1,1"} {
		s := newSite(t, Config{})
		s.lecturer().must("class-done", openRound(request{"challenge": request{"link": challengeLink + "&run=gd&" + own, "methods": []string{"gd"}}}))
		student, _ := s.student("a")
		student.must("error", answerOf(1, request{"run": "mine", "rule": "w = [1, 1]"}))
		student.must("class-done", answerOf(1, request{"run": "gd", "rule": "w = [1, 1]"}))
		if receipt := student.await("class-receipt", hasAnswer); receipt.Standing.Reached || receipt.Answer.Rule != "" {
			t.Errorf("%s: %+v, %+v", own, receipt.Standing, receipt.Answer)
		}
	}
}

func TestATypedRuleIsEnteredWhereItIsAllowed(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(request{"challenge": request{"link": challengeLink, "methods": []string{"newton", "mine"}}}))
	student, _ := s.student("a")
	student.must("error", entryOf(1, "", "mine"))
	student.must("error", answerOf(1, request{"run": "mine", "rule": "w = w -"}))
	const newton = "d = solve(H, g) # &start=1,1\nw += -eta*d"
	student.must("class-done", answerOf(1, request{"run": "mine,eta:1", "rule": newton}))
	if receipt := student.await("class-receipt", hasAnswer); !receipt.Standing.Reached || receipt.Standing.Evals < 5 || receipt.Answer.Rule != newton {
		t.Errorf("%+v, %+v", receipt.Standing, receipt.Answer)
	}
	if link := lecturer.results()[0][6]; !strings.Contains(link, "&def=mine:d%20%3D%20solve") {
		t.Error(link)
	}
}

func TestAnEntryGainsNothingByLeavingTheConstraints(t *testing.T) {
	s := newSite(t, Config{})
	link := "f=x^2+y^2&st=x>=1&domain=-4,4,-4,4&start=3,2&evals=200"
	s.lecturer().must("class-done", openRound(request{"challenge": request{"link": link, "methods": []string{"gd", "projected"}}}))
	for run, feasible := range map[string]bool{"gd,eta:0.25": false, "projected,eta:0.25": true} {
		student, _ := s.student(run[:1])
		student.must("class-done", entryOf(1, "", run))
		if got := student.await("class-receipt", hasAnswer).Standing; got.Reached != feasible || got.Cost < 0.999 {
			t.Errorf("%s: %+v", run, got)
		}
	}
}

func (s *seat) results() [][]string {
	s.t.Helper()
	_, file := s.tell(request{"type": "class-results"})
	rows, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	if err != nil {
		s.t.Fatal(err)
	}
	return rows[1:]
}

func TestTiesHaveOneOrderAndEveryStudentLearnsTheirPlace(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(challengeActivity))
	for i := range 12 {
		student, _ := s.student(fmt.Sprint("t", i))
		student.must("class-done", entryOf(1, fmt.Sprint("tied ", i), "bfgs"))
	}
	last, _ := s.student("z")
	last.must("class-done", entryOf(1, "last", "gd"))
	if got := last.await("class-receipt", hasAnswer).Standing.Rank; got != 13 {
		t.Errorf("the last is in place %d", got)
	}
	board := lecturer.await("class-report", func(r classFrame) bool { return len(r.Standings) == 13 }).Standings
	leaders := last.await("class-status", func(f classFrame) bool { return slices.Equal(f.Leaders, board[:10]) }).Leaders
	for i, row := range lecturer.results() {
		if row[0] != fmt.Sprint(board[i].Rank) || row[1] != board[i].Nickname || i < len(leaders) && board[i].Rank != 1 {
			t.Errorf("row %d is %q, and the leaderboard has %+v", i, row, board[i])
		}
	}
}

func TestAStudentsTabsAreOneStudentWhoseLatestAnswerCounts(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(challengeActivity))
	first, _ := s.student("a")
	second, _ := s.student("a")
	second.must("class-done", entryOf(2, "new", "bfgs"))
	first.must("class-done", entryOf(1, "old", "gd"))
	if got := lecturer.await("class-report", func(r classFrame) bool { return len(r.Standings) > 0 }); got.Students != 1 || got.Following != 1 {
		t.Errorf("%+v", got)
	}
	if rows := lecturer.results(); len(rows) != 1 || rows[0][1] != "new" || first.await("class-receipt", hasAnswer).Answer.Nickname != "new" {
		t.Errorf("%q", rows)
	}

	t.Log("entries are taken while the lecturer is away")
	_ = lecturer.Close()
	first.await("class-status", func(f classFrame) bool { return !f.Live })
	first.must("class-done", entryOf(3, "later", "gd"))
	if rows := s.lecturer().results(); rows[0][1] != "later" {
		t.Errorf("%q", rows)
	}
}

func TestOfSeveralTabsTheOneLastUsedSteers(t *testing.T) {
	s := newSite(t, Config{})
	older, newer := s.lecturer(), s.lecturer()
	steer := func(tab *seat, surface string, used int) {
		tab.must("class-done", request{"type": "class-steer", "link": "surface=" + surface, "quantum": 0.01, "used": used})
	}
	steer(newer, "beale", 2)
	steer(older, "camel", 1)
	student, _ := s.student("a")
	if link := student.await("class-view", nil).Link; !strings.Contains(link, "beale") {
		t.Error(link)
	}
	steer(older, "camel", 3)
	student.await("class-view", func(v classFrame) bool { return strings.Contains(v.Link, "camel") })
}

func TestAQuestionKeepsItsAnswersHiddenUntilItIsRevealed(t *testing.T) {
	const link = "surface=quadratic&run=newton,search:none&sliders=l2"
	for kind, c := range map[string]struct {
		question, right, wrong, refused request
		tally                           string
	}{
		"choice": {request{"right": []int{1}}, request{"choice": 1}, request{"choice": 0}, request{"choice": 2}, "[1 1] [] []"},
		"number": {request{"answer": "steps"}, request{"number": 1}, request{"number": 0}, request{"choice": 0}, "[0 0] [0 1] []"},
		"point":  {request{"answer": "end"}, request{"point": []int{0, 0}}, request{"point": []int{3, 3}}, request{"number": 0}, "[0 0] [] ["},
	} {
		s := newSite(t, Config{})
		lecturer := s.lecturer()
		c.question["kind"], c.question["link"] = kind, link
		lecturer.must("class-done", openRound(request{"question": c.question, "choices": []string{"a", "b"}}))
		right, _ := s.student("a")
		wrong, _ := s.student("b")
		right.must("error", answerOf(1, c.refused))
		right.must("class-done", answerOf(1, c.right))
		wrong.must("class-done", answerOf(1, c.wrong))
		late, _ := s.student("c")
		open := late.await("class-status", nil)
		if q := open.Activity.Question; open.Tally != nil || open.Solution != nil || q.Answer != "" || q.Right != nil || right.await("class-receipt", hasAnswer).Right != nil {
			t.Errorf("%s: a student is told %+v of %+v", kind, open, q)
		}

		lecturer.must("class-done", commandOf(1, class.Reveal, ""))
		tally := late.await("class-status", func(f classFrame) bool { return f.Solution != nil }).Tally
		if got := fmt.Sprint(tally.Choices, tally.Numbers, tally.Points); !strings.HasPrefix(got, c.tally) || *tally.Right != 1 {
			t.Errorf("%s: %s, with %d right", kind, got, *tally.Right)
		}
		judged := func(r classFrame) bool { return r.Right != nil }
		if !*right.await("class-receipt", judged).Right || *wrong.await("class-receipt", judged).Right {
			t.Errorf("%s is judged the wrong way round", kind)
		}
		late.must("error", answerOf(1, c.right))
	}
}

func TestAGoalIsJudgedByTheServer(t *testing.T) {
	const link = "surface=quadratic,l1:1,l2:10&start=-4,1&steps=300&sliders=eta&run=gd,eta:"
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(request{"question": request{"kind": "goal", "link": link + "0.3", "answer": "converged"}}))
	student, _ := s.student("a")
	student.must("error", answerOf(1, request{"link": link + "0.25"}))
	student.must("class-done", answerOf(2, request{"link": link + "0.15", "number": 99}))
	if got := lecturer.await("class-report", func(r classFrame) bool { return r.Tally != nil && r.Tally.Numbers != nil }); got.Tally.Numbers[0] != 0.15 {
		t.Errorf("%+v", got.Tally)
	}
}

func TestASignedAnswerIsTakenBackAfterTheRoundHasClosed(t *testing.T) {
	first := newSite(t, Config{})
	first.lecturer().must("class-done", openRound(challengeActivity))
	student, _ := first.student("a")
	student.must("class-done", entryOf(5, " in  time ", "bfgs"))
	receipt := student.await("class-receipt", hasAnswer)

	second := newSite(t, Config{})
	lecturer := second.lecturer()
	lecturer.must("class-done", openRound(challengeActivity))
	lecturer.must("class-done", commandOf(1, class.Close, ""))
	again := func(answer class.Submission, signature string) request {
		return request{"type": "class-answer", "roundId": "r", "answer": answer, "signature": signature}
	}
	other, _ := second.student("b")
	other.must("error", again(*receipt.Answer, receipt.Signature))
	student, _ = second.student("a")
	changed := *receipt.Answer
	changed.Run = "gd"
	student.must("error", again(changed, receipt.Signature))
	student.must("error", again(*receipt.Answer, ""))
	student.must("class-done", again(*receipt.Answer, receipt.Signature))
	if rows := lecturer.results(); len(rows) != 1 || rows[0][1] != "in time" {
		t.Errorf("%q", rows)
	}
}
