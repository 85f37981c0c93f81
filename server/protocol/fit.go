package protocol

// FitRequest asks whether the domain of a typed formula still suits it. It is answered by a Fit.
type FitRequest struct {
	Link string `json:"link"`
}

// Fit says whether a link would be better without its domain.
type Fit struct {
	// Misfit says that the domain does not show the formula's minima well, and that its default would.
	Misfit bool `json:"misfit"`
	// Stock says that the domain is the default of formulas or of a built-in surface, and so was hardly chosen.
	Stock bool `json:"stock"`
	// Curve says that the formula is in x alone, and would be a curve without the link's domain and start.
	Curve bool `json:"curve"`
}

func (FitRequest) MessageType() string { return "fit" }
func (Fit) MessageType() string        { return "fit" }
