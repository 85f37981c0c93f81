//go:build js

// Command core is the engine of an exported site or file. Every reader downloads it, so it must stay small.
package main

import (
	"context"
	"io"

	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/server/render/export"
	"zigzag/server/render/qr"
	"zigzag/server/wasm"
	"zigzag/surfaces/base/msg"
)

func main() { wasm.Serve(write) }

func write(ctx context.Context, call *handlers.Call, request *protocol.FileRequest, w io.Writer) (string, error) {
	switch request.Name {
	case "qr.svg":
		return qr.MediaType, qr.Write(w, request.Query)
	case "run":
		return "application/json", writeRun(ctx, call, request.Query, "json", w)
	case "run.csv":
		return "text/csv", writeRun(ctx, call, request.Query, "csv", w)
	}
	return "", msg.T("There is no format “{id}”.", "id", msg.Quote(request.Name))
}

func writeRun(ctx context.Context, call *handlers.Call, link, format string, w io.Writer) error {
	e, err := call.Parse(link)
	if err != nil {
		return err
	}
	return export.Formats[format].Write(ctx, w, e, export.Options{Language: call.Conn.Language, Yield: call.Job.Yield})
}
