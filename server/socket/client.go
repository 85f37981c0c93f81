package socket

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

// client is one websocket, as a handlers.Transport.
type client struct{ *websocket.Conn }

// serve passes the client's requests on, until it leaves or is dropped.
func (c client) serve(conn *handlers.Conn) {
	ctx, leave := context.WithCancel(conn.Context())
	var background sync.WaitGroup
	defer background.Wait()
	defer leave()
	background.Go(func() { c.keepAlive(ctx) })

	c.SetReadLimit(protocol.MaxTableRequest)
	heard := func(string) error { return c.SetReadDeadline(time.Now().Add(silence)) }
	c.SetPongHandler(heard)
	limiter := rate.NewLimiter(requestsPerSecond, requestBurst)
	for heard("") == nil {
		_, request, err := c.NextReader()
		if err != nil {
			return
		}
		// Pongs do not put off the deadline of a request that arrives slowly, and keeps memory from others.
		c.SetPongHandler(nil)
		size, err := conn.ReceiveFrom(request)
		c.SetPongHandler(heard)
		if err != nil || limiter.WaitN(ctx, min(1+size/bytesPerRequest, requestBurst)) != nil {
			return
		}
	}
}

// keepAlive pings until ctx ends, and then closes the websocket, which frees a reader or a writer
// that is blocked on it.
func (c client) keepAlive(ctx context.Context) {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = c.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeWait))
		case <-ctx.Done():
			switch cause := context.Cause(ctx); {
			case errors.Is(cause, scheduler.ErrStalled): // it would not read the reason
			case errors.Is(cause, scheduler.ErrDisplaced):
				c.sendClose(websocket.CloseTryAgainLater)
			default:
				c.sendClose(websocket.CloseGoingAway)
			}
			_ = c.Close()
			return
		}
	}
}

// Send writes one frame, and drops a client that leaves it unread.
func (c client) Send(frame protocol.Frame) error {
	_ = c.SetWriteDeadline(time.Now().Add(writeWait))
	message, err := c.NextWriter(websocket.BinaryMessage)
	if err == nil {
		err = errors.Join(frame.Write(message), message.Close())
	}
	if err != nil {
		_ = c.Close()
	}
	return err
}

func (c client) sendClose(code int) {
	_ = c.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(closeWait))
}
