package engine

import "math"

// Mean is the running mean of those of a population's costs that have a value. It cannot
// overflow, and is exact when they are all alike.
type Mean struct{ value, count float64 }

// Add counts one more cost.
func (m *Mean) Add(cost float64) {
	if Finite(cost) {
		m.count++
		m.value += cost/m.count - m.value/m.count
	}
}

// Value returns the mean, or +Inf, the worst, if no cost had a value.
func (m *Mean) Value() float64 {
	if m.count == 0 {
		return math.Inf(1)
	}
	return m.value
}
