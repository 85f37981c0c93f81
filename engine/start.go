package engine

// OwnStart holds the coordinates in which one run's start differs from its problem's.
type OwnStart struct{ X, Y *float64 }

// IsZero reports whether the run starts where the others do.
func (o OwnStart) IsZero() bool { return o.X == nil && o.Y == nil }

// ProblemOf returns the problem as the run meets it: with its own start, if it has one.
func (u *Setup) ProblemOf(p *Problem) *Problem {
	if u.OwnStart.IsZero() {
		return p
	}
	own := *p
	if x := u.OwnStart.X; x != nil {
		own.Start.X = *x
	}
	if y := u.OwnStart.Y; y != nil {
		own.Start.Y = *y
	}
	return &own
}
