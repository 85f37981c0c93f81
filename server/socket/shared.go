package socket

import (
	"context"
	"encoding/json"
	"errors"

	"zigzag/server/protocol"
	"zigzag/server/scheduler/memo"
)

const sharedBytes, largestShared = 24 << 20, 2 << 20

var errTooLarge = errors.New("the reply is too large to keep")

// Shared lets a class, whose members all ask for the same thing at once, share one computation.
type Shared struct{ replies *memo.Cache[[]protocol.Body] }

// NewShared returns an empty cache of replies.
func NewShared() Shared { return Shared{memo.New(sharedBytes, sizeOf)} }

func sizeOf(reply []protocol.Body) int {
	size := 0
	for _, body := range reply {
		size += body.Size()
	}
	return size
}

// Wrap shares the replies of a handler that depends on its request and its language alone.
func (s Shared) Wrap(handler Handler) Handler {
	return func(ctx context.Context, call *Call) error {
		if call.Peer().Class == "" {
			return handler(ctx, call)
		}
		var fields map[string]json.RawMessage
		if err := call.Decode(&fields); err != nil {
			return err
		}
		delete(fields, "id")
		key, err := json.Marshal(fields)
		if err != nil {
			return err
		}
		reply, err := s.replies.Get(ctx, call.Language.ID+string(key), func() ([]protocol.Body, error) { return record(ctx, *call, handler) })
		if err == nil && reply == nil {
			return handler(ctx, call)
		}
		for i := 0; err == nil && i < len(reply); i++ {
			err = call.ReplyBody(reply[i], i == len(reply)-1)
		}
		return err
	}
}

// record returns a handler's whole reply, or nil for one so large that it must be streamed.
func record(ctx context.Context, call Call, handler Handler) (reply []protocol.Body, err error) {
	call.record = func(body protocol.Body) error {
		if reply = append(reply, body); sizeOf(reply) > largestShared {
			return errTooLarge
		}
		return nil
	}
	if err = handler(ctx, &call); errors.Is(err, errTooLarge) {
		return nil, nil
	}
	return reply, err
}
