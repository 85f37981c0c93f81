package protocol

import (
	"errors"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
)

// InputError says why a request was not carried out.
type InputError struct {
	Message string `json:"message"`
	// Hint says the same without the link's words, for the place under the box that the value was typed in.
	Hint string `json:"hint,omitempty"`
	// Key is the link's key that is wrong.
	Key string `json:"key,omitempty"`
	// Position and Length place the mistake in a formula, in code points from 0.
	Position *int   `json:"position,omitempty"`
	Length   int    `json:"length,omitempty"`
	Offer    *Offer `json:"offer,omitempty"`
	// Retry says that the server is busy: ask again in so many seconds.
	Retry int `json:"retry,omitempty"`
	// Internal says that the error is the server's own, and should be logged.
	Internal bool `json:"-"`
}

// Offer is a link that would work.
type Offer struct {
	Label string `json:"label"`
	Link  string `json:"link"`
}

// NewInputError explains an error. Only a msg.Text is shown: any other error is internal.
func NewInputError(err error, l *lang.Language) *InputError {
	out := &InputError{}
	text, isText := errors.AsType[msg.Text](err)
	switch {
	case errors.Is(err, scheduler.ErrBusy):
		text, out.Retry = msg.T("The server is busy. Try again in a moment."), scheduler.RetrySeconds
	case !isText:
		text, out.Internal = msg.T("Something went wrong in the server, and this request was dropped. Its log has the cause."), true
	}
	out.Message = l.Translate(text)
	if inLink, ok := errors.AsType[*experiment.InputError](err); ok {
		out.Key = inLink.Key
		if inLink.Offer != nil {
			out.Offer = &Offer{l.Translate(inLink.Offer.Label), inLink.Offer.Link}
		}
	}
	if outside, ok := errors.AsType[*param.RangeError](err); ok {
		out.Hint = l.Translate(outside.Hint())
	}
	if inFormula, ok := errors.AsType[*formula.Error](err); ok {
		out.Position, out.Length, out.Hint = &inFormula.Position, inFormula.Length, l.Translate(inFormula.Problem)
	}
	return out
}
