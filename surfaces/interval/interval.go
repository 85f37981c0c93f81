// Package interval is arithmetic on intervals, rounded outwards so that its bounds are proofs.
package interval

// Interval is the closed stretch from Lo to Hi. Either end may be infinite.
type Interval struct{ Lo, Hi float64 }
