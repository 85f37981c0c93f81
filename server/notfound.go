package server

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

func nothingAt(r *http.Request) msg.Text {
	return msg.T("There is nothing at “{path}”.", "path", msg.Quote(r.URL.Path))
}

func notFound(_ http.ResponseWriter, r *http.Request) error {
	return withStatus{nothingAt(r), http.StatusNotFound}
}

func (s *Server) hasRoute(method, path string) bool {
	return s.router.Match(chi.NewRouteContext(), method, path)
}

// ownPath is a request's path without the public prefix, still escaped.
func (s *Server) ownPath(r *http.Request) string {
	if rest, found := strings.CutPrefix(r.URL.EscapedPath(), s.escapedBase()+"/"); found {
		return "/" + rest
	}
	return r.URL.EscapedPath()
}

func (s *Server) redirect(w http.ResponseWriter, r *http.Request, path string) error {
	if r.URL.RawQuery != "" {
		path += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, s.escapedBase()+path, http.StatusFound)
	return nil
}

// longestPrefix bounds the search for a proxy's prefix in a path.
const longestPrefix = 200

// unknownPath answers an address that has no route. It accepts a final slash and capital letters.
func (s *Server) unknownPath(w http.ResponseWriter, r *http.Request) error {
	path := s.ownPath(r)
	trimmed := strings.TrimRight(path, "/")
	for _, meant := range []string{trimmed, strings.ToLower(trimmed)} {
		if meant != "" && meant != path && s.hasRoute(http.MethodGet, meant) {
			return s.redirect(w, r, meant)
		}
	}
	if path != r.URL.EscapedPath() || !wantsPage(r, path) {
		return notFound(w, r)
	}
	// A proxy may have passed on a prefix that the server was not told of. The start of one of
	// its own routes, such as /lessons, is no such prefix.
	for end := 1; end < min(len(path), longestPrefix); end++ {
		if path[end] == '/' && s.hasRoute(http.MethodGet, path[end:]) && !s.hasRoute(http.MethodGet, path[:end]+"/x") {
			advice := prefixAdvice(path[:end])
			s.proxyLog.warn(advice)
			return withStatus{msg.Sentences(nothingAt(r), advice), http.StatusNotFound}
		}
	}
	return notFound(w, r)
}

// unknownLesson answers the address of a lesson that is not there. The gallery numbers the
// built-in lessons, so a number stands for one.
func (s *Server) unknownLesson(w http.ResponseWriter, r *http.Request) error {
	builtIn := s.config.Lessons.BuiltIn()
	course, _ := s.config.Lessons.Current()
	number, _ := strconv.Atoi(pathParam(r, "slug"))
	if number < 1 || number > len(builtIn) || course.Find(pathParam(r, "slug")) >= 0 {
		return notFound(w, r)
	}
	path := lessonPath(builtIn[number-1])
	if step := chi.URLParam(r, "step"); step != "" {
		path += "/" + step
	}
	return s.redirect(w, r, path)
}

// wrongMethod answers a request whose path has a route only for other methods.
func (s *Server) wrongMethod(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	if s.hasRoute(http.MethodGet, s.ownPath(r)) {
		allowed = append(allowed, http.MethodGet, http.MethodHead)
	}
	if s.hasRoute(http.MethodPost, s.ownPath(r)) {
		allowed = append(allowed, http.MethodPost)
	}
	if allowed == nil {
		return notFound(w, r)
	}
	list := strings.Join(allowed, ", ")
	w.Header().Set("Allow", list)
	return withStatus{msg.T("Ask for this with one of: {methods}.", "methods", list), http.StatusMethodNotAllowed}
}

// wantsPage reports whether an error at this path is for a person, and not for a program.
func wantsPage(r *http.Request, path string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first != "api" && first != "static" && first != "ws" && !strings.HasPrefix(r.Header.Get("Accept"), "application/json")
}

// errorPage shows an error, with the ways on from it.
func (s *Server) errorPage(w http.ResponseWriter, r *http.Request, status int, reply *protocol.InputError) error {
	title := msg.T("This page cannot be shown")
	if status == http.StatusNotFound {
		title = msg.T("Page not found")
	}
	p, err := s.newTextPage(r, "/", title, msg.Raw(reply.Message))
	if err != nil {
		return err
	}
	p.Content, p.status = p.language.Translate(title), status
	return s.render(w, "error.html", p)
}
