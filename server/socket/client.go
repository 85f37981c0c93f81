package socket

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

// client is one socket. Each lane has at most one frame waiting to be written, so a slow reader
// holds up only its own work.
type client struct {
	hub      *Hub
	conn     *websocket.Conn
	language *lang.Language
	gate     *scheduler.Gate
	peer     Peer
	// writing is a lock that a cancelled request can stop waiting for.
	writing chan struct{}
	lanes   map[string]context.CancelFunc
	work    errgroup.Group
}

type envelope struct {
	ID   uint32 `json:"id"`
	Lane string `json:"lane"`
	Type string `json:"type"`
}

func (c *client) serve() {
	ctx, leave := context.WithCancel(c.hub.open)
	// Superseded requests take a moment to stop. If they pile up, the client is not read meanwhile.
	c.work.SetLimit(2 * maxLanes)
	c.work.Go(func() error { return c.keepAlive(ctx) })
	defer c.work.Wait() //nolint:errcheck // there is nobody left to tell
	defer leave()

	c.conn.SetReadLimit(maxRequest)
	heard := func(string) error { return c.conn.SetReadDeadline(time.Now().Add(silence)) }
	c.conn.SetPongHandler(heard)
	pace := rate.NewLimiter(requestsPerSecond, requestBurst)
	for heard("") == nil {
		_, request, err := c.conn.ReadMessage()
		if err != nil || pace.WaitN(ctx, 1+len(request)>>10) != nil {
			return
		}
		c.dispatch(ctx, request)
	}
}

// keepAlive pings until the client or the hub is done, and then closes the connection, which
// frees a reader or a writer that is blocked on it.
func (c *client) keepAlive(ctx context.Context) error {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeWait))
		case <-ctx.Done():
			sayGoodbye(c.conn, websocket.CloseGoingAway)
			return c.conn.Close()
		}
	}
}

func (c *client) dispatch(ctx context.Context, request []byte) {
	var head envelope
	call := &Call{client: c, request: request, Language: c.language, ctx: ctx}
	err := call.Decode(&head)
	call.ID, call.Lane = head.ID, head.Lane
	cancel, known := c.lanes[head.Lane]
	handler := c.hub.handlers[head.Type]
	switch {
	case err != nil:
	case !known && (len(c.lanes) == maxLanes || len(head.Lane) > 64):
		err = msg.T("A socket has at most {n} lanes, with short names.", "n", maxLanes)
	case handler == nil && head.Type != "cancel":
		err = msg.T("There is no request “{type}”.", "type", msg.Quote(head.Type))
	}
	if err != nil {
		call.Pass = c.gate.Enter(ctx)
		call.refuse(err)
		return
	}
	if known {
		cancel()
		delete(c.lanes, head.Lane)
	}
	if handler != nil {
		call.ctx, cancel = context.WithCancel(ctx)
		c.lanes[head.Lane] = cancel
		call.Pass = c.gate.Enter(call.ctx)
		c.work.Go(func() error {
			call.answer(handler)
			return nil
		})
	}
}

// write sends one frame, unless its request is superseded first.
func (c *client) write(ctx context.Context, body protocol.Body, id uint32, last bool) error {
	select {
	case c.writing <- struct{}{}:
		defer func() { <-c.writing }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	_ = c.conn.SetWriteDeadline(time.Now().Add(writeWait))
	message, err := c.conn.NextWriter(websocket.BinaryMessage)
	if err == nil {
		err = errors.Join(body.Write(message, id, last), message.Close())
	}
	if err != nil {
		_ = c.conn.Close()
		return fmt.Errorf("%w: %w", context.Canceled, err)
	}
	return nil
}

func (call *Call) answer(handler Handler) {
	defer call.Pass.Close()
	defer func() {
		if r := recover(); r != nil {
			call.refuse(fmt.Errorf("panic: %v\n%s", r, debug.Stack()))
		}
	}()
	if err := handler(call.ctx, call); err != nil && !errors.Is(err, context.Canceled) {
		call.refuse(err)
	}
}

func (call *Call) refuse(err error) {
	refusal := protocol.NewRefusal(err, call.Language)
	if refusal.Fault {
		slog.Error("socket request failed", "error", err)
	}
	_ = call.Finish(refusal, nil)
}
