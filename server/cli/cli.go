// Package cli holds the subcommands that work without a server.
package cli

import (
	"context"
	"flag"
	"fmt"
	"io"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/lessons"
	"zigzag/surfaces/base/msg"
)

// Terminal is where a command writes.
type Terminal struct{ Out, Err io.Writer }

// Command is a subcommand. An error that is a msg.Text is bad input.
type Command func(ctx context.Context, args []string, t Terminal) error

// openLink reads a command's flags and its one link, and prints the link's warnings.
func openLink(flags *flag.FlagSet, args []string, t Terminal) (*experiment.Experiment, *lang.Language, error) {
	data := dataFlags(flags)
	link, err := oneLink(flags, args)
	if err != nil {
		return nil, nil, err
	}
	return readLink(link, nil, data, t)
}

func oneLink(flags *flag.FlagSet, args []string) (string, error) {
	links, err := parseFlags(flags, args)
	if err != nil {
		return "", err
	}
	if len(links) != 1 {
		return "", msg.T("Give one link, in quotes: zigzag {command} 'surface=rosenbrock&run=bfgs'", "command", flags.Name())
	}
	return links[0], nil
}

// readLink parses a link or a lesson's address, with the rows of a file if the flags give one.
func readLink(link string, library *lessons.Library, data *dataFile, t Terminal) (*experiment.Experiment, *lang.Language, error) {
	l := lang.Match(experiment.Lookup(link, "lang"))
	var e *experiment.Experiment
	var rows *experiment.Rows
	link, err := library.Resolve(link)
	if err == nil {
		rows, err = data.rows(link, t, l)
	}
	if err == nil {
		e, err = experiment.Reader{Rows: rows}.Parse(link)
	}
	if err != nil {
		return nil, nil, msg.Raw(l.Translate(msg.Of(err)))
	}
	warn(t, l, e.Warnings)
	return e, l, nil
}

func warn(t Terminal, l *lang.Language, warnings []msg.Text) {
	for _, warning := range warnings {
		_, _ = fmt.Fprintln(t.Err, "zigzag:", l.Translate(warning))
	}
}
