package cli

import (
	"context"
	"flag"

	"zigzag/engine/maps"
	"zigzag/server/render/export"
	"zigzag/surfaces/base/msg"
)

// Map prints the map that a link's key "map" asks for.
func Map(ctx context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("map", flag.ContinueOnError)
	name := flags.String("format", "table", "")
	e, l, err := openLink(flags, args, t)
	if err != nil {
		return err
	}
	format, err := findFormat(export.MapFormats, *name)
	if err != nil {
		return err
	}
	m, err := maps.Parse(e)
	if err == nil {
		err = m.Fit(ctx, nil) // it may make the map smaller
	}
	if err != nil {
		return msg.Raw(l.Translate(msg.Of(err)))
	}
	bar := newBar(m.Size(), t)
	defer bar.Finish() //nolint:errcheck // a failed progress bar is no reason to fail
	return format.Write(ctx, t.Out, e, m, export.MapOptions{
		Options: export.Options{Language: l},
		Made:    func(runs int) { _ = bar.Add(runs) },
	})
}
