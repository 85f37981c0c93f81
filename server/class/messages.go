package class

import "zigzag/server/protocol"

// Requests and Replies list the messages of live classes. The page's types are generated from
// them, with "Class" before each name. After a change to any message, run "make types".
var (
	Requests = []protocol.Message{
		HostRequest{}, RestoreRequest{}, SteerRequest{}, CommandRequest{}, OfferRequest{}, ResultsRequest{}, EndRequest{},
		FollowRequest{}, AttendRequest{}, AnswerRequest{},
	}
	Replies = []protocol.Message{
		Seat{}, Done{}, Stale{}, Absent{}, Ended{}, Offer{}, Results{}, Status{}, Receipt{}, View{}, Report{}, protocol.InputError{},
	}
)

func (HostRequest) MessageType() string    { return "class-host" }
func (RestoreRequest) MessageType() string { return "class-restore" }
func (SteerRequest) MessageType() string   { return "class-steer" }
func (CommandRequest) MessageType() string { return "class-command" }
func (OfferRequest) MessageType() string   { return "class-offer" }
func (ResultsRequest) MessageType() string { return "class-results" }
func (EndRequest) MessageType() string     { return "class-end" }
func (FollowRequest) MessageType() string  { return "class-follow" }
func (AttendRequest) MessageType() string  { return "class-attend" }
func (AnswerRequest) MessageType() string  { return "class-answer" }

func (Seat) MessageType() string    { return "class-seat" }
func (Done) MessageType() string    { return "class-done" }
func (Stale) MessageType() string   { return "class-stale" }
func (Absent) MessageType() string  { return "class-absent" }
func (Ended) MessageType() string   { return "class-ended" }
func (Offer) MessageType() string   { return "class-offer" }
func (Results) MessageType() string { return "class-results" }
func (Status) MessageType() string  { return "class-status" }
func (Receipt) MessageType() string { return "class-receipt" }
func (View) MessageType() string    { return "class-view" }
func (Report) MessageType() string  { return "class-report" }

// HostRequest takes a lecturer's seat. It is answered by a Seat, and then by Reports.
type HostRequest struct {
	Secret string `json:"secret"`
}

// RestoreRequest offers the copy of the round that the lecturer's browser kept. The server takes
// only what is newer than its own. Students are told of a class once it has had one such request.
type RestoreRequest struct {
	Round   *Round       `json:"round,omitempty"`
	RoundID string       `json:"roundId,omitempty"`
	Answers []Submission `json:"answers,omitempty"`
}

// SteerRequest gives the lecturer's screen.
type SteerRequest struct {
	Link   string `json:"link"`
	Lesson string `json:"lesson"`
	// Moving says that the lecturer is dragging a slider.
	Moving bool `json:"moving"`
	// Used is when the lecturer last used this tab, in milliseconds. Of several tabs, the latest steers.
	Used float64 `json:"used"`
	Pose
	protocol.Screen
}

// CommandRequest changes the round. It is answered by Done or, if the round is no longer at that
// version, by Stale.
type CommandRequest struct {
	Version int     `json:"version"`
	Command Command `json:"command"`
	// Activity is what to ask.
	Activity *Activity `json:"activity,omitempty"`
	// Member is whose name to hide or show, or whose entry to remove or put back.
	Member string `json:"member,omitempty"`
}

// OfferRequest asks what a challenge on a link's surface may allow. It is answered by an Offer.
type OfferRequest struct {
	Link string `json:"link"`
}

// ResultsRequest is answered by Results.
type ResultsRequest struct{}

// EndRequest ends the class.
type EndRequest struct{}

// FollowRequest takes a student's seat. It is answered by a Seat, and then by each Status, Receipt and View.
type FollowRequest struct {
	Token string `json:"token"`
}

// AttendRequest says whether a student is following, or exploring alone.
type AttendRequest struct {
	Following bool `json:"following"`
}

