package protocol_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/server/protocol"
)

func TestADraftIsAsFineAlongYAsAlongXInAnyDomain(t *testing.T) {
	grid := protocol.GridOver(r2.NewBox(100, 0, 600, 0.001))
	batch := &engine.Batch{Steps: make([]engine.Step, 3)}
	for i, w := range []r2.Vec{{X: 100, Y: 0.0006}, {X: 350.5, Y: 0.000499}, {X: math.MaxFloat64, Y: math.MaxFloat64 / 1e6}} {
		batch.Steps[i].W = w
	}
	sketch := protocol.NewSketch(grid)
	if err := sketch.Add(batch); err != nil {
		t.Fatal(err)
	}
	var got []int64
	var x, y int64
	for payload := protocol.Pack([]*protocol.Sketch{sketch}, nil); len(payload) > 0; {
		var numbers [4]int64
		for i := range numbers {
			n, length := binary.Varint(payload)
			numbers[i], payload = n, payload[length:]
		}
		x, y = x+numbers[2], y+numbers[3]
		got = append(got, x, y)
	}
	// The last point is pulled in along its ray on the screen.
	if want := []int64{-500, 100, 1, -1, 1 << 19, 1 << 18}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
