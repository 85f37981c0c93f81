package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/table"
)

// tableRequestBytes is for a large request's JSON, its decoded text and the numbers that are kept of it.
const tableRequestBytes = 4 * protocol.MaxTableRequest

// largeRequestWait is the longest that a large request waits for memory. Its connection is not read
// meanwhile, and a page whose pings go unanswered takes it for lost.
const largeRequestWait = time.Second

// withTable does work that reads a table, once there is memory and a core for it.
func withTable(job *scheduler.Job, text string, work func() error) error {
	free, err := job.Reserve(scheduler.Tables, table.BytesPerByte*int64(len(text)))
	if err != nil {
		return err
	}
	defer free()
	if err := job.Acquire(); err != nil {
		return err
	}
	return work()
}

// ReceiveFrom is Receive for a request that is still to be read. It reads past protocol.MaxRequest
// only once there is memory, which it keeps until the request has been answered. Without any, the
// reply is "busy". It returns the request's size; after an error, the connection should be closed.
func (c *Conn) ReceiveFrom(r io.Reader) (int, error) {
	request, err := io.ReadAll(io.LimitReader(r, protocol.MaxRequest+1))
	if err != nil {
		return 0, err
	}
	if len(request) <= protocol.MaxRequest {
		c.Receive(request)
		return len(request), nil
	}
	rest := io.LimitReader(r, protocol.MaxTableRequest-protocol.MaxRequest)
	free, err := c.reserveLargeRequest()
	if err != nil {
		id := leadingID(request)
		dropped, err := io.Copy(io.Discard, rest)
		if err == nil {
			c.refuse(id, scheduler.ErrBusy)
		}
		return protocol.MaxRequest + 1 + int(dropped), err
	}
	whole := bytes.NewBuffer(request)
	if _, err := whole.ReadFrom(rest); err != nil {
		free()
		return 0, err
	}
	c.receive(whole.Bytes(), free)
	return whole.Len(), nil
}

func (c *Conn) reserveLargeRequest() (free func(), err error) {
	ctx, cancel := context.WithTimeout(c.ctx, largeRequestWait)
	defer cancel()
	job := c.client.Start(ctx)
	defer job.Close()
	return job.Reserve(scheduler.LargeRequests, tableRequestBytes)
}

// leadingID finds the id in the start of a request's JSON, or returns 0.
func leadingID(start []byte) (id uint32) {
	decoder := json.NewDecoder(bytes.NewReader(start))
	_, err := decoder.Token() // the opening brace
	for err == nil {
		var key json.Token
		if key, err = decoder.Token(); key == "id" {
			_ = decoder.Decode(&id)
			break
		} else if err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return id
}

func checkSize(requestType string, size int) error {
	limit := protocol.MaxRequest
	if slices.ContainsFunc(protocol.TableRequests, func(m protocol.Message) bool { return m.MessageType() == requestType }) {
		limit = protocol.MaxTableRequest
	}
	if size > limit {
		return msg.T("The request is too large: the limit is {n} KiB.", "n", limit>>10)
	}
	return nil
}
