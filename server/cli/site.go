package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"strings"

	"zigzag/server"
	"zigzag/surfaces/base/msg"
)

// ContentFlags declares the flags that the server, a site and an interactive file have in common.
// The function that it returns reads the lessons, once the flags have been parsed.
func ContentFlags(flags *flag.FlagSet, config *server.Config) (open func(Terminal) error) {
	flags.Func("share-url", "", func(typed string) error {
		var address url.URL
		// People copy the address of the site's first page.
		typed, _, _ = strings.Cut(typed, "?")
		err := ParseAddress(strings.TrimSuffix(strings.TrimSpace(typed), "/index.html"), &address)
		config.ShareURL = strings.TrimRight(address.String(), "/")
		return err
	})
	folder, noBuiltIn := flags.String("lessons", "", ""), flags.Bool("no-builtin-lessons", false, "")
	return func(t Terminal) (err error) {
		config.Lessons, err = OpenLessons(*folder, *noBuiltIn, t)
		return err
	}
}

// ParseAddress reads the public address of a server or a site.
func ParseAddress(typed string, into *url.URL) error {
	u, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.RawQuery != "" || u.Fragment != "" || strings.ContainsAny(u.Path, "{}*") {
		return errors.New("it must be an address such as https://example.org/zigzag")
	}
	*into = *u
	return nil
}

// withServer gives work a server that listens nowhere, whose pages it can write out.
func withServer(ctx context.Context, config server.Config, work func(*server.Server) error) error {
	s, err := server.New(config)
	if err != nil {
		return err
	}
	return errors.Join(work(s), s.Close(context.WithoutCancel(ctx)))
}

// Site writes the whole product as static files.
func Site(ctx context.Context, args []string, t Terminal) error {
	var config server.Config
	flags := flag.NewFlagSet("site", flag.ContinueOnError)
	folder, openLessons := flags.String("o", "", ""), ContentFlags(flags, &config)
	if err := ParseOnlyFlags(flags, args); err != nil {
		return err
	}
	if *folder == "" {
		return msg.T("Name the folder to write with -o, such as -o site.")
	}
	if err := openLessons(t); err != nil {
		return err
	}
	return withServer(ctx, config, func(s *server.Server) error {
		err := s.WriteSite(ctx, *folder)
		if err == nil {
			_, err = fmt.Fprintf(t.Out, "The site is in %s. Upload that folder to any web server.\n", *folder)
		}
		return err
	})
}
