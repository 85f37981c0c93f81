package protocol

// IteratesRequest asks what a pasted text's iterates are, and how they compare with a link's runs.
type IteratesRequest struct {
	Link string `json:"link"`
	Text string `json:"text"`
}

// Iterates answers an IteratesRequest.
type Iterates struct {
	// Path holds as many of the iterates as fit in the link, as its key "path" takes them.
	Path string `json:"path"`
	// Count is the number of iterates in the text, and Fit of those in Path.
	Count int `json:"count"`
	Fit   int `json:"fit"`
	// Notes says how the text was read.
	Notes []string `json:"notes"`
	// Comparison covers all the iterates. It is empty if the link has no run to compare with.
	Comparison string `json:"comparison"`
	Agrees     bool   `json:"agrees"`
	// Step is the step of the path at which it first differs.
	Step int `json:"step"`
}
