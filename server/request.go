package server

import (
	"context"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/scheduler"
)

// languageOf returns the language that a request's "lang" names, or else the one that its browser prefers.
func languageOf(r *http.Request) *lang.Language {
	return lang.Match(experiment.Lookup(r.URL.RawQuery, "lang"), r.Header.Get("Accept-Language"))
}

// routeEscaped makes chi match the path as it was sent. By default, chi unescapes some paths and
// not others, so a handler could not tell whether its parameters still need it.
func routeEscaped(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		chi.RouteContext(r.Context()).RoutePath = r.URL.EscapedPath()
		next.ServeHTTP(w, r)
	})
}

// pathParam returns a part of the request's path, unescaped.
func pathParam(r *http.Request, name string) string {
	value, _ := url.PathUnescape(chi.URLParam(r, name)) // net/http has refused a bad escape
	return value
}

// parse reads the link in a query, taking turns if that is long work.
func (s *Server) parse(r *http.Request, query string) (*experiment.Experiment, error) {
	return s.parseLink(r.Context(), query)
}

func (s *Server) parseLink(ctx context.Context, query string) (*experiment.Experiment, error) {
	job := s.apiJobs.Start(ctx)
	defer job.Close()
	return s.service.Parse(job, "?"+query)
}

// startJob starts work on an experiment that was read by another job.
func startJob(ctx context.Context, group *scheduler.Group, e *experiment.Experiment) *scheduler.Job {
	job := group.Start(ctx)
	_ = job.Hold(e.Bytes()) // only a long job is refused
	return job
}
