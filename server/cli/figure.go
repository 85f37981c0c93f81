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

	"zigzag/server"
	"zigzag/server/render/figure"
	"zigzag/surfaces/base/msg"
)

// Figure draws a link into a file, whose extension gives the format.
func Figure(ctx context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("figure", flag.ContinueOnError)
	path, size := flags.String("o", "", ""), flags.String("size", "", "")
	data := dataFlags(flags)
	var config server.Config
	openLessons := ContentFlags(flags, &config)
	link, err := oneLink(flags, args)
	if err != nil {
		return err
	}
	if err := openLessons(t); err != nil {
		return err
	}
	e, l, err := readLink(link, config.Lessons, data, t)
	if err != nil {
		return err
	}
	if *path == "" {
		return msg.T("Name the file to write with -o, such as -o figure.svg, figure.pdf, figure.png or figure.gif.")
	}
	name := strings.TrimPrefix(filepath.Ext(*path), ".")
	if strings.EqualFold(name, "html") || strings.EqualFold(name, "htm") {
		if *size != "" {
			return msg.T("An interactive file fills its window or its frame, so it takes no -size.")
		}
		if data.name != "" {
			if link = e.Link(); e.Data.Outside {
				return msg.T("An interactive file keeps its rows in its link, and these are too many. Use fewer, or write a figure such as .svg.")
			}
		}
		return withServer(ctx, config, func(s *server.Server) error {
			file, err := s.File(ctx, link)
			if err != nil {
				return err
			}
			return saveFigure(*path, file)
		})
	}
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
	return saveFigure(*path, file.Bytes())
}

func saveFigure(path string, file []byte) error {
	if err := os.WriteFile(path, file, 0o666); err != nil {
		return msg.T("Cannot write the figure: {problem}", "problem", err.Error())
	}
	return nil
}
