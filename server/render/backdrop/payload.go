package backdrop

import (
	"encoding/binary"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/contour"
)

// appendGroups encodes groups of rings as docs/protocol.md describes.
func appendGroups(payload []byte, groups [][]contour.Ring, l lattice, scale int) []byte {
	perColumn, perRow := float64(scale)/float64(l.columns-1), float64(scale)/float64(l.rows-1)
	for _, rings := range groups {
		payload = binary.AppendUvarint(payload, uint64(len(rings)))
		for _, ring := range rings {
			payload = binary.AppendUvarint(payload, uint64(len(ring)))
			var lastX, lastY int64
			for _, v := range ring {
				x, y := int64(math.Round(v.X*perColumn)), int64(math.Round(v.Y*perRow))
				dx := x - lastX
				first := uint64(dx<<1^dx>>63) << 1
				if v.Seam {
					first++
				}
				payload = binary.AppendVarint(binary.AppendUvarint(payload, first), y-lastY)
				lastX, lastY = x, y
			}
		}
	}
	return payload
}

// Rings decodes the payload, with its vertices as points of the plane.
func (b *Backdrop) Rings() (cost contour.Map, validation [][]contour.Ring) {
	rest := b.Payload
	next := func() uint64 {
		n, length := binary.Uvarint(rest)
		rest = rest[length:]
		return n
	}
	signed := func(n uint64) float64 { return float64(int64(n>>1) ^ -int64(n&1)) }
	quantum := r2.Scale(1/float64(b.Scale), b.Box.Size())
	groups := make([][]contour.Ring, len(b.Levels)+1+b.Validation)
	for g := range groups {
		for range next() {
			ring := make(contour.Ring, next())
			var x, y float64
			for i := range ring {
				first := next()
				x, y = x+signed(first>>1), y+signed(next())
				ring[i] = contour.Vertex{Vec: r2.Add(b.Box.Min, r2.Vec{X: x * quantum.X, Y: y * quantum.Y}), Seam: first&1 == 1}
			}
			groups[g] = append(groups[g], ring)
		}
	}
	n := len(b.Levels)
	return contour.Map{Above: groups[:n], Holes: groups[n]}, groups[n+1:]
}
