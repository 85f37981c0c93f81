package handlers

import (
	"context"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/render/mapview"
	"zigzag/server/scheduler"
	"zigzag/server/socket"
)

func manyRuns(ctx context.Context, call *socket.Call) error {
	var request struct {
		linked
		Box           [4]float64
		Width, Height float64
		Dark          bool
	}
	e, err := open(call, &request)
	if err != nil {
		return err
	}
	box, err := experiment.Box("box", request.Box)
	if err != nil {
		return err
	}
	if err := call.Pass.Admit(); err != nil {
		return err
	}
	if !mapRoom.TryAcquire(1) { // a map may last half a minute: too long to wait in silence
		return scheduler.ErrBusy
	}
	defer mapRoom.Release(1)
	screen := mapview.Screen{Box: box, Width: request.Width, Height: request.Height, Dark: request.Dark, Words: call.Language.Words}
	return mapview.Stream(ctx, e, screen, func() maps.Turn { return call.Pass.Share() }, call.Reply)
}
