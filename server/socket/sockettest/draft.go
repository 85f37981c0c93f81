package sockettest

import (
	"bytes"
	"encoding/binary"
)

// DraftPoint is a step of a draft's path, in quanta from the draft's centre.
type DraftPoint struct {
	Step int
	X, Y int64
}

// Next reads the point that follows this one. A path is read from the zero DraftPoint.
func (p DraftPoint) Next(payload *bytes.Reader) DraftPoint {
	steps, _ := binary.ReadUvarint(payload)
	_, _ = binary.ReadUvarint(payload) // the evaluations
	dx, _ := binary.ReadVarint(payload)
	dy, _ := binary.ReadVarint(payload)
	return DraftPoint{p.Step + int(steps), p.X + dx, p.Y + dy}
}
