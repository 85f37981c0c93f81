package server

import (
	"io"
	"net/http"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/handlers"
	"zigzag/server/lang"
	"zigzag/server/render/export"
	"zigzag/server/render/qr"
	"zigzag/server/scheduler"
)

// quickWork is the estimated work, in nanoseconds, below which a request does not count as long.
const quickWork = 1e6

func (s *Server) apiRun(format, contentType string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		e, err := s.parse(r, r.URL.RawQuery)
		if err != nil {
			return err
		}
		job := startJob(r.Context(), s.apiJobs, e)
		defer job.Close()
		options := export.Options{Language: lang.Match(e.Lang)} // the link alone decides, so that it always gives the same reply
		if e.Work() > quickWork {
			if err := job.Acquire(); err != nil {
				return err
			}
			options.Yield = job.Yield
		}
		w.Header().Set("Content-Type", contentType)
		return export.Formats[format].Write(r.Context(), releasingWriter{w, job}, e, options)
	}
}

// releasingWriter releases the job's core before each write, so that a slow reader holds none.
type releasingWriter struct {
	w   io.Writer
	job *scheduler.Job
}

func (r releasingWriter) Write(b []byte) (int, error) {
	r.job.Release()
	return r.w.Write(b)
}

func (s *Server) apiMap(format, contentType string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		e, err := s.parse(r, r.URL.RawQuery)
		if err != nil {
			return err
		}
		m, err := maps.Parse(e)
		if err != nil {
			return err
		}
		job := startJob(r.Context(), s.apiJobs, e)
		defer job.Close()
		turns, err := handlers.MapTurns(job)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", contentType)
		options := export.MapOptions{Options: export.Options{Language: lang.Match(e.Lang)}, Turns: turns}
		return export.MapFormats[format].Write(r.Context(), w, e, m, options)
	}
}

func apiCatalog(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, export.NewCatalog(lang.Match(experiment.Lookup(r.URL.RawQuery, "lang"))))
}

func apiQR(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", qr.MediaType)
	return qr.Write(w, r.URL.RawQuery)
}
