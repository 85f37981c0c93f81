package class

import "zigzag/server/protocol"

// Requests and Replies list the messages of live classes. The page's types are generated from
// them, with "Class" before each name. After a change to any message, run "make types".
var (
	Requests = []protocol.Message{
		HostRequest{}, SteerRequest{}, SetRequest{}, RestoreRequest{}, ResultsRequest{}, EndRequest{},
		FollowRequest{}, AttendRequest{}, AnswerRequest{},
	}
	Replies = []protocol.Message{
		Seat{}, Done{}, Absent{}, Ended{}, Results{}, Receipt{}, Status{}, View{}, Report{}, protocol.InputError{},
	}
)

func (HostRequest) MessageType() string    { return "class-host" }
func (SteerRequest) MessageType() string   { return "class-steer" }
func (SetRequest) MessageType() string     { return "class-set" }
func (RestoreRequest) MessageType() string { return "class-restore" }
func (ResultsRequest) MessageType() string { return "class-results" }
func (EndRequest) MessageType() string     { return "class-end" }
func (FollowRequest) MessageType() string  { return "class-follow" }
func (AttendRequest) MessageType() string  { return "class-attend" }
func (AnswerRequest) MessageType() string  { return "class-answer" }

func (Seat) MessageType() string    { return "class-seat" }
func (Done) MessageType() string    { return "class-done" }
func (Absent) MessageType() string  { return "class-absent" }
func (Ended) MessageType() string   { return "class-ended" }
func (Results) MessageType() string { return "class-results" }
func (Receipt) MessageType() string { return "class-receipt" }
func (Status) MessageType() string  { return "class-status" }
func (View) MessageType() string    { return "class-view" }
func (Report) MessageType() string  { return "class-report" }

// HostRequest takes the lecturer's seat. It is answered by a Seat, and then by Reports.
type HostRequest struct {
	Secret string `json:"secret"`
}

// SteerRequest gives the lecturer's screen.
type SteerRequest struct {
	Link   string `json:"link"`
	Lesson string `json:"lesson"`
	// Moving says that the lecturer is dragging a slider.
	Moving bool `json:"moving"`
	Pose
	protocol.Screen
}

// SetRequest gives the whole state of the round, so that the latest wins and nothing is lost.
type SetRequest struct {
	Activity Activity `json:"activity"`
	Hidden   []string `json:"hidden"`
	Removed  []string `json:"removed"`
}

// RestoreRequest gives back answers that the lecturer's page kept.
type RestoreRequest struct {
	Round   int          `json:"round"`
	Answers []Submission `json:"answers"`
}

// ResultsRequest is answered by Results.
type ResultsRequest struct{}

// EndRequest ends the class.
type EndRequest struct{}

// FollowRequest takes a student's seat. It is answered by a Seat, and then by each Status and View.
type FollowRequest struct {
	Token string `json:"token"`
}

// AttendRequest says whether a student is following, or exploring alone.
type AttendRequest struct {
	Following bool `json:"following"`
}

// AnswerRequest is a student's guess or entry. It is answered by a Receipt.
type AnswerRequest struct {
	Round    int           `json:"round"`
	Nickname string        `json:"nickname,omitempty"`
	Guess    *protocol.Vec `json:"guess,omitempty"`
	Link     string        `json:"link,omitempty"`
}

// Seat says that a page has joined the class.
type Seat struct {
	// Member is a student's id.
	Member string `json:"member,omitempty"`
}

// Done says that a request was carried out.
type Done struct{}

// Absent says that this server does not have the page's class, or not yet its seat in it.
type Absent struct{}

// Ended says that the lecturer has ended the class.
type Ended struct{}

// Results has the leaderboard as its payload, in CSV.
type Results struct{}

// Receipt says that an answer was taken.
type Receipt struct {
	// Standing is absent for a guess.
	Standing *Standing `json:"standing,omitempty"`
}

// Status is what every student is told of the class.
type Status struct {
	// Live says that the lecturer is connected, and has said what the activity is.
	Live     bool     `json:"live"`
	Activity Activity `json:"activity"`
	Answers  int      `json:"answers"`
	// Leaders is the top of a challenge's leaderboard.
	Leaders []Standing `json:"leaders,omitempty"`
	// Guesses are a prediction's, as x, y, x, y, …, once they are revealed.
	Guesses []float32 `json:"guesses,omitempty"`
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
	Students  int `json:"students"`
	Following int `json:"following"`
	Round     int `json:"round"`
	// Answers holds those that are new or changed since the last report.
	Answers []*Answer `json:"answers"`
	// Ranks gives each entry's place, by member.
	Ranks map[string]int `json:"ranks"`
}

// Invitation is the reply to POST /api/class. It says how students can join.
type Invitation struct {
	Code string `json:"code"`
	// Links are the addresses of the class, the likeliest first.
	Links []string `json:"links"`
	// Command is set when only this computer can reach the server: it starts one that phones can reach.
	Command string `json:"command,omitempty"`
}
