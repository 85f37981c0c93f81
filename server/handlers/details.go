package handlers

import (
	"context"
	"slices"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

const (
	// A window ends early at either of these.
	windowBytes, windowSteps = 256 << 10, 256
	// detailDigits keeps marks true through a deep zoom, with no need to ask for them again.
	detailDigits = 11
)

// details runs a method again up to the steps on show. That is quicker than sending every step's
// marks, and leaves the server with nothing to remember.
func details(ctx context.Context, call *Call, request *protocol.DetailsRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	if err := checkWindows(request, e); err != nil {
		return err
	}
	if e.Work() > longWork {
		if err := call.Job.Acquire(); err != nil {
			return err
		}
	}
	for i, w := range request.Windows {
		reply := protocol.Details{Run: w.Run, Details: []protocol.EncodedDetail{}}
		size := 0
		watch := &engine.Watch{
			From: w.From, Stride: min(w.Stride, engine.MaxSteps), Shows: e.View.Shows,
			Panels: w.Panels, Phase: w.Phase, Pick: w.Pick, Follow: w.Follow,
		}
		watch.Detail = func(d *engine.Detail) bool {
			encoded := protocol.EncodeDetail(d, detailDigits, w.Why, call.Conn.Language)
			reply.Details, size = append(reply.Details, encoded), size+len(encoded)
			if len(reply.Details) >= min(w.Count, windowSteps) || size >= windowBytes {
				return false
			}
			return call.Job.Yield() == nil
		}
		err := withHistories(call.Job, e, func() error {
			_, err := engine.Run(ctx, &e.Problem, &e.Runs[w.Run].Setup, engine.Observer{Watch: watch, Yield: call.Job.Yield, Terse: true})
			return err
		})
		if err != nil {
			return err
		}
		if err := call.Reply(reply, nil, i == len(request.Windows)-1); err != nil {
			return err
		}
	}
	return nil
}

func checkWindows(r *protocol.DetailsRequest, e *experiment.Experiment) error {
	ok := len(r.Windows) > 0 && len(r.Windows) <= 2*len(e.Runs)
	for _, w := range r.Windows {
		ok = ok && w.Run >= 0 && w.Run < len(e.Runs) && w.From >= 0 && w.Phase >= 0 && w.Pick >= 0
	}
	if !ok {
		return msg.T("Details are asked for in one or two windows for each of the link’s runs, with no negative numbers.")
	}
	return nil
}

// A method may keep its history while it is watched. Past manySteps, that is about historyBytes.
const manySteps, historyBytes = 10_000, 5 * scheduler.MiB

// withHistories does work that watches the experiment's runs, once there is memory for their
// histories. The work must not wait for the page.
func withHistories(job *scheduler.Job, e *experiment.Experiment, work func() error) error {
	if slices.ContainsFunc(e.Runs, func(r *experiment.Run) bool { return r.Steps > manySteps }) {
		free, err := job.Reserve(scheduler.Histories, historyBytes)
		if err != nil {
			return err
		}
		defer free()
	}
	return work()
}
