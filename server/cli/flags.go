package cli

import (
	"errors"
	"flag"
	"io"
	"maps"
	"slices"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// parseFlags reads flags that come before or after the other arguments, and returns those.
func parseFlags(flags *flag.FlagSet, args []string) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, msg.T("{problem}. See “zigzag help”.", "problem", err.Error())
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// ParseOnlyFlags reads the flags of a command that takes nothing else.
func ParseOnlyFlags(flags *flag.FlagSet, args []string) error {
	rest, err := parseFlags(flags, args)
	if len(rest) > 0 {
		return msg.T("“{typed}” was not expected. See “zigzag help”.", "typed", msg.Quote(rest[0]))
	}
	return err
}

func findFormat[Format any](formats map[string]Format, name string) (Format, error) {
	format, known := formats[param.Fold(name)]
	if !known {
		return format, msg.Sentences(msg.T("There is no format “{id}”.", "id", msg.Quote(name)),
			msg.Suggest(param.Fold(name), slices.Sorted(maps.Keys(formats))))
	}
	return format, nil
}
