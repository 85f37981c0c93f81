package engine

// showSamples adds the panel of the data, with the model at p.
func (s *Search) showSamples(*Point) {}
