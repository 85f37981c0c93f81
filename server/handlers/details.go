package handlers

import (
	"context"
	"encoding/json"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/socket"
	"zigzag/surfaces/base/msg"
)

const (
	// A window ends early at either of these.
	windowBytes, windowSteps = 256 << 10, 256
	// detailDigits keeps marks true through a deep zoom, with no need to ask for them again.
	detailDigits = 11
)

type window struct{ Run, From, Stride, Count int }

type detailsRequest struct {
	linked
	Windows     []window
	Panels, Why bool
	Phase, Pick int
}

type detailsReply struct {
	Type    string            `json:"type"`
	Run     int               `json:"run"`
	Details []json.RawMessage `json:"details"`
}

// details runs a method again up to the steps on show. That is quicker than sending every step's
// marks, and leaves the server with nothing to remember.
func details(ctx context.Context, call *socket.Call) error {
	var request detailsRequest
	e, err := open(call, &request)
	if err != nil {
		return err
	}
	if err := request.check(e); err != nil {
		return err
	}
	for i, w := range request.Windows {
		reply := detailsReply{Type: "details", Run: w.Run, Details: []json.RawMessage{}}
		size := 0
		watch := &engine.Watch{
			From: w.From, Stride: min(w.Stride, engine.MaxSteps), Shows: e.View.Shows,
			Panels: request.Panels, Phase: request.Phase, Pick: request.Pick,
		}
		watch.Detail = func(d *engine.Detail) bool {
			encoded, _ := json.Marshal(protocol.NewDetail(d, detailDigits, request.Why, call.Language)) // it holds nothing that JSON refuses
			reply.Details, size = append(reply.Details, encoded), size+len(encoded)
			return len(reply.Details) < min(w.Count, windowSteps) && size < windowBytes && call.Pass.Tick() == nil
		}
		observer := engine.Observer{Watch: watch, Yield: call.Pass.Pace, Terse: true}
		err := watching(ctx, call, e, func() error {
			_, err := engine.Run(ctx, &e.Problem, &e.Runs[w.Run].Setup, observer)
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

func (r *detailsRequest) check(e *experiment.Experiment) error {
	ok := len(r.Windows) > 0 && len(r.Windows) <= 2*len(e.Runs) && r.Phase >= 0 && r.Pick >= 0
	for _, w := range r.Windows {
		ok = ok && w.Run >= 0 && w.Run < len(e.Runs) && w.From >= 0
	}
	if !ok {
		return msg.T("Details are asked for in one or two windows for each of the link’s runs, with no negative numbers.")
	}
	return nil
}
