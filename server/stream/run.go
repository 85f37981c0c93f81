// Package stream answers the socket's requests: link in, frames out.
package stream

import (
	"context"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/socket"
	"zigzag/server/wire"
)

// Handlers answers each type of request that needs no state.
func Handlers() map[string]socket.Handler {
	return map[string]socket.Handler{
		"run":      run,
		"draft":    draft,
		"details":  details,
		"charts":   charts,
		"backdrop": contours,
		"mesh":     mesh,
		"map":      manyRuns,
	}
}

// linked is the part that every request has.
type linked struct {
	Link string `json:"link"`
	Fill bool   `json:"fill"`
}

func (l *linked) parse() (*experiment.Experiment, error) {
	if l.Fill {
		return experiment.ParseTyped(l.Link)
	}
	return experiment.Parse(l.Link)
}

// open decodes a request and reads its link.
func open(call *socket.Call, request interface {
	parse() (*experiment.Experiment, error)
}) (*experiment.Experiment, error) {
	if err := call.Decode(request); err != nil {
		return nil, err
	}
	return request.parse()
}

func run(ctx context.Context, call *socket.Call) error {
	e, err := open(call, &linked{})
	if err != nil {
		return err
	}
	if err := call.Send(wire.NewScene(e, call.Language), nil); err != nil {
		return err
	}
	return Runs(ctx, e, call.Language, call.Pass.Pace, call.Reply)
}

// Runs hands over the frames of every run: each step at full precision, and then the verdict.
func Runs(ctx context.Context, e *experiment.Experiment, l *lang.Language, pace func() error, reply func(header any, payload []byte, last bool) error) error {
	for i, r := range e.Runs {
		send := func(b *engine.Batch) error {
			header, rows := wire.NewSteps(i, b)
			return reply(header, rows, false)
		}
		outcome, err := engine.Run(ctx, &e.Problem, &r.Setup, engine.Observer{Steps: send, Readings: true, Pace: pace})
		if err != nil {
			return err
		}
		if err := reply(wire.End{Type: "end", Run: i, Verdict: wire.NewVerdict(&outcome, l)}, nil, i == len(e.Runs)-1); err != nil {
			return err
		}
	}
	return nil
}
