package server

import (
	"io"
	"net/http"

	qr "github.com/piglig/go-qr"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/handlers"
	"zigzag/server/lang"
	"zigzag/server/render/export"
	"zigzag/server/scheduler"
	"zigzag/surfaces/base/msg"
)

// quickWork is the estimated work, in nanoseconds, below which a request does not count as long.
const quickWork = 1e6

func (s *Server) apiRun(format, contentType string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		e, err := s.parse(r, r.URL.RawQuery)
		if err != nil {
			return err
		}
		job := s.apiJobs.Start(r.Context())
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
		job := s.apiJobs.Start(r.Context())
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

// maxQR is the most bytes in a QR code that a phone can still read from a screen.
const maxQR = 1200

func apiQR(w http.ResponseWriter, r *http.Request) error {
	text := experiment.Lookup("?"+r.URL.RawQuery, "text")
	if text == "" {
		return msg.T("Give the text for the QR code as “text”.")
	}
	if len(text) > maxQR {
		return msg.T("This link is too long for a QR code: it has {size} bytes, and the limit is {limit}.", "size", len(text), "limit", maxQR)
	}
	code, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	return code.WriteAsSVG(qr.NewQrCodeImgConfig(1, 4, qr.WithOptimalSVG()), w)
}
