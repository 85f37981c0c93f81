package harness

import (
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var onSite = flag.Bool("site", false, "Serve gives an exported site, where WebAssembly answers the page")

const needsServer = "this test needs a server: name it in NOT_SITE_TESTS, in the Makefile"

func run(args ...string) error {
	binary, err := build()
	if err != nil {
		return err
	}
	if out, err := exec.Command(binary, args...).CombinedOutput(); err != nil {
		return errors.Join(err, errors.New(string(out)), errors.New("an export needs the engine, which 'make generate' builds"))
	}
	return nil
}

// Export runs a command that writes a site or an interactive file, with "-o" and a path that ends in name. It returns the path.
func Export(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := run(append(args, "-o", path)...); err != nil {
		t.Fatal(err)
	}
	return path
}

var exportSite = sync.OnceValues(func() (string, error) {
	folder := filepath.Join(scratch, "site")
	return folder, run("site", "-o", folder)
})

// SiteFolder exports a site. Tests share the one with no arguments, and must not change it.
func SiteFolder(t testing.TB, args ...string) string {
	t.Helper()
	if len(args) > 0 {
		return Export(t, "site", append([]string{"site"}, args...)...)
	}
	folder, err := exportSite()
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// FileServer serves a folder under a path, as the poorest hosts do: it compresses nothing, knows few
// media types, and refuses a long query. It fails the test if it is asked for what it does not have.
func FileServer(t testing.TB, folder, prefix string) http.Handler {
	files := http.StripPrefix(prefix, http.FileServer(http.Dir(folder)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, prefix)
		content, err := os.ReadFile(filepath.Join(folder, filepath.Clean("/"+name)))
		switch {
		case len(r.URL.RawQuery) > 4<<10:
			t.Errorf("a query of %d bytes", len(r.URL.RawQuery))
			w.WriteHeader(http.StatusRequestURITooLong)
		case r.URL.Path == "/favicon.ico":
			w.WriteHeader(http.StatusNoContent)
		case !inside || errors.Is(err, os.ErrNotExist):
			t.Errorf("the site has no %s", r.URL.Path)
			http.NotFound(w, r)
		case strings.HasSuffix(name, "/index.html"): // which http.FileServer would redirect
			_, _ = w.Write(content)
		default:
			files.ServeHTTP(w, r)
		}
	})
}

// Listen serves a handler on loopback until the test ends, and returns its address.
func Listen(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// ServeSite serves the exported site under a sub-path, and returns its address with no final slash.
func ServeSite(t testing.TB) string {
	t.Helper()
	const prefix = "/~ada/course"
	return Listen(t, FileServer(t, SiteFolder(t), prefix)) + prefix
}
