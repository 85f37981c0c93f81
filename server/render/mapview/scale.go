package mapview

import (
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// scale spreads values over a ramp: logarithmically in their height above a floor.
type scale struct{ floor, low, high, logLow, logSpan float64 }

// fitScale fits a scale to a sample of the sketch's tiles that count, ignoring a share at each end.
// With ownFloor, it measures from just under the least value, as costs of any sign need.
func fitScale(s *maps.Sketch, counts func(maps.Tile) bool, trim float64, ownFloor bool) scale {
	const sampleSide = 128
	var values []float64
	for row := 0; row < len(s.Ys); row += len(s.Ys)/sampleSide + 1 {
		for column := 0; column < len(s.Xs); column += len(s.Xs)/sampleSide + 1 {
			if tile := s.At(column, row); counts(tile) && engine.Finite(float64(tile.Value)) {
				values = append(values, float64(tile.Value))
			}
		}
	}
	if len(values) == 0 {
		return scale{}
	}
	slices.Sort(values)
	quantile := func(p float64) float64 { return maps.Quantile(p, values) }
	sc := scale{floor: -1, low: quantile(trim), high: quantile(1 - trim)}
	if ownFloor {
		if sc.floor = 0; sc.low <= 0 {
			sc.floor = sc.low - max(1e-2*(quantile(0.5)-sc.low), 1e-9*(sc.high-sc.low), math.SmallestNonzeroFloat32)
		}
	}
	sc.logLow = math.Log(sc.low - sc.floor)
	sc.logSpan = math.Log(sc.high-sc.floor) - sc.logLow
	return sc
}

func (s *scale) share(value float32) float64 {
	switch x := float64(value); {
	case s.low == s.high:
		return 0.4
	case x <= s.low:
		return 0
	case !(x < s.high):
		return 1
	default:
		return (math.Log(x-s.floor) - s.logLow) / s.logSpan
	}
}

// legend describes a ramp on this scale, or is nil if the values do not differ.
func (s *scale) legend(colours []string, label msg.Text, origin float64, d msg.Dictionary) *protocol.MapLegend {
	if s.low == s.high {
		return nil
	}
	return &protocol.MapLegend{Colours: colours, Label: label.In(d), Low: msg.Number(s.low + origin), High: msg.Number(s.high + origin)}
}
