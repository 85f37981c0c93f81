package handlers

import (
	"context"
	"encoding/json"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/socket"
	"zigzag/surfaces/base/msg"
)

// Screen says how finely a draft is to be drawn, and which steps' marks go with it.
type Screen struct {
	Centre  [2]float64 `json:"centre"`
	Quantum float64    `json:"quantum"`
	// At is the step on show for each run; −1 is its last.
	At []int `json:"at"`
}

func draft(ctx context.Context, call *socket.Call) error {
	call.Pass.Urgent()
	var request struct {
		linked
		Screen
	}
	e, err := open(call, &request)
	if err != nil {
		return err
	}
	var headers []protocol.Draft
	var payload []byte
	err = watching(ctx, call, e, func() (err error) {
		headers, payload, err = Draft(ctx, e, request.Screen, call.Pass.Pace, call.Language)
		return err
	})
	if err != nil {
		return err
	}
	return call.Finish(headers[0], payload)
}

// Draft runs the experiment, and returns its paths thinned for a screen, with a header in each language.
func Draft(ctx context.Context, e *experiment.Experiment, screen Screen, pace func() error, languages ...*lang.Language) ([]protocol.Draft, []byte, error) {
	if screen.Quantum <= 0 || !engine.Finite(1/screen.Quantum) {
		return nil, nil, msg.T("A draft’s “quantum” must be above 0.")
	}
	centre := r2.Vec{X: screen.Centre[0], Y: screen.Centre[1]}
	sight := r2.Vec{X: 1000 * screen.Quantum, Y: 1000 * screen.Quantum}
	digits := protocol.DigitsFor(r2.Box{Min: r2.Sub(centre, sight), Max: r2.Add(centre, sight)})

	computed.Add(1)
	headers := make([]protocol.Draft, len(languages))
	for j := range headers {
		headers[j] = protocol.Draft{Type: "draft", Centre: screen.Centre, Quantum: screen.Quantum, Runs: make([]protocol.DraftRun, len(e.Runs))}
	}
	sketches := make([]*protocol.Sketch, len(e.Runs))
	for i, r := range e.Runs {
		sketches[i] = protocol.NewSketch(centre, screen.Quantum)
		observer := engine.Observer{Steps: sketches[i].Add, Yield: pace}
		if i < len(screen.At) {
			observer.Watch = &engine.Watch{From: r.Steps, Stride: engine.MaxSteps + 1, Shows: e.View.Shows, Phase: e.View.Phase}
			observer.Watch.Detail = func(d *engine.Detail) bool {
				for j, l := range languages {
					headers[j].Runs[i].Detail, _ = json.Marshal(protocol.NewDetail(d, digits, false, l)) // it holds nothing that JSON refuses
				}
				return true
			}
			if at := screen.At[i]; at >= 0 {
				observer.Watch.From = min(at, r.Steps)
			}
		}
		outcome, err := engine.Run(ctx, &e.Problem, &r.Setup, observer)
		if err == nil && observer.Watch != nil && headers[0].Runs[i].Detail == nil {
			// The run ended sooner, and only now is its last step known.
			observer.Watch.From = outcome.Steps
			_, err = engine.Run(ctx, &e.Problem, &r.Setup, engine.Observer{Watch: observer.Watch, Yield: pace, Terse: true})
		}
		if err != nil {
			return nil, nil, err
		}
		ticks := protocol.TickValues(r, &e.Problem)
		for j, l := range languages {
			headers[j].Runs[i].Verdict, headers[j].Runs[i].Ticks = protocol.NewVerdict(&outcome, l), ticks
		}
	}
	return headers, protocol.Pack(sketches, headers), nil
}
