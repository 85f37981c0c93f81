package cli

import (
	"context"
	"flag"

	"zigzag/server/render/export"
)

// Run prints the steps and the verdicts of a link's runs.
func Run(ctx context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	name := flags.String("format", "table", "")
	e, l, err := openLink(flags, args, t)
	if err != nil {
		return err
	}
	format, err := findFormat(export.Formats, *name)
	if err != nil {
		return err
	}
	return format.Write(ctx, t.Out, e, export.Options{Language: l})
}
