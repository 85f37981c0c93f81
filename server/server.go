// Package server is Zigzag's HTTP side: the page, its websocket and the API.
package server

import (
	"context"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"zigzag/server/class"
	"zigzag/server/handlers"
	"zigzag/server/lessons"
	"zigzag/server/scheduler"
	"zigzag/server/socket"
)

// So many long requests may be under way before the next is told "busy". The API and the figures
// may each have only a part of them, so that neither can crowd out the pages' sockets.
const maxLongJobs, maxAPIJobs, maxFigureJobs = 192, 48, 48

// Config says where the server stands.
type Config struct {
	// BaseURL is the public address behind a proxy, a path prefix included; the zero URL is none.
	BaseURL url.URL
	// Listening is where the server takes connections.
	Listening netip.AddrPort
	// Lessons are the lecturer's own.
	Lessons lessons.Shelf
}

// Server serves everything. It must be closed.
type Server struct {
	http.Handler
	config Config
	// base is the path prefix, with no final slash.
	base string
	// The gates of the API and of the figures are branches of the first.
	gate, apiGate, figureGate *scheduler.Gate

	hub    *socket.Hub
	pages  pageSet
	school *class.School
}

// New builds a server.
func New(config Config) (*Server, error) {
	s := &Server{config: config, base: strings.TrimRight(config.BaseURL.Path, "/"), gate: scheduler.New(runtime.GOMAXPROCS(0), maxLongJobs)}
	s.apiGate, s.figureGate = s.gate.Branch(maxAPIJobs), s.gate.Branch(maxFigureJobs)
	var err error
	if s.pages, err = parsePages(); err != nil {
		return nil, err
	}
	s.school = class.NewSchool()
	handlers := handlers.Handlers()
	maps.Copy(handlers, s.school.Handlers())
	s.hub = socket.NewHub(handlers, s.gate, config.BaseURL.Host)

	routes := s.routes()
	root := chi.NewRouter()
	root.Use(middleware.GetHead, secure)
	root.Mount("/", routes)
	if s.base != "" { // a proxy may pass the prefix on, or strip it
		root.Mount(s.base, routes)
	}
	s.Handler = root
	return s, nil
}

// compress leaves alone what is compressed already: squeezing a GIF again would hold a core, outside
// the gate, for tens of milliseconds. Its options are constant, so it cannot fail.
var compress, _ = gzhttp.NewWrapper(gzhttp.ExceptContentTypes([]string{"image/gif", "image/png", "font/woff2"}))

func (s *Server) routes() http.Handler {
	r := chi.NewRouter()
	r.NotFound(answer(notFound))
	r.MethodNotAllowed(answer(wrongMethod))
	r.Get("/ws", s.socket)
	r.Get("/healthz", answer(s.health))
	r.Group(func(r chi.Router) {
		r.Use(func(next http.Handler) http.Handler { return compress(next) })
		r.Get("/", answer(s.plotPage("page")))
		r.Get("/embed", answer(s.plotPage("embed")))
		r.Get("/lessons", answer(s.galleryPage))
		r.Get("/lessons/", answer(s.galleryPage))
		r.Get("/lessons/{slug}", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/{step}", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/{step}/text", answer(s.lessonPage("lesson-step.html")))
		r.Get("/reference", answer(s.referencePage))
		r.Get("/static/{version}/*", answer(serveAsset))
		r.Get("/api/run", answer(s.apiRun("json", "application/json")))
		r.Get("/api/run.csv", answer(s.apiRun("csv", "text/csv; charset=utf-8")))
		r.Get("/api/figure.{format}", answer(s.apiFigure))
		r.Get("/api/map", answer(s.apiMap("json", "application/json")))
		r.Get("/api/map.csv", answer(s.apiMap("csv", "text/csv; charset=utf-8")))
		r.Get("/api/catalog", answer(apiCatalog))
		r.Get("/r/{code}", answer(s.classPage))
		r.Post("/api/class", answer(s.apiStartClass))
		r.Get("/api/class", answer(s.apiFindClass))
		r.Get("/api/qr.svg", answer(apiQR))
	})
	return r
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// The upgrade needs the connection's own writer, not the one that answer wraps.
	answer(func(http.ResponseWriter, *http.Request) error { return s.hub.Serve(w, r) })(w, r)
}

// Close ends the websockets, which http.Server.Shutdown leaves open.
func (s *Server) Close(ctx context.Context) error { return s.hub.Close(ctx) }

// policy lets a page load nothing from another host, and run no script but our files.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'"

func secure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy+"; frame-ancestors 'self'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		next.ServeHTTP(w, r)
	})
}
