package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"html/template"
	"net/http"

	"github.com/go-chi/chi/v5"

	"zigzag/engine/experiment"
	"zigzag/server/render/figure"
	"zigzag/server/scheduler"
	"zigzag/static"
	"zigzag/surfaces/base/msg"
)

// needEngine refuses an export from a binary that cannot make one.
func needEngine() error {
	if static.EngineSize() == 0 || !static.HasLibraries() {
		return withStatus{msg.T("This build has no WebAssembly engine, which a site and an interactive file need. To add it, run “make install” in a checkout."), http.StatusNotImplemented}
	}
	return nil
}

// recorder takes a reply in place of a client.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

// exportPage asks the server's own routes for a page, with another locator.
func (s *Server) exportPage(ctx context.Context, to locator, path, query, language string) ([]byte, error) {
	// Within a request, chi would otherwise go on with that request's route.
	ctx = context.WithValue(context.WithValue(ctx, chi.RouteCtxKey, nil), locatorKey{}, to)
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, s.escapedBase()+path, nil)
	if err != nil {
		return nil, err
	}
	r.URL.RawQuery, r.Header = query, http.Header{"Accept": {"application/json"}, "Accept-Language": {language}}
	w := &recorder{header: http.Header{}, status: http.StatusOK}
	s.ServeHTTP(w, r)
	var reply struct{ Error string }
	switch {
	case w.status == http.StatusOK || ctx.Err() != nil:
		return w.Bytes(), ctx.Err()
	case w.status == http.StatusServiceUnavailable:
		return nil, scheduler.ErrBusy
	case w.status == http.StatusInternalServerError:
		return nil, errors.New("could not write the page " + path)
	case json.Unmarshal(w.Bytes(), &reply) != nil:
		return nil, withStatus{nothingAt(r), http.StatusNotFound}
	}
	return nil, withStatus{msg.Raw(reply.Error), w.status}
}

// A still is a figure with no words, in the light theme, so that one serves every reader.
type still struct {
	link          string
	width, height int
	noRuns        bool
}

func newStill(link string, width, height int) still {
	return still{link: withoutReader(plotOnly(link)), width: width, height: height}
}

// posterOf is what a page shows in place of its plot while the engine loads.
func posterOf(link string) still { return newStill(link, 720, 600) }

func withoutReader(link string) string {
	for _, key := range []string{"lang", "theme", "present"} {
		_, link = experiment.Take(link, key)
	}
	return link
}

func (s *Server) drawStill(ctx context.Context, picture still) ([]byte, error) {
	e, err := s.parseLink(ctx, picture.link)
	if err != nil {
		return nil, err
	}
	return s.drawFigure(ctx, e, "svg", figure.Options{Width: picture.width, Height: picture.height, Link: e.Link(), Wordless: true, NoRuns: picture.noRuns})
}

// scriptHash lets an inline script run under a security policy.
func scriptHash(script []byte) string {
	sum := sha256.Sum256(script)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// prepareExport gives a page what a server would send in headers, and the script that reads its
// address. sources are the parts of the security policy that differ between a site and a file.
func prepareExport(p *page, scripts, sources, attributes string) error {
	arrive, err := static.Files.ReadFile("engine/arrive.js")
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'wasm-unsafe-eval' %s %s; %s", scriptHash(arrive), scripts, sources)
	p.Preamble = template.HTML(fmt.Sprintf(`<meta http-equiv="Content-Security-Policy" content="%s">`+"\n"+
		`<meta name="referrer" content="no-referrer">`+"\n<script%s>%s</script>", html.EscapeString(policy), attributes, arrive))
	// An export does not know where it will stand.
	p.URL, p.Image, p.FilesAdvice, p.Boot.PublicURL = "", "", "", ""
	return err
}
