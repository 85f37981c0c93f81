package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

const maxLanes, maxLaneName = 32, 64

// Transport carries frames to one page.
type Transport interface {
	// Send writes a frame, and may wait while the page is not reading. It is never called twice at
	// once. An error means that the page is gone.
	Send(protocol.Frame) error
}

// Peer says who is at the far end of a connection.
type Peer struct {
	Language *lang.Language
	// Class is the code that the connection's address named, by which a proxy picked this server.
	Class string
}

// Conn is one page's connection. Its requests run side by side, one in each lane. A lane has at
// most one frame waiting to be sent, so a slow reader holds up only its own work.
type Conn struct {
	Peer

	service   *Service
	transport Transport
	client    *scheduler.Client
	ctx       context.Context
	cancel    context.CancelCauseFunc
	// sending is a lock that a cancelled request can stop waiting for.
	sending chan struct{}
	lanes   map[string]context.CancelFunc
	calls   errgroup.Group
}

// Open returns a connection, which must be closed. Its requests are cancelled when ctx ends.
func (s *Service) Open(ctx context.Context, peer Peer, transport Transport) *Conn {
	c := &Conn{
		Peer: peer, service: s, transport: transport,
		sending: make(chan struct{}, 1), lanes: map[string]context.CancelFunc{},
	}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.client = s.Scheduler.NewClient(c.cancel)
	c.calls.SetLimit(2 * maxLanes) // cancelled requests take a moment to stop
	return c
}

// Connect takes a place among the server's connections, or returns scheduler.ErrBusy. A transport
// that has only one connection need not call it.
func (c *Conn) Connect() error { return c.client.Connect(c.Class != "") }

// Context ends when the connection should be closed. Its cause may be one of the scheduler's errors.
func (c *Conn) Context() context.Context { return c.ctx }

// KeepSeat keeps the connection of a live class's member open on a full server, until leave is
// called, and lets them come back afterwards. The key names the person.
func (c *Conn) KeepSeat(key string) (leave func()) { return c.client.KeepSeat(key) }

// Close cancels the connection's requests, and waits for them to end.
func (c *Conn) Close() {
	c.cancel(nil)
	c.client.Close()
	_ = c.calls.Wait() // calls report their own errors
}

// Receive starts on a request, and cancels the one before it in its lane. It must be called from
// one goroutine, and waits if too many requests are under way.
func (c *Conn) Receive(request []byte) { c.receive(request, func() {}) }

// receive calls done once the request has been dealt with.
func (c *Conn) receive(request []byte, done func()) {
	var envelope protocol.Envelope
	err := decode(request, &envelope)
	if err = cmp.Or(err, checkSize(envelope.Type, len(request)), c.check(envelope)); err != nil {
		done()
		c.refuse(envelope.ID, err)
		return
	}
	call := &Call{Conn: c, ID: envelope.ID, Lane: envelope.Lane}
	if cancel, inUse := c.lanes[call.Lane]; inUse {
		cancel()
		delete(c.lanes, call.Lane)
	}
	route, hasReply := c.service.routes[envelope.Type]
	if !hasReply {
		done()
		return
	}
	end, err := c.client.BeginRequest(c.ctx, envelope.Type != protocol.PingRequest{}.MessageType())
	if err != nil {
		done()
		return
	}
	call.ctx, c.lanes[call.Lane] = context.WithCancel(c.ctx)
	c.calls.Go(func() error {
		defer done()
		defer end()
		growStack(0)
		call.answer(route, request)
		return nil
	})
}

// refuse answers a request that is not started.
func (c *Conn) refuse(id uint32, err error) {
	call := &Call{Conn: c, ID: id, Job: c.client.Start(c.ctx), ctx: c.ctx}
	call.fail(err)
}

// growStack gives a new goroutine the stack that a request needs. Go would otherwise copy it several
// times, once it is deep, and that took a tenth of a slider's request.
//
//go:noinline
func growStack(i int) byte {
	var room [20 << 10]byte
	return room[i]
}

func (c *Conn) check(envelope protocol.Envelope) error {
	if _, inUse := c.lanes[envelope.Lane]; !inUse && (len(c.lanes) == maxLanes || len(envelope.Lane) > maxLaneName) {
		return msg.T("A socket has at most {n} lanes, with short names.", "n", maxLanes)
	}
	if _, known := c.service.routes[envelope.Type]; !known && envelope.Type != (protocol.CancelRequest{}).MessageType() {
		return msg.T("There is no request “{type}”.", "type", msg.Quote(envelope.Type))
	}
	return nil
}

func decode(request []byte, v any) error {
	if err := json.Unmarshal(request, v); err != nil {
		return msg.T("The request is not the JSON that was expected: {problem}", "problem", err.Error())
	}
	return nil
}

func (call *Call) answer(route Route, request []byte) {
	call.Job = call.Conn.client.Start(call.ctx)
	defer call.Job.Close()
	defer func() {
		if cause := recover(); cause != nil {
			call.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	if err := route.answer(call.ctx, call, request); err != nil && !errors.Is(err, context.Canceled) {
		call.fail(err)
	}
}

func (call *Call) fail(err error) {
	reply := protocol.NewInputError(err, call.Conn.Language)
	if reply.Internal {
		call.Conn.service.logFault(err)
	}
	_ = call.Finish(reply, nil)
}

// send passes a frame to the transport, unless its request is cancelled first.
func (c *Conn) send(ctx context.Context, frame protocol.Frame) error {
	select {
	case c.sending <- struct{}{}:
		defer func() { <-c.sending }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if c.client.Write(func() error { return c.transport.Send(frame) }) != nil {
		c.cancel(nil)
		return context.Canceled
	}
	return nil
}
