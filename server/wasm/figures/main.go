//go:build js

// Command figures draws an exported site's figures. Its fonts are large, so it is apart from the engine.
package main

import (
	"context"
	"io"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/server/handlers"
	"zigzag/server/protocol"
	"zigzag/server/render/figure"
	"zigzag/server/wasm"
)

func main() { wasm.Serve(write) }

func write(ctx context.Context, call *handlers.Call, request *protocol.FileRequest, w io.Writer) (string, error) {
	name := strings.TrimPrefix(request.Name, "figure.")
	format, err := figure.FindFormat(name)
	if err != nil {
		return "", err
	}
	e, err := call.Parse(request.Query)
	if err != nil {
		return "", err
	}
	options := figure.Options{Dictionary: call.Conn.Language.Words, Yield: call.Job.Yield}
	if options.Width, options.Height, err = format.ParseSize(experiment.Lookup(request.Query, "size")); err != nil {
		return "", err
	}
	return format.MediaType, figure.Write(ctx, w, e, name, options)
}
