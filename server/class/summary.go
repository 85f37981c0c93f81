package class

import (
	"cmp"
	"maps"
	"slices"

	"zigzag/server/protocol"
)

// leadersShown is how much of the leaderboard all students are sent.
const leadersShown = 10

// Standing is a line of the leaderboard.
type Standing struct {
	Rank     int    `json:"rank"`
	Member   string `json:"member"`
	Nickname string `json:"nickname"`
	Score
}

// leaderboard has the one order that the lecturer, the students and the CSV file all show.
type leaderboard struct {
	standings []Standing
	index     map[string]int
}

func setOf(members []string) map[string]bool {
	set := map[string]bool{}
	for _, member := range members {
		set[member] = true
	}
	return set
}

// leaderboard is empty unless the round is a challenge. Equal scores share a rank.
func (r *round) leaderboard() *leaderboard {
	if r.board != nil {
		return r.board
	}
	board := &leaderboard{index: map[string]int{}}
	hidden, removed := setOf(r.Hidden), setOf(r.Removed)
	for _, a := range r.answers {
		if a.Score != nil && !removed[a.Member] {
			board.standings = append(board.standings, Standing{Member: a.Member, Nickname: a.Nickname, Score: *a.Score})
		}
	}
	slices.SortFunc(board.standings, func(a, b Standing) int {
		return cmp.Or(compareScores(&a.Score, &b.Score), cmp.Compare(a.Member, b.Member))
	})
	for i := range board.standings {
		s := &board.standings[i]
		if s.Rank, board.index[s.Member] = i+1, i; i > 0 && compareScores(&board.standings[i-1].Score, &s.Score) == 0 {
			s.Rank = board.standings[i-1].Rank
		}
		if hidden[s.Member] {
			s.Nickname = ""
		}
	}
	r.board = board
	return board
}

// Tally is the answers to a question, with no word of who gave them.
type Tally struct {
	// Choices counts the answers for each choice.
	Choices []int `json:"choices,omitempty"`
	// Numbers are rising. For a goal they are the values of its first slider.
	Numbers []float64 `json:"numbers,omitempty"`
	// Points are x, y, x, y, …
	Points []float32 `json:"points,omitempty"`
	// Right counts the right answers, once the question is revealed.
	Right *int `json:"right,omitempty"`
}

func (r *round) tally() *Tally {
	if r.Activity == nil || r.Activity.Question == nil {
		return nil
	}
	t := &Tally{Choices: make([]int, r.Activity.Question.Choices)}
	right, judged := 0, false
	for _, member := range slices.Sorted(maps.Keys(r.answers)) {
		a := r.answers[member]
		switch {
		case a.Choice != nil:
			t.Choices[*a.Choice]++
		case a.Number != nil:
			t.Numbers = append(t.Numbers, *a.Number)
		case a.Point != nil:
			t.Points = append(t.Points, float32(a.Point[0]), float32(a.Point[1]))
		}
		if judged = a.right != nil; judged && *a.right {
			right++
		}
	}
	slices.Sort(t.Numbers)
	if judged && r.Phase == Revealed {
		t.Right = &right
	}
	return t
}

// solution is nil until the question is revealed.
func (r *round) solution() *protocol.Solution {
	if r.Phase != Revealed {
		return nil
	}
	return &r.rules.solution
}

func (r *round) status(live bool) Status {
	standings := r.leaderboard().standings
	s := Status{
		Live: live, RoundID: r.ID, Phase: r.Phase, Activity: r.Activity.forStudents(), Answers: len(r.answers),
		Leaders: standings[:min(len(standings), leadersShown)], Solution: r.solution(),
	}
	if r.isChallenge() {
		s.Answers = len(standings)
	}
	if r.Phase == Revealed {
		s.Tally = r.tally()
	}
	return s
}

// receiptKey changes whenever a member's receipt does, and is cheap to make.
type receiptKey struct {
	id     string
	phase  Phase
	answer *Answer
	// rank is 0 for an answer that is not on the leaderboard.
	rank int
}

func (r *round) receiptKey(member string) receiptKey {
	key, board := receiptKey{r.ID, r.Phase, r.answers[member], 0}, r.leaderboard()
	if i, found := board.index[member]; found {
		key.rank = board.standings[i].Rank
	}
	return key
}

func (k receiptKey) receipt(secret string) Receipt {
	receipt, a := Receipt{RoundID: k.id}, k.answer
	if a == nil {
		return receipt
	}
	receipt.Answer, receipt.Removed = &a.Submission, a.Score != nil && k.rank == 0
	receipt.Signature = signature(secret, k.id, a.Submission)
	if k.rank > 0 {
		receipt.Standing = &Standing{k.rank, a.Member, a.Nickname, *a.Score}
	}
	if k.phase == Revealed {
		receipt.Right = a.right
	}
	return receipt
}
