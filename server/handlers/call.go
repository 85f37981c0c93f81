package handlers

import (
	"context"

	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

// smallFrame is the size up to which a frame is never refused. It is less than its request holds anyway.
const smallFrame = 8 << 10

// Call is one request, and the way to answer it. It belongs to its handler's goroutine.
type Call struct {
	// Conn is the same for every call of one page.
	Conn *Conn
	Job  *scheduler.Job
	// ID rises with each request of a connection, whose handlers may run in any order.
	ID   uint32
	Lane string

	ctx context.Context
	// record takes the frames in place of the page, while a shared reply is being made.
	record func(protocol.Body) error
}

// Parse reads a link. Afterwards, the job holds no core.
func (call *Call) Parse(link string) (*experiment.Experiment, error) {
	return call.Conn.service.Parse(call.Job, link)
}

// Send sends a frame that more will follow.
func (call *Call) Send(header protocol.Message, payload []byte) error {
	return call.Reply(header, payload, false)
}

// Finish sends the reply's last frame.
func (call *Call) Finish(header protocol.Message, payload []byte) error {
	return call.Reply(header, payload, true)
}

// Reply sends one frame.
func (call *Call) Reply(header protocol.Message, payload []byte, last bool) error {
	body, err := protocol.NewBody(header, payload)
	if err != nil {
		return err
	}
	return call.ReplyBody(body, last)
}

// ReplyBody sends a frame that is already encoded. It releases the job's core, and waits while the
// page is not reading.
func (call *Call) ReplyBody(body protocol.Body, last bool) error {
	if call.record != nil {
		return call.record(body)
	}
	if body.Size() > smallFrame {
		free, err := call.Conn.client.HoldReply(&body.Header[0], body.Size())
		if err != nil {
			return err
		}
		defer free()
	}
	return call.send(body, last)
}

func (call *Call) send(body protocol.Body, last bool) error {
	call.Job.Release()
	return call.Conn.send(call.ctx, protocol.Frame{ID: call.ID, Last: last, Body: body})
}
