// Package socket carries the page's requests and replies over websockets.
package socket

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/semaphore"

	"zigzag/server/handlers"
	"zigzag/server/scheduler"
)

const (
	// maxRequest has room for the longest link, and for the refusal of one somewhat longer.
	maxRequest = 64 << 10
	// A client that sends faster than this is read more slowly. Each kilobyte counts as one more request.
	requestsPerSecond, requestBurst = 400, 200

	writeWait = 10 * time.Second
	closeWait = time.Second
	pingEvery = 20 * time.Second
	silence   = 3 * pingEvery
)

// Hub holds every open socket.
type Hub struct {
	service  *handlers.Service
	upgrader websocket.Upgrader
	seats    *semaphore.Weighted
	clients  atomic.Int32
	open     context.Context
	close    context.CancelFunc
}

// NewHub returns a hub. Pages may connect from the host that they ask, and from publicHost,
// which is what the browser sees when a proxy rewrites Host.
func NewHub(service *handlers.Service, publicHost string) *Hub {
	h := &Hub{service: service, seats: semaphore.NewWeighted(scheduler.MaxConnections)}
	h.open, h.close = context.WithCancel(context.Background())
	h.upgrader = websocket.Upgrader{
		HandshakeTimeout: writeWait, ReadBufferSize: 1024, WriteBufferSize: 8 << 10, WriteBufferPool: &sync.Pool{},
		CheckOrigin: func(r *http.Request) bool {
			origin, err := url.Parse(r.Header.Get("Origin"))
			return r.Header.Get("Origin") == "" || err == nil && origin.Host != "" &&
				(strings.EqualFold(origin.Host, r.Host) || strings.EqualFold(origin.Host, publicHost))
		},
	}
	return h
}

// Serve takes over the request until its client leaves. It returns scheduler.ErrBusy, having written
// nothing, when the hub is full or closed.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, peer handlers.Peer) error {
	if h.open.Err() != nil {
		return scheduler.ErrBusy
	}
	if !h.seats.TryAcquire(1) {
		return h.turnAway(w, r)
	}
	conn, err := h.upgrader.Upgrade(w, r, nil)
	if err != nil {
		h.seats.Release(1)
		return nil //nolint:nilerr // Upgrade has answered already
	}
	// Returning lets go of the request's buffers, which a thousand followers would add up.
	go func() {
		defer h.seats.Release(1)
		h.clients.Add(1)
		defer h.clients.Add(-1)
		client{conn}.serve(h.open, h.service, peer)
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
	if err := h.seats.Acquire(ctx, scheduler.MaxConnections); err != nil {
		return errors.Join(errors.New("sockets still open"), err)
	}
	h.seats.Release(scheduler.MaxConnections)
	return nil
}
