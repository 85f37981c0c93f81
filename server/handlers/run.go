// Package handlers answers the socket's requests: link in, frames out.
package handlers

import (
	"context"
	"sync/atomic"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/socket"
)

// Handlers answers each type of request that needs no state.
func Handlers() map[string]socket.Handler {
	shared := socket.NewShared()
	return map[string]socket.Handler{
		"run":      shared.Wrap(run),
		"draft":    draft,
		"details":  shared.Wrap(details),
		"charts":   shared.Wrap(charts),
		"backdrop": contours,
		"mesh":     mesh,
		"ping":     pong,
		"map":      manyRuns,
	}
}

var computed atomic.Int64

// Computed counts the experiments that have been run for pages, in full or as drafts.
func Computed() int64 { return computed.Load() }

// linked is the part that every request has.
type linked struct {
	Link string `json:"link"`
	Fill bool   `json:"fill"`
}

func (l *linked) parse(wait func() error) (*experiment.Experiment, error) {
	return experiment.Reader{FillLetters: l.Fill, Wait: wait}.Parse(l.Link)
}

// open decodes a request and reads its link. It returns holding no turn at the gate.
func open(call *socket.Call, request interface {
	parse(wait func() error) (*experiment.Experiment, error)
}) (*experiment.Experiment, error) {
	if err := call.Decode(request); err != nil {
		return nil, err
	}
	defer call.Pass.Rest()
	return request.parse(call.Pass.Wait)
}

// plainlyLong is the estimated work, in nanoseconds, at which a run takes turns from its first step:
// a crowd of them would otherwise all spend their free milliseconds at once.
const plainlyLong = 5e7

// run sends the scene and then, for each run, every step at full precision and the verdict.
func run(ctx context.Context, call *socket.Call) error {
	e, err := open(call, &linked{})
	// The scene fits each run's sliders to the surface, which is slow on a dear one.
	if err == nil && (e.Expensive() || e.Work() > plainlyLong) {
		err = call.Pass.Wait()
	}
	if err != nil {
		return err
	}
	computed.Add(1)
	if err := call.Send(protocol.NewScene(e, call.Language), nil); err != nil {
		return err
	}
	for i, r := range e.Runs {
		send := func(b *engine.Batch) error {
			header, rows := protocol.NewSteps(i, b)
			if err := call.Send(header, rows); err != nil || b.First == 0 {
				return err
			}
			return call.Pass.Pace() // sending gave up the turn
		}
		outcome, err := engine.Run(ctx, &e.Problem, &r.Setup, engine.Observer{Steps: send, Readings: true, Yield: call.Pass.Pace})
		if err != nil {
			return err
		}
		if err := call.Reply(protocol.End{Type: "end", Run: i, Verdict: protocol.NewVerdict(&outcome, call.Language)}, nil, i == len(e.Runs)-1); err != nil {
			return err
		}
	}
	return nil
}

// pong shows a page that its connection is alive: scripts cannot see the websocket's own pings.
func pong(_ context.Context, call *socket.Call) error {
	return call.Finish(map[string]string{"type": "pong"}, nil)
}
