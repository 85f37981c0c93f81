package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"zigzag/server/protocol"
)

// handler is an http.HandlerFunc that may fail. A msg.Text is bad input, scheduler.ErrBusy is
// overload, and any other error is the server's fault.
type handler func(http.ResponseWriter, *http.Request) error

// withStatus is bad input that calls for a status other than 400.
type withStatus struct {
	error
	status int
}

func (e withStatus) Unwrap() error { return e.error }

// writeWait is how long a client may leave one write unread.
const writeWait = 20 * time.Second

// watchedWriter gives each write a deadline of its own, so that a reply may be long but a
// stalled reader is dropped, and remembers whether the reply has begun.
type watchedWriter struct {
	http.ResponseWriter
	begun bool
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *watchedWriter) Write(b []byte) (int, error) {
	w.begun = true
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeWait))
	return w.ResponseWriter.Write(b)
}

// recovering turns a panic into an error, so that the client gets a reply and the log an entry.
func (h handler) recovering(w http.ResponseWriter, r *http.Request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return h(w, r)
}

// answer reports a handler's error: as a page to a person, and as JSON to a program.
func (s *Server) answer(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		watched := &watchedWriter{ResponseWriter: w}
		err := h.recovering(watched, r)
		if err == nil || r.Context().Err() != nil {
			return
		}
		if watched.begun && errors.Is(err, context.Canceled) {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Cache-Control", "no-store")
		reply := protocol.NewInputError(err, languageOf(r))
		status := http.StatusBadRequest
		if special, ok := errors.AsType[withStatus](err); ok {
			status = special.status
		}
		if reply.Retry > 0 {
			status = http.StatusServiceUnavailable
			w.Header().Set("Retry-After", strconv.Itoa(reply.Retry))
		}
		if reply.Internal {
			status = http.StatusInternalServerError
			slog.Error("request failed", "path", r.URL.Path, "error", err)
		}
		if watched.begun {
			panic(http.ErrAbortHandler) // a reply cut short must not pass for a whole one
		}
		if !wantsPage(r, s.ownPath(r)) || s.errorPage(watched, r, status, reply) != nil && !watched.begun {
			_ = writeJSON(w, status, map[string]string{"error": reply.Message})
		}
	}
}

func writeJSON(w http.ResponseWriter, status int, v any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(v)
}

func logFault(err error) { slog.Error("socket request failed", "error", err) }
