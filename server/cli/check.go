package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"zigzag/engine/experiment"
	"zigzag/engine/iterates"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/table"
)

// ErrDiffers ends a check that found a difference. The check has said what it is.
var ErrDiffers = errors.New("the iterates differ")

// Check compares the iterates in a file with a link's first run.
func Check(ctx context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	data := dataFlags(flags)
	args, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(args) != 2 {
		return msg.T("Give a link, in quotes, and a file: zigzag check 'surface=rosenbrock&run=gd,eta:0.001' iterates.csv")
	}
	e, l, err := readLink(args[0], nil, data, t)
	if err != nil {
		return err
	}
	text, err := readTable(args[1])
	if err != nil {
		return msg.Raw(l.Translate(msg.Of(err)))
	}
	reference := e.Reference(0)
	path, notes, err := iterates.Read(text, reference.Problem)
	if err == nil {
		err = experiment.CheckWork(path.Work(reference))
	}
	if err != nil {
		return msg.Raw(args[1] + ": " + l.Translate(msg.Of(err)))
	}
	warn(t, l, notes)
	comparison, err := path.Compare(iterates.RunnerFor(ctx, nil), []iterates.Reference{reference})
	if err == nil {
		_, err = fmt.Fprintln(t.Out, l.Translate(comparison.Text()))
	}
	if err == nil && !comparison.Agrees {
		return ErrDiffers
	}
	return err
}

// readTable returns a file's text. A file that cannot be read is bad input.
func readTable(name string) (text string, err error) {
	file, err := os.Open(name)
	if err == nil {
		text, err = table.Decode(file)
		err = errors.Join(err, file.Close())
	}
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return "", msg.T("Cannot read {file}: {problem}.", "file", name, "problem", cause.Err.Error())
	}
	return text, err
}
