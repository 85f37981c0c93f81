package handlers

import (
	"context"

	"zigzag/server/protocol"
	"zigzag/surfaces"
)

func fit(_ context.Context, call *Call, request *protocol.FitRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	if err := call.Job.Yield(); err != nil {
		return err
	}
	return call.Finish(protocol.Fit{Misfit: e.Misfit(), Curve: e.CouldBeCurve(), Stock: surfaces.IsStockDomain(e.Surface.Domain)}, nil)
}
