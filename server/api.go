package server

import (
	"net/http"

	qr "github.com/piglig/go-qr"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/render/export"
	"zigzag/surfaces/base/msg"
)

// quickWork is the estimated work, in nanoseconds, below which a request does not count as long.
const quickWork = 1e6

// parse reads the link in a query, taking turns if that is long work.
func (s *Server) parse(r *http.Request, query string) (*experiment.Experiment, error) {
	pass := s.apiGate.Enter(r.Context())
	defer pass.Close()
	return experiment.Reader{Wait: pass.Wait}.Parse("?" + query)
}

func (s *Server) apiRun(format, contentType string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		e, err := s.parse(r, r.URL.RawQuery)
		if err != nil {
			return err
		}
		pass := s.apiGate.Enter(r.Context())
		defer pass.Close()
		options := export.Options{Language: lang.Match(e.Lang)} // the link alone decides, so that it always gives the same reply
		if e.Work() > quickWork {
			if err := pass.Admit(); err != nil {
				return err
			}
			options.Pace = pass.Pace
		}
		w.Header().Set("Content-Type", contentType)
		return export.Formats[format].Write(r.Context(), pass.Writer(w), e, options)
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