// AnswerRequest hands in a student's answer. Its member is ignored: the seat says who speaks.
type AnswerRequest struct {
	RoundID string     `json:"roundId"`
	Answer  Submission `json:"answer"`
	// Signature is that of the answer's Receipt, if it has had one. With it, a closed round takes the answer back.
	Signature string `json:"signature,omitempty"`
}

// Seat says that a page has joined the class.
type Seat struct {
	// Member is a student's id.
	Member string `json:"member,omitempty"`
}

// Done says that a request was carried out.
type Done struct{}

// Stale says that a command was meant for an earlier state of the round, and changed nothing.
type Stale struct{}

// Absent says that this server does not have the page's class, or not yet its seat in it.
type Absent struct{}

// Ended says that the lecturer has ended the class.
type Ended struct{}

// Offer lists methods by their ids.
type Offer struct {
	Methods []string `json:"methods"`
}

// Results has the leaderboard as its payload, in CSV.
type Results struct{}

// Status is what every student is told of the class.
type Status struct {
	// Live says that the lecturer is connected. Answers are taken either way.
	Live    bool   `json:"live"`
	RoundID string `json:"roundId"`
	Phase   Phase  `json:"phase"`
	// Activity is absent when nothing is asked. It has no right answer.
	Activity *Activity `json:"activity,omitempty"`
	Answers  int       `json:"answers"`
	// Leaders is the top of a challenge's leaderboard.
	Leaders []Standing `json:"leaders,omitempty"`
	// Tally and Solution come once a question is revealed.
	Tally    *Tally             `json:"tally,omitempty"`
	Solution *protocol.Solution `json:"solution,omitempty"`
}

// Receipt tells one student what the server holds of theirs. It is sent whenever that changes.
type Receipt struct {
	RoundID string      `json:"roundId"`
	Answer  *Submission `json:"answer,omitempty"`
	// Signature proves to any server of this class that the answer was taken.
	Signature string `json:"signature,omitempty"`
	// Standing is an entry's place.
	Standing *Standing `json:"standing,omitempty"`
	Removed  bool      `json:"removed,omitempty"`
	// Right comes once a question is revealed.
	Right *bool `json:"right,omitempty"`
}

// View is the lecturer's screen. Link, lesson and draft come only when they change, and the
// frame's payload is the draft's.
type View struct {
	Pose
	Link   string `json:"link,omitempty"`
	Lesson string `json:"lesson,omitempty"`
	// Moving says that the lecturer is dragging, so that the full run is not worth asking for yet.
	Moving bool            `json:"moving,omitempty"`
	Draft  *protocol.Draft `json:"draft,omitempty"`
}

// Report is what the lecturer is told of the class.
type Report struct {
	// Students counts people, however many tabs each has open.
	Students  int   `json:"students"`
	Following int   `json:"following"`
	Round     Round `json:"round"`
	// Answers holds those that are new or changed since the last report.
	Answers []*Answer `json:"answers"`
	// Standings is a challenge's whole leaderboard.
	Standings []Standing `json:"standings,omitempty"`
	Tally     *Tally     `json:"tally,omitempty"`
	// Solution comes once a question is revealed.
	Solution *protocol.Solution `json:"solution,omitempty"`
}

// Presence is what a server knows of a class.
type Presence string

// The presences.
const (
	Unknown      Presence = "unknown"
	LecturerAway Presence = "away"
	Live         Presence = "live"
	Over         Presence = "ended"
)

// Lookup is the reply to GET /api/class.
type Lookup struct {
	Live     bool     `json:"live"`
	Presence Presence `json:"presence"`
}

// Invitation is the reply to POST /api/class. It says how students can join.
type Invitation struct {
	Code string `json:"code"`
	// Links are the addresses of the class, the likeliest first.
	Links []string `json:"links"`
	// Command is set when only this computer can reach the server: it starts one that phones can reach.
	Command string `json:"command,omitempty"`
}
