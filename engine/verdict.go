package engine

import "zigzag/surfaces/msg"

// Status is a run's verdict in one word.
type Status string

// The verdicts.
const (
	Converged Status = "converged"
	Saddle    Status = "saddle"
	Stalled   Status = "stalled"
	Stopped   Status = "stopped"
	Diverged  Status = "diverged"
	Undefined Status = "undefined"
	Budget    Status = "budget"
)

// Outcome is how a run ended.
type Outcome struct {
	Status Status
	Cause  Cause
	Reason msg.Text
	Best   Point
	Last   Step
	// Steps is the number of the last step.
	Steps int
}

func (s *Search) judge() Outcome {
	return Outcome{Status: Budget, Cause: s.cause, Reason: s.why, Best: s.best, Last: s.last, Steps: s.K - 1}
}
