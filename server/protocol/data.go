package protocol

// DataRequest asks which rows a pasted text gives, in place of those of a link.
type DataRequest struct {
	Link string `json:"link"`
	Text string `json:"text"`
	// Columns holds the places of x and y in an earlier reply's Columns. Without it, they are guessed.
	Columns *[2]int `json:"columns,omitempty"`
	// Seed draws the sample, if the link has no room for all the rows.
	Seed uint64 `json:"seed"`
}

// Data answers a DataRequest.
type Data struct {
	// Columns names the text's columns of numbers, and Picked gives the places of x and y among them.
	Columns []string `json:"columns"`
	Picked  [2]int   `json:"picked"`
	// Count is the number of whole rows, and Fit of those that the link has room for.
	Count int `json:"count"`
	Fit   int `json:"fit"`
	// Rows and Names are the values of the link's keys "data" and "columns".
	Rows  string `json:"rows"`
	Names string `json:"names"`
	// Notes says how the text was read, and counts the rows that were left out.
	Notes []string `json:"notes"`
	// Problem, unless empty, says why these rows cannot be used.
	Problem string `json:"problem"`
	// ModelProblem, unless empty, says why the link's model cannot be used on them.
	ModelProblem string `json:"modelProblem"`
	// Binary says that every y is 0 or 1.
	Binary bool `json:"binary"`
}

func (DataRequest) MessageType() string { return "data" }
func (Data) MessageType() string        { return "data" }
