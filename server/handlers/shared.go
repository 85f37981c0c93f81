package handlers

import (
	"context"
	"errors"

	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

const sharedBytes, largestShared = 24 * scheduler.MiB, 2 * scheduler.MiB

var errTooLarge = errors.New("the reply is too large to keep")

func replySize(reply []protocol.Body) int {
	size := 0
	for _, body := range reply {
		size += body.Size()
	}
	return size
}

// shared lets a class, whose members all ask for the same thing at once, share one computation.
// The handler's reply must depend on its request and its language alone.
func shared[Request protocol.Message](handler Handler[Request]) Handler[Request] {
	return func(ctx context.Context, call *Call, request *Request) error {
		if call.Conn.Class == "" {
			return handler(ctx, call, request)
		}
		key, err := protocol.NewBody(*request, nil)
		if err != nil {
			return err
		}
		reply, err := call.Conn.service.sharedReplies.Get(ctx, call.Conn.Language.ID+string(key.Header), func() ([]protocol.Body, error) {
			return record(*call, func(recorder *Call) error { return handler(ctx, recorder, request) })
		})
		if err != nil {
			return err
		}
		if reply == nil {
			return handler(ctx, call, request)
		}
		free, err := call.Conn.client.HoldReply(&reply[0], replySize(reply))
		if err != nil {
			return err
		}
		defer free()
		for i := 0; err == nil && i < len(reply); i++ {
			err = call.send(reply[i], i == len(reply)-1)
		}
		return err
	}
}

// record returns a whole reply, or nil for one so large that it must be streamed.
func record(call Call, answer func(*Call) error) (reply []protocol.Body, err error) {
	var held []func()
	defer func() {
		for _, free := range held {
			free()
		}
	}()
	call.record = func(body protocol.Body) error {
		if reply = append(reply, body); replySize(reply) > largestShared {
			return errTooLarge
		}
		free, err := call.Conn.client.HoldReply(&body, body.Size())
		if err == nil {
			held = append(held, free)
		}
		return err
	}
	if err = answer(&call); errors.Is(err, errTooLarge) {
		return nil, nil
	}
	return reply, err
}
