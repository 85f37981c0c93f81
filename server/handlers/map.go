package handlers

import (
	"context"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/server/render/mapview"
	"zigzag/server/scheduler"
)

// mapBytes is about what a page's map holds while it is made.
const mapBytes = 5 * scheduler.MiB

func makeMap(ctx context.Context, call *Call, request *protocol.MapRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	box, err := experiment.Box("box", request.Box)
	if err != nil {
		return err
	}
	turns, err := MapTurns(call.Job)
	if err != nil {
		return err
	}
	free, err := call.Job.Reserve(scheduler.Maps, mapBytes)
	if err != nil {
		return err
	}
	defer free()
	screen := mapview.Screen{Box: box, Width: request.Width, Height: request.Height, Dark: request.Dark, Words: call.Conn.Language.Words}
	return mapview.Stream(ctx, e, screen, turns, call.Reply)
}

// MapTurns declares a job long, and shares it among the workers of a map.
func MapTurns(job *scheduler.Job) (maps.Turns, error) {
	newWorker, err := job.Workers()
	return func() maps.Turn { return newWorker() }, err
}
