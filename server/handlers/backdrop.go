package handlers

import (
	"context"
	"encoding/binary"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/render/backdrop"
	"zigzag/server/scheduler"
)

const (
	// largestSide is more than any screen's, in CSS pixels. A larger plot gets contours as fine as that.
	largestSide = 8192
	// The most that contours hold while they are made.
	fineContourBytes, draftContourBytes = 20 * scheduler.MiB, 2 * scheduler.MiB
)

func newBackdropRequest(call *Call, r *protocol.BackdropRequest) (backdrop.Request, error) {
	e, err := call.Parse(r.Link)
	if err != nil {
		return backdrop.Request{}, err
	}
	reserve := func(draft bool) (func(), error) {
		if draft {
			return call.Job.Reserve(scheduler.DraftContours, draftContourBytes)
		}
		return call.Job.Reserve(scheduler.FineContours, fineContourBytes)
	}
	box, err := experiment.Box("box", r.Box)
	return backdrop.Request{
		Problem: &e.Problem, Key: e.Key, Box: box, Draft: r.Draft, Shows: e.View.Shows,
		Cache: call.Conn.service.Backdrops, Yield: call.Job.Yield, Reserve: reserve,
		Width: int(min(max(r.Width, 1), largestSide)), Height: int(min(max(r.Height, 1), largestSide)),
		Step: int(min(max(r.Step, 0), engine.MaxSteps)),
	}, err
}

func contours(ctx context.Context, call *Call, r *protocol.BackdropRequest) error {
	request, err := newBackdropRequest(call, r)
	if err != nil {
		return err
	}
	if r.Reached != nil {
		request.Reached = []r2.Vec{{X: r.Reached[0], Y: r.Reached[1]}}
	}
	return backdrop.Make(ctx, request, func(b *backdrop.Backdrop) error {
		var unproved *float64
		if engine.Finite(b.Unproved) {
			unproved = &b.Unproved
		}
		return call.Reply(protocol.Backdrop{
			Box: protocol.NewBox(b.Box), Scale: b.Scale, Levels: notNil(b.Levels), Shades: b.Shades, Validation: b.Validation,
			Marks: protocol.NewMarks(b.Marks, protocol.DigitsFor(b.Box), call.Conn.Language), Coarse: b.Coarse, Unproved: unproved,
			Labels: contourLabels(b, request),
		}, b.Payload, !b.Coarse)
	})
}

func contourLabels(b *backdrop.Backdrop, r backdrop.Request) (labels []protocol.ContourLabel) {
	if r.Draft {
		return nil
	}
	for _, label := range b.Labels(r.Box, r2.Vec{X: float64(r.Width), Y: float64(r.Height)}) {
		labels = append(labels, protocol.NewContourLabel(label.Text, label.Places, b.Box))
	}
	return labels
}

func mesh(ctx context.Context, call *Call, r *protocol.MeshRequest) error {
	request, err := newBackdropRequest(call, &protocol.BackdropRequest{Link: r.Link, Box: r.Box, Step: r.Step})
	if err != nil {
		return err
	}
	m, err := backdrop.MakeMesh(ctx, request)
	if err != nil {
		return err
	}
	grid, err := binary.Append(nil, binary.LittleEndian, m.Grid)
	if err != nil {
		return err
	}
	return call.Finish(protocol.Mesh{
		Box: protocol.NewBox(m.Box), Size: m.Size, Costs: notNil(m.Costs), Heights: notNil(m.Heights), Contours: notNil(m.Contours),
	}, grid)
}

// notNil makes an empty list [] in JSON, and not null.
func notNil(list []float64) []float64 { return append([]float64{}, list...) }
