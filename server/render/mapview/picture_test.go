package mapview

import (
	"slices"
	"testing"

	"zigzag/server/protocol"
)

func TestRoundedSharesAddUpToTheWhole(t *testing.T) {
	for _, c := range [][2][]float64{
		{{0.255, 0.255, 0.245, 0.245}, {0.26, 0.26, 0.24, 0.24}},
		{{1.0 / 3, 1.0 / 3, 1.0 / 3}, {0.34, 0.33, 0.33}},
		{{0.29, 0.71}, {0.29, 0.71}},
		{{0.9946, 0.0052, 0.0002}, {0.995, 0.005, 0}},
	} {
		var entries []protocol.MapKeyEntry
		for _, share := range c[0] {
			entries = append(entries, protocol.MapKeyEntry{Share: share})
		}
		roundShares(entries)
		if !slices.EqualFunc(entries, c[1], func(e protocol.MapKeyEntry, want float64) bool { return e.Share == want }) {
			t.Errorf("%v give %v", c[0], entries)
		}
	}
}
