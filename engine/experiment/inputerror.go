package experiment

import (
	"errors"

	"zigzag/surfaces/base/msg"
)

// InputError is why a link cannot be opened.
type InputError struct {
	// Key is the link's key that is at fault, if one is.
	Key string
	// Offer is a nearby link that would work, if there is one.
	Offer *Offer
	cause error
}

// Offer is a link that is suggested in place of a refused one.
type Offer struct {
	Label msg.Text
	Link  string
}

func (e *InputError) Error() string { return msg.Of(e.cause).Error() }

func (e *InputError) Unwrap() error { return e.cause }

// Refuse marks err as the fault of a link's key, so that it is answered as bad input.
func Refuse(key string, err error) error {
	if _, refused := errors.AsType[*InputError](err); refused || err == nil {
		return err
	}
	return &InputError{Key: key, cause: err}
}
