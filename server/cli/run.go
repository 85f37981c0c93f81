package cli

import (
	"context"
	"flag"
	"maps"
	"slices"

	"zigzag/server/export"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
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

func findFormat[Format any](formats map[string]Format, name string) (Format, error) {
	format, known := formats[param.Fold(name)]
	if !known {
		return format, msg.Sentences(msg.T("There is no format “{id}”.", "id", msg.Quote(name)),
			msg.Suggest(param.Fold(name), slices.Sorted(maps.Keys(formats))))
	}
	return format, nil
}
