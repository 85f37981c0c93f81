package protocol

const (
	// MaxRequest is the most bytes in a request's JSON. It has room for the longest link, and for
	// the refusal of one somewhat longer.
	MaxRequest = 64 << 10
	// MaxTableRequest takes its place for a request in TableRequests.
	MaxTableRequest = 2 << 20
)

// TableRequests lists the requests that carry a table of numbers as text.
var TableRequests = []Message{IteratesRequest{}, DataRequest{}}
