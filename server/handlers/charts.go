package handlers

import (
	"context"

	"zigzag/server/render/chart"
	"zigzag/server/render/style"
	"zigzag/server/socket"
)

func charts(ctx context.Context, call *socket.Call) error {
	request := struct {
		linked
		Dark     bool
		TypeSize uint8
	}{TypeSize: 12}
	e, err := open(call, &request)
	if err != nil {
		return err
	}
	theme := style.Default.Theme(request.Dark)
	made, err := chart.Make(ctx, e, chart.Reader{Language: call.Language, Theme: theme, TypeSize: int(request.TypeSize)}, call.Pass.Pace)
	if err != nil {
		return err
	}
	return call.Finish(map[string]any{"type": "charts", "charts": made}, nil)
}
