// Package sockettest is a client of the page's websocket, for tests and benchmarks.
package sockettest

import (
	"encoding/json"
	"maps"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/server/protocol"
)

// patience bounds every wait, so that a broken server fails a test and does not hang it.
const patience = time.Minute

// Request is a request's JSON, less its id.
type Request = map[string]any

// Frame is one message from the server.
type Frame struct {
	protocol.Frame
	// Size is that of the whole message.
	Size int
}

// Type returns the header's type.
func (f Frame) Type() string { return Header[struct{ Type string }](f).Type }

// Header decodes a frame's header. It panics on one that does not fit.
func Header[T any](f Frame) T {
	var header T
	if err := json.Unmarshal(f.Header, &header); err != nil {
		panic(err)
	}
	return header
}

// Client is one socket.
type Client struct {
	*websocket.Conn
	id uint32
}

// Dial opens the socket of the server at an http:// address.
func Dial(address string, query ...string) (*Client, error) {
	address = "ws" + strings.TrimPrefix(strings.TrimSuffix(address, "/"), "http") + "/ws?" + strings.Join(query, "&")
	conn, response, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		return nil, err
	}
	return &Client{Conn: conn}, response.Body.Close()
}

// Send sends a request, in the lane of its type unless it names one, and returns its id.
func (c *Client) Send(request Request) (uint32, error) {
	c.id++
	whole := Request{"id": c.id, "lane": request["type"]}
	maps.Copy(whole, request)
	return c.id, c.WriteJSON(whole)
}

// Next reads one frame.
func (c *Client) Next() (Frame, error) {
	_ = c.SetReadDeadline(time.Now().Add(patience))
	_, message, err := c.ReadMessage()
	if err != nil {
		return Frame{}, err
	}
	return Frame{protocol.ReadFrame(message), len(message)}, nil
}

// Ask sends a request and returns its whole reply, dropping the frames of other requests.
func (c *Client) Ask(request Request) ([]Frame, error) {
	id, err := c.Send(request)
	var reply []Frame
	for err == nil {
		var frame Frame
		if frame, err = c.Next(); err == nil && frame.ID == id {
			if reply = append(reply, frame); frame.Last {
				break
			}
		}
	}
	return reply, err
}
