package server

import (
	"net/http"

	"zigzag/engine/maps"
	"zigzag/server/lang"
	"zigzag/server/render/export"
)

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
		pass := s.apiGate.Enter(r.Context())
		defer pass.Close()
		if err := pass.Admit(); err != nil {
			return err
		}
		w.Header().Set("Content-Type", contentType)
		return export.MapFormats[format].Write(r.Context(), w, e, m, export.MapOptions{
			Options: export.Options{Language: lang.Match(e.Lang)},
			Turns:   func() maps.Turn { return pass.Share() },
		})
	}
}
