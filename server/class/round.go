package class

import (
	"crypto/rand"
	"slices"

	"zigzag/surfaces/base/msg"
)

// Phase is where a round stands.
type Phase string

// The phases. A challenge is open or closed; a question is open or revealed.
const (
	Idle     Phase = "idle"
	Open     Phase = "open"
	Closed   Phase = "closed"
	Revealed Phase = "revealed"
)

// Command is a change that the lecturer makes to a round.
type Command string

// The commands.
const (
	Ask         Command = "ask"
	Close       Command = "close"
	Reopen      Command = "reopen"
	Reveal      Command = "reveal"
	Finish      Command = "finish"
	HideName    Command = "hide-name"
	ShowName    Command = "show-name"
	RemoveEntry Command = "remove-entry"
	ReturnEntry Command = "return-entry"
)

// The state machines of a challenge and of a question: the phase to which each command leads from
// each phase. Ask, which begins a new round, is allowed unless it would delete a challenge's entries.
var (
	challengeMoves = map[Phase]map[Command]Phase{
		Open:   {Close: Closed, Finish: Idle, HideName: Open, ShowName: Open, RemoveEntry: Open, ReturnEntry: Open},
		Closed: {Reopen: Open, Finish: Idle, HideName: Closed, ShowName: Closed, RemoveEntry: Closed, ReturnEntry: Closed},
	}
	questionMoves = map[Phase]map[Command]Phase{
		Idle:     {Ask: Open},
		Open:     {Reveal: Revealed, Finish: Idle, Ask: Open},
		Revealed: {Finish: Idle, Ask: Open},
	}
)

// Round is the state of a round, apart from its answers. Its slices are replaced, never changed.
type Round struct {
	// Version rises with each command, through all the rounds of a class.
	Version int `json:"version"`
	// ID is random, so that an answer to one round fits no other, whatever a restart has lost.
	ID    string `json:"id"`
	Phase Phase  `json:"phase"`
	// Activity is absent when idle.
	Activity *Activity `json:"activity,omitempty"`
	// Hidden members are shown without their nickname. Removed ones are not shown, and their entries are kept.
	Hidden  []string `json:"hidden,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

func (r Round) isChallenge() bool { return r.Activity != nil && r.Activity.Challenge != nil }

func (r Round) moves() map[Command]Phase {
	if r.isChallenge() {
		return challengeMoves[r.Phase]
	}
	return questionMoves[r.Phase]
}

// round is a Round with its answers, one for each member.
type round struct {
	Round
	// rules is nil when idle.
	rules   *rules
	answers map[string]*Answer
	// arrivals counts the answers that were taken, so that a lecturer is sent each only once.
	arrivals int
	// board caches the leaderboard.
	board *leaderboard
}

func newRound(state Round, rules *rules) *round {
	return &round{Round: state, rules: rules, answers: map[string]*Answer{}}
}

// after returns the round that follows a command, or nil if the command is stale. asked goes with Ask.
func (r *round) after(request *CommandRequest, asked *rules) *round {
	phase, allowed := r.moves()[request.Command]
	if !allowed || request.Version != r.Version {
		return nil
	}
	next := r.Round
	next.Version, next.Phase = r.Version+1, phase
	switch request.Command {
	case Ask:
		return newRound(Round{Version: next.Version, ID: rand.Text()[:10], Phase: phase, Activity: &asked.Activity}, asked)
	case Finish:
		return newRound(Round{Version: next.Version, Phase: phase}, nil)
	case HideName, ShowName:
		next.Hidden = listWith(next.Hidden, request.Member, request.Command == HideName)
	case RemoveEntry, ReturnEntry:
		next.Removed = listWith(next.Removed, request.Member, request.Command == RemoveEntry)
	case Close, Reopen, Reveal:
	}
	return r.replacedBy(next, r.rules)
}

// listWith copies a list of members, with one added at its end or taken out.
func listWith(members []string, member string, in bool) []string {
	members = slices.DeleteFunc(slices.Clone(members), func(other string) bool { return other == member })
	if in && len(member) <= longestSecret && len(members) < MaxMembers {
		members = append(members, member)
	}
	return members
}

// replacedBy returns the round in another state. It keeps its answers if it is still the same round.
func (r *round) replacedBy(state Round, rules *rules) *round {
	if state.ID != r.ID {
		return newRound(state, rules)
	}
	return &round{Round: state, rules: rules, answers: r.answers, arrivals: r.arrivals}
}

var errClosed = msg.T("The lecturer is not taking answers now.")

// mayAnswer says why a student cannot answer the round with that id now, if they cannot.
// A signed answer was taken in time, by a server that has since lost it.
func (r *round) mayAnswer(id, member string, signed bool) error {
	switch {
	case id != r.ID || r.Phase == Idle:
		return errClosed
	case signed:
		return nil
	case r.Phase != Open:
		return errClosed
	case slices.Contains(r.Removed, member):
		return msg.T("The lecturer has removed your entry from this round.")
	}
	return nil
}

// holds reports whether the round has this answer already, or a later one of the same member.
func (r *round) holds(s Submission) bool {
	held := r.answers[s.Member]
	return held != nil && held.Version >= s.Version
}

// add keeps an answer in place of the member's earlier one.
func (r *round) add(a *Answer) error {
	switch {
	case r.holds(a.Submission):
		return nil
	case r.answers[a.Member] == nil && len(r.answers) == MaxMembers:
		return msg.T("This round already has its limit of {n} answers.", "n", MaxMembers)
	}
	r.arrivals++
	a.arrival, r.answers[a.Member], r.board = r.arrivals, a, nil
	return nil
}

// answersAfter lists the answers that were taken after so many had been.
func (r *round) answersAfter(arrivals int) []*Answer {
	fresh := []*Answer{}
	for _, a := range r.answers {
		if a.arrival > arrivals {
			fresh = append(fresh, a)
		}
	}
	return fresh
}
