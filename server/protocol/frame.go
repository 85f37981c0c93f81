// Package protocol holds what the server sends to the page, as web/src/wire.ts declares it.
package protocol

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/formula"
)

// prefixSize is that of a frame's id, its last flag and its header's length.
const prefixSize = 12

// Body is a frame without its id and its last flag, so that one body can serve many requests.
type Body struct {
	Header  []byte
	Payload []byte
}

// NewBody encodes a header as JSON.
func NewBody(header any, payload []byte) (Body, error) {
	encoded, err := json.Marshal(header)
	return Body{encoded, payload}, err
}

// Size is that of the header and the payload.
func (b Body) Size() int { return len(b.Header) + len(b.Payload) }

// Write writes the body as a frame.
func (b Body) Write(w io.Writer, id uint32, last bool) error {
	var flag uint32
	if last {
		flag = 1
	}
	prefix := make([]byte, 0, prefixSize)
	for _, word := range [...]uint32{id, flag, uint32(len(b.Header))} {
		prefix = binary.LittleEndian.AppendUint32(prefix, word)
	}
	for _, part := range [...][]byte{prefix, b.Header, zeros[:padding(len(b.Header))], b.Payload} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

var zeros [8]byte

// padding aligns the payload, so that the page reads its float64s where they lie.
func padding(headerSize int) int { return -(prefixSize + headerSize) & 7 }

// Split is the reverse of Write, for clients written in Go.
func Split(frame []byte) (id uint32, last bool, b Body) {
	size := int(binary.LittleEndian.Uint32(frame[8:]))
	b = Body{frame[prefixSize : prefixSize+size], frame[prefixSize+size+padding(size):]}
	return binary.LittleEndian.Uint32(frame), binary.LittleEndian.Uint32(frame[4:]) == 1, b
}

// Steps heads a batch of one run's steps.
type Steps struct {
	Type  string `json:"type"`
	Run   int    `json:"run"`
	First int    `json:"first"`
	Count int    `json:"count"`
}

// NewSteps encodes a batch as rows of float64s.
func NewSteps(run int, b *engine.Batch) (Steps, []byte) {
	width := len(b.Readings) / len(b.Steps)
	rows := make([]byte, 0, 8*(6+width)*len(b.Steps))
	for i, step := range b.Steps {
		for _, x := range [...]float64{step.W.X, step.W.Y, step.Cost, step.Grad.X, step.Grad.Y, float64(step.Evals)} {
			rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(x))
		}
		for _, x := range b.Readings[i*width : (i+1)*width] {
			rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(x))
		}
	}
	return Steps{"steps", run, b.First, len(b.Steps)}, rows
}

// Verdict is how a run ended.
type Verdict struct {
	Status engine.Status `json:"status"`
	Reason string        `json:"reason"`
	Steps  int           `json:"steps"`
	Evals  int           `json:"evals"`
	Best   Best          `json:"best"`
}

// Best is the best point of a run.
type Best struct {
	W    [2]Number `json:"w"`
	Cost Number    `json:"cost"`
}

// NewVerdict puts an outcome in the reader's language.
func NewVerdict(o *engine.Outcome, l *lang.Language) Verdict {
	best := Best{[2]Number{Number(o.Best.W.X), Number(o.Best.W.Y)}, Number(o.Best.Cost)}
	return Verdict{o.Status, l.Translate(o.Reason), o.Steps, o.Last.Evals, best}
}

// End follows a run's last step.
type End struct {
	Type string `json:"type"`
	Run  int    `json:"run"`
	Verdict
}

// InputError says why a request was not carried out.
type InputError struct {
	Type     string `json:"type"`
	Message  string `json:"message"`
	Key      string `json:"key,omitempty"`
	Position *int   `json:"position,omitempty"`
	Length   int    `json:"length,omitempty"`
	Offer    *Offer `json:"offer,omitempty"`
	Retry    int    `json:"retry,omitempty"`
	// Fault says that the server is to blame, and should log the error.
	Fault bool `json:"-"`
}

// Offer is a link that would work.
type Offer struct {
	Label string `json:"label"`
	Link  string `json:"link"`
}

// NewRefusal explains an error. Only a msg.Text is shown: any other error is the server's own affair.
func NewRefusal(err error, l *lang.Language) *InputError {
	r := &InputError{Type: "error"}
	text, isText := errors.AsType[msg.Text](err)
	switch {
	case errors.Is(err, scheduler.ErrBusy):
		text, r.Retry = msg.T("The server is busy. Try again in a moment."), scheduler.RetrySeconds
	case !isText:
		text, r.Fault = msg.T("Something went wrong in the server, and this request was dropped. Its log has the cause."), true
	}
	r.Message = l.Translate(text)
	if refusal, ok := errors.AsType[*experiment.InputError](err); ok {
		r.Key = refusal.Key
		if refusal.Offer != nil {
			r.Offer = &Offer{l.Translate(refusal.Offer.Label), refusal.Offer.Link}
		}
	}
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		r.Position, r.Length = &mistake.Position, mistake.Length
	}
	return r
}
