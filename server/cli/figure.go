package cli

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"zigzag/server/render/figure"
	"zigzag/surfaces/base/msg"
)

// Figure draws a link into a file, whose extension gives the format.
func Figure(ctx context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("figure", flag.ContinueOnError)
	path, size := flags.String("o", "", ""), flags.String("size", "", "")
	e, l, err := openLink(flags, args, t)
	if err != nil {
		return err
	}
	if *path == "" {
		return msg.T("Name the file to write with -o, such as -o figure.svg, figure.pdf, figure.png or figure.gif.")
	}
	name := strings.TrimPrefix(filepath.Ext(*path), ".")
	format, err := figure.FindFormat(name)
	if err != nil {
		return err
	}
	options := figure.Options{Dictionary: l.Words}
	if options.Width, options.Height, err = format.ParseSize(*size); err != nil {
		return err
	}

	// The file is written only once the figure is whole, so a failure spoils no earlier one.
	var file bytes.Buffer
	bar := newBar(100, t)
	options.Progress = func(done float64) { _ = bar.Set(int(100 * done)) }
	err = figure.Write(ctx, &file, e, name, options)
	_ = bar.Finish()
	if problem, refused := errors.AsType[msg.Text](err); refused {
		return msg.Raw(l.Translate(problem))
	} else if err != nil {
		return err
	}
	if omitted := figure.Omitted(e); !omitted.IsZero() {
		_, _ = fmt.Fprintln(t.Err, "zigzag:", l.Translate(omitted))
	}
	if err := os.WriteFile(*path, file.Bytes(), 0o666); err != nil {
		return msg.T("Cannot write the figure: {problem}", "problem", err.Error())
	}
	return nil
}
