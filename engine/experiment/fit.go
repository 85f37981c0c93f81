package experiment

// Misfit reports whether the landscape would be shown better if the link gave no domain.
func (l *Landscape) Misfit() bool {
	if l.formula != nil && l.Surface.Feasible != nil {
		return l.missesConstrainedMinimum()
	}
	if l.Data != nil {
		return l.Surface.Outgrows(l.Surface.Domain)
	}
	return l.formula != nil && l.typedSurface(l.Surface.Letters).Outgrows(l.Surface.Domain)
}
