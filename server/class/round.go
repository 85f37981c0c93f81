package class

import (
	"cmp"
	"maps"
	"slices"

	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// leadersShown is how much of the leaderboard students are sent.
const leadersShown = 10

var errClosed = msg.T("The lecturer is not taking answers now.")

// round is an activity with its answers, one for each member.
type round struct {
	Activity
	answers map[string]*Answer
	// Hidden members keep their answer and lose their nickname; removed ones lose both.
	hidden, removed []string
	serial          int
}

func newRound() round { return round{answers: map[string]*Answer{}} }

func (r *round) set(a Activity, hidden, removed []string) {
	if a.Round != r.Round || a.Kind != r.Kind || a.Link != r.Link {
		clear(r.answers)
	}
	r.Activity, r.hidden, r.removed = a, hidden, removed
	for _, member := range removed {
		delete(r.answers, member)
	}
}

// add keeps an answer that was marked for the round with that number.
func (r *round) add(number int, a *Answer) error {
	switch {
	case number != r.Round || (a.Score != nil) != (r.Kind == challenge):
		return errClosed
	case slices.Contains(r.removed, a.Member):
		return msg.T("The lecturer has removed your entry from this round.")
	case r.answers[a.Member] == nil && len(r.answers) == MaxMembers:
		return msg.T("This round already has its limit of {n} answers.", "n", MaxMembers)
	}
	r.serial++
	a.serial, r.answers[a.Member] = r.serial, a
	return nil
}

// answersAfter lists the answers that came after a serial number, and gives the latest number.
func (r *round) answersAfter(serial int) ([]*Answer, int) {
	fresh := []*Answer{}
	for _, a := range r.answers {
		if a.serial > serial {
			fresh = append(fresh, a)
		}
	}
	return fresh, r.serial
}

func (r *round) revealedGuesses() (flat []float32) {
	if r.Kind != predict || r.Open {
		return nil
	}
	for _, member := range slices.Sorted(maps.Keys(r.answers)) {
		guess := r.answers[member].Guess
		flat = append(flat, float32(guess[0]), float32(guess[1]))
	}
	return flat
}

// Standing is a line of the leaderboard.
type Standing struct {
	Rank     int             `json:"rank"`
	Member   string          `json:"member"`
	Nickname string          `json:"nickname"`
	Method   string          `json:"method"`
	Cost     protocol.Number `json:"cost"`
	Evals    int             `json:"evals"`
	Reached  bool            `json:"reached"`
}

func compare(a, b *Answer) int {
	if a.Reached && b.Reached {
		return cmp.Compare(a.Evals, b.Evals)
	}
	return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Evals, b.Evals))
}

func (r *round) standing(rank int, a *Answer) Standing {
	s := Standing{rank, a.Member, a.Nickname, a.Method, a.Cost, a.Evals, a.Reached}
	if slices.Contains(r.hidden, a.Member) {
		s.Nickname = ""
	}
	return s
}

// standings is the whole leaderboard. Equal scores share a rank.
func (r *round) standings() []Standing {
	if r.Kind != challenge {
		return nil
	}
	entries := slices.SortedFunc(maps.Values(r.answers), func(a, b *Answer) int { return cmp.Or(compare(a, b), cmp.Compare(a.Member, b.Member)) })
	board := make([]Standing, len(entries))
	for i, a := range entries {
		board[i] = r.standing(i+1, a)
		if i > 0 && compare(entries[i-1], a) == 0 {
			board[i].Rank = board[i-1].Rank
		}
	}
	return board
}

func (r *round) leaders() []Standing {
	board := r.standings()
	return board[:min(len(board), leadersShown)]
}

func (r *round) standingOf(member string) *Standing {
	a := r.answers[member]
	if a == nil || a.Score == nil {
		return nil
	}
	s := r.standing(1, a)
	for _, other := range r.answers {
		if compare(other, a) < 0 {
			s.Rank++
		}
	}
	return &s
}
