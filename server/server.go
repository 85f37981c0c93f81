// Package server is Zigzag's HTTP side: the page, its websocket and the API.
package server

import (
	"compress/gzip"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"zigzag/server/class"
	"zigzag/server/handlers"
	"zigzag/server/lessons"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/server/socket"
	"zigzag/surfaces/base/memo"
)

// The sizes of the caches of figures and of compressed scripts.
const figureCacheBytes, assetCacheBytes = 24 * scheduler.MiB, 4 * scheduler.MiB

// Config says where the server stands.
type Config struct {
	// BaseURL is the public address behind a proxy, a path prefix included; the zero URL is none.
	BaseURL url.URL
	// ShareURL, unless empty, is the address of an exported site that copied links lead to, with no final slash.
	ShareURL string
	// Listening is where the server takes connections.
	Listening netip.AddrPort
	// Lessons is nil for the built-in lessons alone.
	Lessons *lessons.Library
	// Scheduler sets the limits that can be changed.
	Scheduler scheduler.Config
}

// Server serves everything. It must be closed.
type Server struct {
	http.Handler
	config Config
	// base is the path prefix, with no final slash.
	base     string
	pages    pageSet
	router   chi.Router
	proxyLog proxyLog

	service                                   *handlers.Service
	apiJobs, figureJobs, fileJobs, secretJobs *scheduler.Group
	figures, compressedAssets                 *memo.Cache[[]byte]
	hub                                       *socket.Hub
	classes                                   *class.Registry
}

// New builds a server.
func New(config Config) (*Server, error) {
	work := scheduler.New(config.Scheduler)
	size := func(file []byte) int { return cap(file) }
	s := &Server{
		config: config, base: strings.TrimRight(config.BaseURL.Path, "/"), service: handlers.NewService(work, logFault),
		apiJobs: work.NewGroup(scheduler.MaxAPIJobs), figureJobs: work.NewGroup(scheduler.MaxFigureJobs), secretJobs: work.NewGroup(0),
		fileJobs: work.NewGroup(scheduler.MaxFigureJobs),
		figures:  memo.New(figureCacheBytes, size), compressedAssets: memo.New(assetCacheBytes, size),
	}
	var err error
	if s.pages, err = parsePages(); err != nil {
		return nil, err
	}
	s.classes = class.NewRegistry(s.service)
	s.hub = socket.NewHub(s.service, func(r *http.Request) bool { return s.allowsOrigin(r.Header.Get("Origin"), r) })

	s.router = s.routes()
	root := chi.NewRouter()
	root.Use(routeEscaped, middleware.GetHead, secure, s.noteMissingFiles)
	root.Mount("/", s.router)
	if s.base != "" { // a proxy may pass the prefix on, or strip it
		root.Mount(s.escapedBase(), s.router)
	}
	s.Handler = root
	return s, nil
}

func (s *Server) escapedBase() string { return (&url.URL{Path: s.base}).EscapedPath() }

// compress leaves alone what is compressed already: compressing a GIF again would hold a core, outside
// the scheduler, for tens of milliseconds. Its options are constant, so it cannot fail.
var compress, _ = gzhttp.NewWrapper(gzhttp.ExceptContentTypes([]string{"image/gif", "image/png", "font/woff2"}))

// compressWell is for the page itself, which is small and which every first picture waits for.
var compressWell, _ = gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestCompression), gzhttp.EnableZstd(false))

func (s *Server) routes() chi.Router {
	r, answer := chi.NewRouter(), s.answer
	r.NotFound(answer(s.unknownPath))
	r.MethodNotAllowed(answer(s.wrongMethod))
	r.Get("/ws", s.socket)
	r.Get("/ws/advice", answer(s.socketAdvice))
	r.Get("/healthz", answer(s.health))
	r.Get("/", compressWell(answer(s.plotPage(protocol.PlotMode))))
	r.Get("/embed", compressWell(answer(s.plotPage(protocol.EmbedMode))))
	r.Group(func(r chi.Router) {
		r.Use(func(next http.Handler) http.Handler { return compress(next) })
		r.Get("/lessons", answer(s.galleryPage))
		r.Get("/lessons/", answer(s.galleryPage))
		r.Get("/lessons/{slug}", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/{step}", answer(s.lessonPage("lesson.html")))
		r.Get("/lessons/{slug}/{step}/text", answer(s.lessonPage("lesson-step.html")))
		r.Get("/lesson-images/{name}", answer(s.lessonImage))
		r.Get("/api/lessons/status", answer(s.lessonStatus))
		r.Get("/reference", answer(s.referencePage))
		r.Get("/static/{version}/*", answer(s.serveAsset))
		r.Get("/api/run", answer(s.apiRun("json", "application/json")))
		r.Get("/api/run.csv", answer(s.apiRun("csv", "text/csv; charset=utf-8")))
		r.Get("/api/figure.{format}", answer(s.apiFigure))
		r.Get("/api/map", answer(s.apiMap("json", "application/json")))
		r.Get("/api/map.csv", answer(s.apiMap("csv", "text/csv; charset=utf-8")))
		r.Get("/api/catalog", answer(apiCatalog))
		r.Get("/r", answer(s.joinPage))
		r.Get("/r/{code}", answer(s.classPage))
		r.Post("/api/class", answer(s.apiStartClass))
		r.Get("/api/class", answer(s.apiFindClass))
		r.Get("/api/qr.svg", answer(apiQR))
	})
	return r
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
