package handlers

import (
	"bytes"
	"io"
	"slices"

	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/table"
)

// tableRequestBytes is for a large request's JSON, its decoded text and the numbers that are kept of it.
const tableRequestBytes = 4 * protocol.MaxTableRequest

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
// only once there is memory, which it keeps until the request has been answered. It returns the
// request's size; after an error, the connection should be closed.
func (c *Conn) ReceiveFrom(r io.Reader) (int, error) {
	request, err := io.ReadAll(io.LimitReader(r, protocol.MaxRequest+1))
	if err != nil {
		return 0, err
	}
	if len(request) <= protocol.MaxRequest {
		c.Receive(request)
		return len(request), nil
	}
	job := c.client.Start(c.ctx)
	free, err := job.Reserve(scheduler.LargeRequests, tableRequestBytes)
	if job.Close(); err != nil {
		return 0, err
	}
	whole := bytes.NewBuffer(request)
	if _, err := whole.ReadFrom(io.LimitReader(r, protocol.MaxTableRequest-protocol.MaxRequest)); err != nil {
		free()
		return 0, err
	}
	c.receive(whole.Bytes(), free)
	return whole.Len(), nil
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
