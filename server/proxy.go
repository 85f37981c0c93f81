package server

import (
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"zigzag/engine/experiment"
	"zigzag/server/handlers"
	"zigzag/surfaces/base/msg"
)

// proxyLog logs the usual mistakes in setting up a proxy. Anyone can send the requests that show
// them, so each kind is logged once a minute at most.
type proxyLog struct {
	// kinds holds a *rate.Sometimes for each English sentence.
	kinds sync.Map
}

func (l *proxyLog) warn(advice msg.Text) {
	kind, _ := l.kinds.LoadOrStore(advice.English, &rate.Sometimes{Interval: time.Minute})
	kind.(*rate.Sometimes).Do(func() { slog.Warn(advice.In(nil)) })
}

func prefixAdvice(prefix string) msg.Text {
	return msg.T("If you run this site behind a proxy, under “{prefix}”, start Zigzag with -base-url and the site’s whole public address, that path included.",
		"prefix", msg.Quote(prefix))
}

// filesAdvice stands in every page, and the page's styles hide it.
var filesAdvice = msg.T("This page’s styles and scripts did not load. If you run this site behind a proxy, start Zigzag with -base-url and the site’s whole public address, such as -base-url https://example.org/zigzag.")

func originAdvice(origin, host string) msg.Text {
	return msg.T("The page at “{origin}” cannot connect, because its requests reach Zigzag as “{host}”. If you run this site behind a proxy, start Zigzag with -base-url and the site’s whole public address, or make the proxy pass the Host header on.",
		"origin", msg.Quote(origin), "host", msg.Quote(host))
}

var upgradeAdvice = msg.T("The server answers, but websockets do not reach it. If you run this site behind a proxy, make the proxy use HTTP/1.1 and pass the Upgrade and Connection headers on, as docs/nginx.conf does.")

// allowsOrigin reports whether a page may open the socket. It may from the host that it asks, and
// from the public one, which is what the browser sees when a proxy rewrites Host.
func (s *Server) allowsOrigin(origin string, r *http.Request) bool {
	page, err := url.Parse(origin)
	return origin == "" || err == nil && page.Host != "" &&
		(strings.EqualFold(page.Host, r.Host) || strings.EqualFold(page.Host, s.config.BaseURL.Host))
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// The upgrade needs the connection's own writer, not the one that answer wraps.
	s.answer(func(http.ResponseWriter, *http.Request) error {
		if origin := r.Header.Get("Origin"); !s.allowsOrigin(origin, r) {
			s.proxyLog.warn(originAdvice(origin, r.Host))
			return withStatus{originAdvice(origin, r.Host), http.StatusForbidden}
		}
		if !websocket.IsWebSocketUpgrade(r) {
			if r.Header.Get("Sec-WebSocket-Key") != "" { // it set out as an upgrade
				s.proxyLog.warn(upgradeAdvice)
			}
			return upgradeAdvice
		}
		return s.hub.Serve(w, r, handlers.Peer{Language: languageOf(r), Class: r.URL.Query().Get("class")})
	})(w, r)
}

// socketAdvice tells a page why its socket does not open. A script cannot read a refused handshake.
func (s *Server) socketAdvice(w http.ResponseWriter, r *http.Request) error {
	advice := upgradeAdvice
	if origin := experiment.Lookup("?"+r.URL.RawQuery, "origin"); !s.allowsOrigin(origin, r) {
		advice = originAdvice(origin, r.Host)
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, err := w.Write([]byte(languageOf(r).Translate(advice)))
	return err
}

// filesMissing is the query of an image in templates/_files.html, which only a page without its
// styles loads. The address is relative to the page's own, since the server's may be the mistake.
const filesMissing = "files=missing"

func (s *Server) noteMissingFiles(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != filesMissing {
			next.ServeHTTP(w, r)
			return
		}
		s.proxyLog.warn(filesAdvice)
		w.WriteHeader(http.StatusNoContent)
	})
}
