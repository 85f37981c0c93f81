package handlers

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

func draft(ctx context.Context, call *Call, request *protocol.DraftRequest) error {
	service := call.Conn.service
	service.Scheduler.NoteDrag()
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	var headers []protocol.Draft
	var payload []byte
	err = withHistories(call.Job, e, func() (err error) {
		headers, payload, err = service.Draft(ctx, e, request.Screen, request.PanelsOf, call.Job, call.Conn.Language)
		return err
	})
	if err != nil {
		return err
	}
	return call.Finish(protocol.DraftReply{Draft: headers[0]}, payload)
}

// Draft runs the experiment, and returns its paths thinned for a screen, with a header in each language.
// panelsOf is as in a DraftRequest. Without a job, it takes no turns.
func (s *Service) Draft(
	ctx context.Context, e *experiment.Experiment, screen protocol.Screen, panelsOf int, job *scheduler.Job, languages ...*lang.Language,
) ([]protocol.Draft, []byte, error) {
	spacing := screen.Spacing()
	if min(spacing.X, spacing.Y) <= 0 || !engine.Finite(1/spacing.X+1/spacing.Y) {
		return nil, nil, msg.T("A draft’s “quantum” must be above 0.")
	}
	centre := r2.Vec{X: screen.Centre[0], Y: screen.Centre[1]}
	reach := r2.Scale(1000, spacing)
	digits := protocol.DigitsFor(r2.Box{Min: r2.Sub(centre, reach), Max: r2.Add(centre, reach)})

	var yield func() error
	if job != nil {
		yield = job.Yield
	}
	s.computed.Add(1)
	headers := make([]protocol.Draft, len(languages))
	for j := range headers {
		headers[j] = protocol.Draft{Grid: screen.Grid, Runs: make([]protocol.DraftRun, len(e.Runs))}
	}
	sketches, held := make([]*protocol.Sketch, len(e.Runs)), e.Bytes()
	for i, r := range e.Runs {
		sketches[i] = protocol.NewSketch(screen.Grid)
		observer := engine.Observer{Steps: e.Problem.ForPicture(sketches[i].Add), Yield: yield}
		if i < len(screen.At) {
			observer.Watch = &engine.Watch{From: r.Steps, Stride: engine.MaxSteps + 1, Shows: e.View.Shows, Phase: e.View.Phase, Panels: i+1 == panelsOf}
			observer.Watch.Detail = func(d *engine.Detail) bool {
				for j, l := range languages {
					headers[j].Runs[i].Detail = protocol.EncodeDetail(d, digits, false, l)
				}
				return true
			}
			if at := screen.At[i]; at >= 0 {
				observer.Watch.From = min(at, r.Steps)
				sketches[i].Shown = observer.Watch.From
			}
		}
		outcome, err := engine.Run(ctx, &e.Problem, &r.Setup, observer)
		if err == nil && observer.Watch != nil && headers[0].Runs[i].Detail == nil {
			// The run ended sooner, and only now is its last step known.
			observer.Watch.From = outcome.Steps
			_, err = engine.Run(ctx, &e.Problem, &r.Setup, engine.Observer{Watch: observer.Watch, Yield: yield, Terse: true})
		}
		if err == nil && job != nil && i < len(e.Runs)-1 { // it is kept while the later runs are made
			held += sketches[i].Size() + cap(headers[0].Runs[i].Detail)
			err = job.Hold(held)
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
