package protocol

// Requests and Replies list the messages, apart from those of live classes. They become the
// page's two union types. After a change to any message, run "make types".
var (
	Requests = []Message{
		RunRequest{}, DraftRequest{}, DetailsRequest{}, ChartsRequest{}, BackdropRequest{}, MeshRequest{}, MapRequest{},
		IteratesRequest{}, DataRequest{}, CancelRequest{}, PingRequest{}, FitRequest{}, PointRequest{}, JudgeRequest{},
	}
	Replies = []Message{
		Scene{}, Steps{}, End{}, DraftReply{}, Details{}, Charts{}, Backdrop{}, Mesh{}, MapProgress{}, MapPicture{},
		Iterates{}, Data{}, Pong{}, InputError{}, Fit{}, Point{}, Judgement{},
	}
)

func (RunRequest) MessageType() string      { return "run" }
func (DraftRequest) MessageType() string    { return "draft" }
func (DetailsRequest) MessageType() string  { return "details" }
func (ChartsRequest) MessageType() string   { return "charts" }
func (BackdropRequest) MessageType() string { return "backdrop" }
func (MeshRequest) MessageType() string     { return "mesh" }
func (MapRequest) MessageType() string      { return "map" }
func (IteratesRequest) MessageType() string { return "iterates" }
func (CancelRequest) MessageType() string   { return "cancel" }
func (PingRequest) MessageType() string     { return "ping" }

func (Scene) MessageType() string       { return "scene" }
func (Steps) MessageType() string       { return "steps" }
func (End) MessageType() string         { return "end" }
func (DraftReply) MessageType() string  { return "draft" }
func (Details) MessageType() string     { return "details" }
func (Charts) MessageType() string      { return "charts" }
func (Backdrop) MessageType() string    { return "backdrop" }
func (Mesh) MessageType() string        { return "mesh" }
func (MapProgress) MessageType() string { return "progress" }
func (MapPicture) MessageType() string  { return "map" }
func (Iterates) MessageType() string    { return "iterates" }
func (Pong) MessageType() string        { return "pong" }
func (InputError) MessageType() string  { return "error" }

// Envelope is what every request has besides its own fields.
type Envelope struct {
	Type string `json:"type"`
	// ID rises with each request of a connection.
	ID uint32 `json:"id"`
	// Lane is any short name. A request cancels the one before it in its lane.
	Lane string `json:"lane"`
}

// CancelRequest only cancels the request before it in its lane. It has no reply.
type CancelRequest struct{}

// PingRequest shows a page that its connection is alive: scripts cannot see a websocket's own pings.
type PingRequest struct{}

// Pong answers a PingRequest.
type Pong struct{}
