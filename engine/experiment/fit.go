package experiment

import "zigzag/surfaces"

// Misfit reports whether the landscape would be shown better if the link gave no domain.
func (l *Landscape) Misfit() bool {
	if l.Data != nil {
		return l.Surface.Outgrows(l.Surface.Domain)
	}
	return l.formula != nil && surfaces.Typed(l.formula, l.Surface.Letters).Outgrows(l.Surface.Domain)
}
