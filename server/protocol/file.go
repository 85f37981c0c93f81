package protocol

// FileRequest asks a WebAssembly worker for what a server gives at /api/NAME?QUERY. A socket does not take it.
type FileRequest struct {
	// Name is such as "run.csv" or "figure.png".
	Name  string `json:"name"`
	Query string `json:"query"`
}

// File answers a FileRequest. The payload is the file.
type File struct {
	MediaType string `json:"mediaType"`
}

func (FileRequest) MessageType() string { return "file" }
func (File) MessageType() string        { return "file" }
