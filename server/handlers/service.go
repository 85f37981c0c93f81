// Package handlers answers the page's requests: a link comes in, and frames go out. It knows no
// transport, so the same code serves a websocket and a WebAssembly worker.
package handlers

import (
	"context"
	"sync/atomic"

	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/render/backdrop"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/memo"
)

// Service holds the handlers, and the scheduler and caches that they share.
type Service struct {
	Scheduler  *scheduler.Scheduler
	Landscapes *experiment.Cache
	Backdrops  *backdrop.Cache

	logFault      func(error)
	routes        map[string]Route
	sharedReplies *memo.Cache[[]protocol.Body]
	computed      atomic.Int64
}

// NewService returns a service that answers every request in protocol.Requests. logFault is
// given the errors that are not the user's; a logging package here would enlarge the WebAssembly engine.
func NewService(s *scheduler.Scheduler, logFault func(error)) *Service {
	service := &Service{
		Scheduler: s, Landscapes: experiment.NewCache(), Backdrops: backdrop.NewCache(),
		logFault: logFault, routes: map[string]Route{}, sharedReplies: memo.New(sharedBytes, replySize),
	}
	service.Add(
		Handle(shared(run)), Handle(draft), Handle(shared(details)), Handle(shared(charts)),
		Handle(contours), Handle(mesh), Handle(makeMap), Handle(readIterates), Handle(readData), Handle(ping), Handle(fit), Handle(point), Handle(judge),
	)
	return service
}

// Add teaches the service more requests. It must be called before any connection is opened.
func (s *Service) Add(routes ...Route) {
	for _, route := range routes {
		s.routes[route.requestType] = route
	}
}

// Parse reads a link as part of a job, which keeps the experiment. Afterwards, the job holds no core.
func (s *Service) Parse(job *scheduler.Job, link string) (*experiment.Experiment, error) {
	return s.parse(job, link, false)
}

// landscapeBytes is about the most that the longest formula holds until it has a core.
const landscapeBytes = 2 * scheduler.MiB

func (s *Service) parse(job *scheduler.Job, link string, fillLetters bool) (*experiment.Experiment, error) {
	defer job.Release()
	reserve := func() (func(), error) { return job.Reserve(scheduler.Landscapes, landscapeBytes) }
	wait := func(bytes int) error {
		if err := job.Hold(bytes); err != nil {
			return err
		}
		return job.Acquire()
	}
	e, err := experiment.Reader{FillLetters: fillLetters, Wait: wait, Reserve: reserve, Cache: s.Landscapes}.Parse(link)
	if err != nil {
		return nil, err
	}
	return e, job.Hold(e.Bytes())
}

// Computed counts the experiments that have been run for pages, in full or as drafts.
func (s *Service) Computed() int64 { return s.computed.Load() }

// Handler answers one type of request. Its context ends when a later request takes the lane, or
// the connection closes. An error is sent to the page as a protocol.InputError.
type Handler[Request protocol.Message] func(ctx context.Context, call *Call, request *Request) error

// Route is a handler, with the decoding of its request.
type Route struct {
	requestType string
	answer      func(ctx context.Context, call *Call, request []byte) error
}

// Handle makes the route for a handler's type of request.
func Handle[Request protocol.Message](handler Handler[Request]) Route {
	var zero Request
	return Route{zero.MessageType(), func(ctx context.Context, call *Call, text []byte) error {
		var request Request
		if err := decode(text, &request); err != nil {
			return err
		}
		return handler(ctx, call, &request)
	}}
}

func ping(_ context.Context, call *Call, _ *protocol.PingRequest) error {
	return call.Finish(protocol.Pong{}, nil)
}
