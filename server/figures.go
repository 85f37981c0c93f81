package server

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/handlers"
	"zigzag/server/lang"
	"zigzag/server/render/figure"
	"zigzag/server/scheduler"
)

func (s *Server) apiFigure(w http.ResponseWriter, r *http.Request) error {
	name, link := chi.URLParam(r, "format"), "?"+r.URL.RawQuery
	if strings.EqualFold(name, "html") {
		return s.apiFile(w, r)
	}
	format, err := figure.FindFormat(name)
	if err != nil {
		return withStatus{err, http.StatusNotFound}
	}
	e, err := s.parse(r, r.URL.RawQuery)
	if err != nil {
		return err
	}
	// The link alone decides the language, so that it always gives the same file.
	options := figure.Options{Dictionary: lang.Match(e.Lang).Words, Link: cmp.Or(s.config.ShareURL, s.origin(r)) + "/?" + e.Link()}
	if options.Width, options.Height, err = format.ParseSize(experiment.Lookup(link, "size")); err != nil {
		return err
	}
	file, err := s.drawFigure(r.Context(), e, name, options)
	if err != nil {
		return err
	}
	h := w.Header()
	h.Set("Content-Type", format.MediaType)
	h.Set("Cache-Control", "public, max-age=3600")
	// An SVG that is opened on its own needs its embedded images.
	h.Set("Content-Security-Policy", "default-src 'none'; img-src data:")
	return s.writeFile(w, r, file)
}

// drawFigure takes turns with other work, and keeps what it has drawn. The options must give a size and the link.
func (s *Server) drawFigure(ctx context.Context, e *experiment.Experiment, name string, options figure.Options) ([]byte, error) {
	format, err := figure.FindFormat(name)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintln(format.MediaType, options.Width, options.Height, options.Wordless, options.NoRuns, options.Link)
	return s.figures.Get(ctx, key, func() ([]byte, error) {
		job := startJob(ctx, s.figureJobs, e)
		defer job.Close()
		free, err := job.Reserve(scheduler.Figures, format.Memory(e, options.Width, options.Height))
		if err != nil {
			return nil, err
		}
		defer free()
		if err := job.Acquire(); err != nil {
			return nil, err
		}
		var file bytes.Buffer
		options.Yield, options.Backdrops = job.Yield, s.service.Backdrops
		options.Workers = func() (maps.Turns, error) { return handlers.MapTurns(job) }
		err = figure.Write(ctx, &file, e, name, options)
		return file.Bytes(), err
	})
}

// fileChunk is how much of a file a reader must take at a time, so as not to count as stalled.
const fileChunk = 64 << 10

// writeFile sends a file that is in memory, and counts it among the replies that wait to be sent.
func (s *Server) writeFile(w http.ResponseWriter, r *http.Request, file []byte) error {
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	client := s.service.Scheduler.NewClient(cancel)
	free, err := client.HoldReply(&file[0], len(file))
	if err != nil {
		return err
	}
	defer free()
	interrupt := func() { _ = http.NewResponseController(w).SetWriteDeadline(time.Now()) }
	defer context.AfterFunc(ctx, interrupt)()
	for chunk := range slices.Chunk(file, fileChunk) {
		err := client.Write(func() error {
			_, err := w.Write(chunk)
			return err
		})
		if err != nil || ctx.Err() != nil {
			return context.Canceled // the reader has gone, or has been dropped
		}
	}
	return nil
}
