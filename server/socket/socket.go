// Package socket serves the page's websocket: requests in lanes, where the latest wins, and
// binary frames in reply.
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

	"zigzag/server/lang"
	"zigzag/server/scheduler"
)

const (
	// MaxClients is the most sockets that one server holds.
	MaxClients = 2500
	// maxRequest has room for the longest link, and for the refusal of one somewhat longer.
	maxRequest = 64 << 10
	maxLanes   = 24
	// maxLongJobs is how many of the server's long jobs one socket may have: more than a page needs.
	maxLongJobs = 12
	largeFrame  = 32 << 10
	// A client that sends faster than this is read more slowly. Each kilobyte counts as one more request.
	requestsPerSecond, requestBurst = 400, 200

	writeWait    = 10 * time.Second
	farewellWait = time.Second
	pingEvery    = 20 * time.Second
	silence      = 3 * pingEvery
)

// Handler answers one type of request. Its context ends when a later request takes the lane,
// or the client leaves. An error is sent to the client as a refusal.
type Handler func(ctx context.Context, call *Call) error

// Hub holds every open socket.
type Hub struct {
	handlers map[string]Handler
	gate     *scheduler.Gate
	upgrader websocket.Upgrader
	seats    *semaphore.Weighted
	clients  atomic.Int32
	open     context.Context
	close    context.CancelFunc
}

// NewHub returns a hub. Pages may connect from the host that they ask, and from publicHost,
// which is what the browser sees when a proxy rewrites Host.
func NewHub(handlers map[string]Handler, g *scheduler.Gate, publicHost string) *Hub {
	h := &Hub{handlers: handlers, gate: g, seats: semaphore.NewWeighted(MaxClients)}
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
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request) error {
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
	c := &client{
		hub: h, conn: conn, language: lang.Of(r), gate: h.gate.Branch(maxLongJobs),
		writing: make(chan struct{}, 1), lanes: map[string]context.CancelFunc{},
	}
	c.peer.Class = r.URL.Query().Get("class")
	// Returning lets go of the request's buffers, which a thousand followers would add up.
	go func() {
		defer h.seats.Release(1)
		h.clients.Add(1)
		defer h.clients.Add(-1)
		c.serve()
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
		sayGoodbye(conn, websocket.CloseTryAgainLater)
		// Closing before the page does would reset the connection, and lose the reason.
		_ = conn.SetReadDeadline(time.Now().Add(farewellWait))
		for err == nil {
			_, _, err = conn.NextReader()
		}
		_ = conn.Close()
	}
	return nil
}

func sayGoodbye(conn *websocket.Conn, code int) {
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(farewellWait))
}

// Clients is how many sockets are open, or still have work to end.
func (h *Hub) Clients() int { return int(h.clients.Load()) }

// Close tells every client that the server is going away, and waits for their work to end.
func (h *Hub) Close(ctx context.Context) error {
	h.close()
	if err := h.seats.Acquire(ctx, MaxClients); err != nil {
		return errors.Join(errors.New("sockets still open"), err)
	}
	h.seats.Release(MaxClients)
	return nil
}
