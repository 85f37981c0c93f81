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
)

// client is one websocket, as a handlers.Transport.
type client struct{ *websocket.Conn }

// serve passes the client's requests to the service, until it leaves or ctx ends.
func (c client) serve(ctx context.Context, service *handlers.Service, peer handlers.Peer) {
	ctx, leave := context.WithCancel(ctx)
	conn := service.Open(ctx, peer, c)
	defer conn.Close()
	var pinging sync.WaitGroup
	pinging.Go(func() { c.keepAlive(ctx) })
	defer pinging.Wait()
	defer leave()

	c.SetReadLimit(maxRequest)
	heard := func(string) error { return c.SetReadDeadline(time.Now().Add(silence)) }
	c.SetPongHandler(heard)
	limiter := rate.NewLimiter(requestsPerSecond, requestBurst)
	for heard("") == nil {
		_, request, err := c.ReadMessage()
		if err != nil || limiter.WaitN(ctx, 1+len(request)>>10) != nil {
			return
		}
		conn.Receive(request)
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
			c.sendClose(websocket.CloseGoingAway)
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
