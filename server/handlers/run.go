package handlers

import (
	"context"

	"zigzag/engine"
	"zigzag/server/protocol"
)

// longWork is the estimated work, in nanoseconds, at which a run takes turns from its first step.
// A crowd of such runs would otherwise all spend their free turns at once.
const longWork = 5e7

// run sends the scene and then, for each run, every step at full precision and the verdict.
func run(ctx context.Context, call *Call, request *protocol.RunRequest) error {
	service, language := call.Conn.service, call.Conn.Language
	e, err := service.parse(call.Job, request.Link, request.Fill)
	// The scene fits each run's sliders to the surface, which is slow on an expensive one.
	if err == nil && (e.Expensive() || e.Work() > longWork) {
		err = call.Job.Acquire()
	}
	if err != nil {
		return err
	}
	service.computed.Add(1)
	if err := call.Send(protocol.NewScene(e, language), nil); err != nil {
		return err
	}
	for i, r := range e.Runs {
		send := func(b *engine.Batch) error {
			if err := call.Send(protocol.NewSteps(i, b)); err != nil || b.First == 0 {
				return err
			}
			return call.Job.Yield() // sending released the core
		}
		outcome, err := engine.Run(ctx, &e.Problem, &r.Setup, engine.Observer{Steps: e.Problem.ForPicture(send), Readings: true, Yield: call.Job.Yield})
		if err != nil {
			return err
		}
		if err := call.Reply(protocol.End{Run: i, Verdict: protocol.NewVerdict(&outcome, language)}, nil, i == len(e.Runs)-1); err != nil {
			return err
		}
	}
	return nil
}
