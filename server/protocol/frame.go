// Package protocol declares every message between the page and the handlers, and how a reply is
// cut into frames. The page's TypeScript types are generated from it: see web/generate.
package protocol

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
)

// Message is a request, or the header of a frame. It must be a struct.
type Message interface {
	// MessageType is the value of "type" in the message's JSON.
	MessageType() string
}

// prefixSize is the size of a frame's id, its last flag and its header's length.
const prefixSize = 12

// Body is a frame without its id and its last flag, so that one body can serve many requests.
type Body struct {
	Header  []byte
	Payload []byte
}

// NewBody encodes a header as JSON, with "type" as its first field.
func NewBody(header Message, payload []byte) (Body, error) {
	out := bytes.NewBufferString(`{"type":"` + header.MessageType() + `"`)
	start := out.Len()
	if err := json.NewEncoder(out).Encode(header); err != nil {
		return Body{}, err
	}
	text := out.Bytes()[:out.Len()-1] // without the encoder's newline
	if string(text[start:]) == "{}" {
		return Body{append(text[:start], '}'), payload}, nil
	}
	text[start] = ','
	return Body{text, payload}, nil
}

// Size is the size of the header and the payload.
func (b Body) Size() int { return len(b.Header) + len(b.Payload) }

// Frame is one binary message of a reply.
type Frame struct {
	// ID is the request's.
	ID uint32
	// Last marks the end of the reply.
	Last bool
	Body
}

// Write encodes the frame.
func (f Frame) Write(w io.Writer) error {
	var flag uint32
	if f.Last {
		flag = 1
	}
	prefix := make([]byte, 0, prefixSize)
	for _, word := range [...]uint32{f.ID, flag, uint32(len(f.Header))} {
		prefix = binary.LittleEndian.AppendUint32(prefix, word)
	}
	for _, part := range [...][]byte{prefix, f.Header, zeros[:padding(len(f.Header))], f.Payload} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

var zeros [8]byte

// padding aligns the payload, so that the page can read its float64s without a copy.
func padding(headerSize int) int { return -(prefixSize + headerSize) & 7 }

// ReadFrame is the reverse of Write, for clients written in Go.
func ReadFrame(message []byte) Frame {
	size := int(binary.LittleEndian.Uint32(message[8:]))
	body := Body{message[prefixSize : prefixSize+size], message[prefixSize+size+padding(size):]}
	return Frame{binary.LittleEndian.Uint32(message), binary.LittleEndian.Uint32(message[4:]) == 1, body}
}
