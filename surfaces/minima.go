package surfaces

func locateMinima(s *Surface) []Minimum {
	minima := make([]Minimum, len(s.Known))
	for i, w := range s.Known {
		minima[i] = Minimum{W: w, Cost: s.Value(w)}
	}
	return minima
}
