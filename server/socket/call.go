package socket

import (
	"context"
	"encoding/json"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

// Call is one request, and the way to answer it. It belongs to its handler's goroutine.
type Call struct {
	Language *lang.Language
	// Pass paces long work; see package gate.
	Pass *scheduler.Pass

	// ID rises with each request of a socket, whose handlers may run in any order.
	ID   uint32
	Lane string

	ctx     context.Context
	client  *client
	request []byte
	// record takes the frames in place of the client, while a shared reply is being made.
	record func(protocol.Body) error
}

// Peer is the far end of a socket.
type Peer struct {
	// Class is the code that the socket's address named, by which a proxy picked this server.
	Class string
}

// Peer returns the same pointer for every call of one socket.
func (call *Call) Peer() *Peer { return &call.client.peer }

// Decode reads the request's JSON into v.
func (call *Call) Decode(v any) error {
	if err := json.Unmarshal(call.request, v); err != nil {
		return msg.T("The request is not the JSON that was expected: {problem}", "problem", err.Error())
	}
	return nil
}

// Send writes a frame that more will follow.
func (call *Call) Send(header any, payload []byte) error { return call.Reply(header, payload, false) }

// Finish writes the reply's last frame.
func (call *Call) Finish(header any, payload []byte) error { return call.Reply(header, payload, true) }

// Reply writes one frame.
func (call *Call) Reply(header any, payload []byte, last bool) error {
	body, err := protocol.NewBody(header, payload)
	if err != nil {
		return err
	}
	return call.ReplyBody(body, last)
}

// ReplyBody writes a frame that is encoded already. It waits while the client is not reading.
func (call *Call) ReplyBody(body protocol.Body, last bool) error {
	if call.record != nil {
		return call.record(body)
	}
	call.Pass.Rest()
	// Frames that pile up behind a slow reader hold memory, so they count as long work, which is bounded.
	if len(call.client.writing) > 0 && body.Size() > largeFrame {
		if err := call.Pass.Admit(); err != nil {
			return err
		}
	}
	return call.client.write(call.ctx, body, call.ID, last)
}
