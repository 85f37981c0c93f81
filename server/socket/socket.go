// Package socket carries the page's requests and replies over websockets.
package socket

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/server/handlers"
	"zigzag/server/scheduler"
)

const (
	// A client that sends faster than this is read more slowly.
	requestsPerSecond, requestBurst = 400, 200
	// So many bytes count as one more request. A drag sends its link up to three times a frame, and
	// must not be slowed even with the longest link.
	bytesPerRequest = 16 << 10

	writeWait = 10 * time.Second
	closeWait = time.Second
	pingEvery = 20 * time.Second
	silence   = 3 * pingEvery
)

// Hub holds every open socket.
type Hub struct {
	service  *handlers.Service
	upgrader websocket.Upgrader
	// serving is held for reading while a socket is served.
	serving sync.RWMutex
	clients atomic.Int32
	open    context.Context
	close   context.CancelFunc
}

// NewHub returns a hub that takes the requests whose origin is allowed.
func NewHub(service *handlers.Service, allowOrigin func(*http.Request) bool) *Hub {
	h := &Hub{service: service}
	h.open, h.close = context.WithCancel(context.Background())
	h.upgrader = websocket.Upgrader{
		HandshakeTimeout: writeWait, ReadBufferSize: 1024, WriteBufferSize: 8 << 10, WriteBufferPool: &sync.Pool{},
		CheckOrigin: allowOrigin,
	}
	return h
}

// Serve takes over the request until its client leaves. It returns scheduler.ErrBusy, having written
// nothing, when the hub is full or closed.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, peer handlers.Peer) error {
	if !h.serving.TryRLock() {
		return scheduler.ErrBusy
	}
	c := &client{}
	conn := h.service.Open(h.open, peer, c)
	end := func() {
		conn.Close()
		h.serving.RUnlock()
	}
	if h.open.Err() != nil {
		end()
		return scheduler.ErrBusy
	}
	if conn.Connect() != nil {
		end()
		return h.turnAway(w, r)
	}
	var err error
	if c.Conn, err = h.upgrader.Upgrade(w, r, nil); err != nil {
		end()
		return nil //nolint:nilerr // Upgrade has answered already
	}
	h.clients.Add(1)
	// Returning lets go of the request's buffers, which a thousand followers would add up.
	go func() {
		defer h.clients.Add(-1)
		defer end()
		c.serve(conn)
	}()
	return nil
}

// turnAway says that the hub is full. A page, which names its origin, cannot read the status of a
// refused handshake, so it is let in and given the reason as the socket closes.
func (h *Hub) turnAway(w http.ResponseWriter, r *http.Request) error {
	if r.Header.Get("Origin") == "" {
		return scheduler.ErrBusy
	}
	if conn, err := h.upgrader.Upgrade(w, r, nil); err == nil { // Upgrade answers its own errors
		client{conn}.sendClose(websocket.CloseTryAgainLater)
		// Closing before the page does would reset the connection, and lose the reason.
		_ = conn.SetReadDeadline(time.Now().Add(closeWait))
		for err == nil {
			_, _, err = conn.NextReader()
		}
		_ = conn.Close()
	}
	return nil
}

// Clients is how many sockets are open, or still have work to end.
func (h *Hub) Clients() int { return int(h.clients.Load()) }

// Close tells every client that the server is going away, and waits for their work to end.
func (h *Hub) Close(ctx context.Context) error {
	h.close()
	ended := make(chan struct{})
	go func() {
		h.serving.Lock()
		defer h.serving.Unlock()
		close(ended)
	}()
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return errors.Join(errors.New("sockets still open"), ctx.Err())
	}
}
