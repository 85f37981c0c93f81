package protocol

// QuestionKind says what a question asks for.
type QuestionKind string

// The kinds of question. A goal is answered by changing the experiment.
const (
	ChoiceQuestion QuestionKind = "choice"
	NumberQuestion QuestionKind = "number"
	PointQuestion  QuestionKind = "point"
	GoalQuestion   QuestionKind = "goal"
)

// Question is what is needed to judge a response. It has no words, so it serves every language.
type Question struct {
	Kind QuestionKind `json:"kind"`
	// Link is the experiment that the question is about.
	Link string `json:"link"`
	// Choices counts the choices, and Right lists the right ones, from 0.
	Choices int   `json:"choices,omitempty"`
	Right   []int `json:"right,omitempty"`
	// Answer states the right number or point, or the goal, as a lesson's file does. A poll has none.
	Answer string `json:"answer,omitempty"`
}

// Response is a student's answer. The kind of question decides which field is set.
type Response struct {
	Choice *int     `json:"choice,omitempty"`
	Number *float64 `json:"number,omitempty"`
	Point  *Vec     `json:"point,omitempty"`
	// Link is the experiment that is offered for a goal.
	Link string `json:"link,omitempty"`
}

// Solution is the right answer to a question. It is empty for a poll and for a goal.
type Solution struct {
	Choices []int    `json:"choices,omitempty"`
	Number  *float64 `json:"number,omitempty"`
	Point   *Vec     `json:"point,omitempty"`
	// Within is how far a right number may be off or, in x and in y, a right point. On a curve only x counts.
	Within []float64 `json:"within,omitempty"`
}

// JudgeRequest is answered by a Judgement. Without a response, it only asks for the solution.
type JudgeRequest struct {
	Question Question  `json:"question"`
	Response *Response `json:"response,omitempty"`
}

// Judgement says how a response came out.
type Judgement struct {
	// Right is absent if there is no response, or no right answer.
	Right    *bool    `json:"right,omitempty"`
	Solution Solution `json:"solution"`
	// Checks are the parts of a goal.
	Checks []GoalCheck `json:"checks,omitempty"`
}

// GoalCheck says how a run did in one part of a goal.
type GoalCheck struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

func (JudgeRequest) MessageType() string { return "judge" }
func (Judgement) MessageType() string    { return "judgement" }
