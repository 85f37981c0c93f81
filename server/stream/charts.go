package stream

import (
	"context"

	"zigzag/server/chart"
	"zigzag/server/socket"
	"zigzag/server/style"
)

func charts(ctx context.Context, call *socket.Call) error {
	var request struct {
		linked
		Dark bool
	}
	e, err := open(call, &request)
	if err != nil {
		return err
	}
	theme := &style.Default.Light
	if request.Dark {
		theme = &style.Default.Dark
	}
	made, err := chart.Make(ctx, e, chart.Reader{Language: call.Language, Theme: theme}, call.Pass.Pace)
	if err != nil {
		return err
	}
	return call.Finish(map[string]any{"type": "charts", "charts": made}, nil)
}
