package handlers

import (
	"cmp"
	"context"

	"zigzag/server/protocol"
	"zigzag/server/render/chart"
	"zigzag/server/render/style"
)

const defaultTypeSize = 12

func charts(ctx context.Context, call *Call, request *protocol.ChartsRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	reader := chart.Reader{
		Language: call.Conn.Language, Theme: &style.Default.Light, TypeSize: int(cmp.Or(request.TypeSize, defaultTypeSize)),
	}
	made, err := chart.Make(ctx, e, reader, call.Job.Yield)
	if err != nil {
		return err
	}
	return call.Finish(protocol.Charts{Charts: made}, nil)
}
