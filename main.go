// Zigzag shows how search algorithms move over two-dimensional cost surfaces.
package main

//go:generate go run ./web/generate
//go:generate go run ./web/build

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"zigzag/server"
	"zigzag/server/cli"
	"zigzag/server/scheduler"
	"zigzag/static"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

const version = "0.2.0"

const usage = `Zigzag shows how search algorithms move.

  zigzag [-addr 127.0.0.1:8080]             serve the page; -addr :8080 lets other devices in
         [-base-url URL]                    the public address behind a proxy
  zigzag site -o DIR                        write it all as static files, for any web server
  zigzag run LINK [-format table|json|csv]  print every step, and the verdicts
  zigzag map LINK [-format table|json|csv]  print basins, a sweep or many seeds, as map=… says
  zigzag figure LINK -o FILE [-size WxH]    save a picture: .svg, .pdf, .png or .gif
  zigzag figure LINK -o FILE.html           save one interactive file; LINK may be lessons/SLUG
  zigzag check LINK FILE                    compare the iterates in FILE with the first run
  zigzag list [-lang en|es|ja]              list every surface and method, with their parameters
  zigzag version
  zigzag help

The server, a site and an interactive file also take:

  -lessons DIR         add your own lessons, from a folder of Markdown files
  -no-builtin-lessons  show no others
  -share-url URL       make copied links lead to the exported site at URL

run, map, figure and check also take:

  -data FILE           fit the link's model to a CSV file
  -columns X,Y         its columns for x and y, by heading or by position

LINK is a whole URL or only its query, in quotes:

  zigzag run 'surface=rosenbrock&start=-1.2,1&run=bfgs&run=gd,eta:0.001'
`

var commands = map[string]cli.Command{
	"run":     cli.Run,
	"figure":  cli.Figure,
	"site":    cli.Site,
	"map":     cli.Map,
	"check":   cli.Check,
	"list":    cli.List,
	"version": printer("zigzag " + version + "\n"),
	"help":    printer(usage),
}

func printer(text string) cli.Command {
	return func(_ context.Context, _ []string, t cli.Terminal) error {
		_, err := fmt.Fprint(t.Out, text)
		return err
	}
}

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(scheduler.HeapGoal)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	os.Exit(execute(ctx, os.Args[1:], cli.Terminal{Out: os.Stdout, Err: os.Stderr}))
}

// execute returns the exit status: 2 for bad input, 1 for any other failure.
func execute(ctx context.Context, args []string, t cli.Terminal) int {
	err := dispatch(ctx, args, t)
	if errors.Is(err, flag.ErrHelp) {
		err = commands["help"](ctx, nil, t)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, cli.ErrDiffers) {
		return 1
	}
	_, _ = fmt.Fprintln(t.Err, "zigzag:", err)
	if _, badInput := errors.AsType[msg.Text](err); badInput {
		return 2
	}
	return 1
}

func dispatch(ctx context.Context, args []string, t cli.Terminal) error {
	if len(args) == 0 {
		return serve(ctx, args, t)
	}
	name := param.Fold(args[0])
	if command := commands[strings.TrimLeft(name, "-")]; command != nil {
		return command(ctx, args[1:], t)
	}
	if strings.HasPrefix(name, "-") {
		return serve(ctx, args, t)
	}
	return msg.Sentences(msg.T("There is no command “{id}”.", "id", msg.Quote(name)), msg.Suggest(name, slices.Sorted(maps.Keys(commands))))
}

func serve(ctx context.Context, args []string, t cli.Terminal) error {
	var config server.Config
	flags := flag.NewFlagSet("zigzag", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "")
	flags.Func("base-url", "", func(typed string) error { return cli.ParseAddress(typed, &config.BaseURL) })
	openLessons := cli.ContentFlags(flags, &config)
	err := cli.ParseOnlyFlags(flags, args)
	if err == nil {
		err = openLessons(t)
	}
	if err != nil {
		return err
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(t.Err, nil)))
	listener, err := listen(*addr)
	if err != nil {
		return err
	}
	defer listener.Close() //nolint:errcheck // Serve closes it too
	config.Listening = listener.Addr().(*net.TCPAddr).AddrPort()
	app, err := server.New(config)
	if err != nil {
		return err
	}

	_, _ = fmt.Fprintf(t.Out, "Zigzag is at %s\n", localURL(listener))
	if !static.HasLibraries() {
		slog.Info("this build has no charts, typeset mathematics, 3-D or HTML exports: run “make install” in a checkout to add them")
	}
	web := &http.Server{
		Handler: app, ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	return shutDown(web, app)
}

// shutDown gives replies that are under way a few seconds to finish.
func shutDown(web *http.Server, app *server.Server) error {
	slog.Info("shutting down")
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	err := app.Close(grace)
	if web.Shutdown(grace) != nil {
		return errors.Join(err, web.Close())
	}
	return err
}

func listen(addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, msg.T("-addr must be host:port, such as 127.0.0.1:8080, not “{typed}”.", "typed", msg.Quote(addr))
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, msg.T("Cannot listen on {addr} ({problem}). If the port is in use, choose another: zigzag -addr 127.0.0.1:8081",
			"addr", addr, "problem", errors.Unwrap(err))
	}
	return listener, nil
}

func localURL(listener net.Listener) string {
	addr := *listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + addr.String() + "/"
}
