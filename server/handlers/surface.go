package handlers

import (
	"context"
	"encoding/binary"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/server/render/backdrop"
	"zigzag/server/socket"
)

// largestSide is more than any screen's, in CSS pixels; a larger plot gets contours as fine as that.
const largestSide = 8192

func openSurface(call *socket.Call) (backdrop.Request, error) {
	var request struct {
		linked
		Box                 [4]float64
		Width, Height, Step float64
		Draft               bool
	}
	e, err := open(call, &request)
	if err != nil {
		return backdrop.Request{}, err
	}
	box, err := experiment.Box("box", request.Box)
	return backdrop.Request{
		Problem: &e.Problem, Key: e.Key, Box: box, Draft: request.Draft, Shows: e.View.Shows, Pace: call.Pass.Pace,
		Width: int(min(max(request.Width, 1), largestSide)), Height: int(min(max(request.Height, 1), largestSide)),
		Step: int(min(max(request.Step, 0), engine.MaxSteps)),
	}, err
}

type backdropHeader struct {
	Type       string          `json:"type"`
	Box        protocol.Box    `json:"box"`
	Scale      int             `json:"scale"`
	Levels     []float64       `json:"levels"`
	Shades     []float64       `json:"shades"`
	Validation int             `json:"validation"`
	Marks      []protocol.Mark `json:"marks"`
	Coarse     bool            `json:"coarse,omitempty"`
}

func contours(ctx context.Context, call *socket.Call) error {
	request, err := openSurface(call)
	if err != nil {
		return err
	}
	return backdrop.Make(ctx, request, func(b *backdrop.Backdrop) error {
		return call.Reply(backdropHeader{
			"backdrop", protocol.NewBox(b.Box), b.Scale, append([]float64{}, b.Levels...), b.Shades, b.Validation,
			protocol.NewMarks(b.Marks, protocol.DigitsFor(b.Box), call.Language), b.Coarse,
		}, b.Payload, !b.Coarse)
	})
}

type meshHeader struct {
	Type     string       `json:"type"`
	Box      protocol.Box `json:"box"`
	Size     int          `json:"size"`
	Costs    []float64    `json:"costs"`
	Heights  []float64    `json:"heights"`
	Contours []float64    `json:"contours"`
}

func mesh(ctx context.Context, call *socket.Call) error {
	request, err := openSurface(call)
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
	return call.Finish(meshHeader{
		"mesh", protocol.NewBox(m.Box), m.Size,
		append([]float64{}, m.Costs...), append([]float64{}, m.Heights...), append([]float64{}, m.Contours...),
	}, grid)
}
