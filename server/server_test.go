package server

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"zigzag/engine/enginetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a server on loopback that ends with its test.
type site struct {
	*httptest.Server
	app *Server
	t   testing.TB
}

func newSite(t testing.TB, config Config) site {
	t.Helper()
	app, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	s := site{httptest.NewServer(app), app, t}
	t.Cleanup(func() {
		if err := app.Close(contextWithGrace(t)); err != nil {
			t.Error(err)
		}
		s.Close()
	})
	return s
}

type reply struct {
	status int
	header http.Header
	body   string
}

// get fetches a path, with headers as name, value, ….
func (s site) get(path string, headers ...string) reply {
	s.t.Helper()
	request, err := http.NewRequest(http.MethodGet, s.URL+path, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := s.Client().Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // read to its end
	body, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return reply{response.StatusCode, response.Header, string(body)}
}

func decode[T any](t testing.TB, text string) T {
	t.Helper()
	var v T
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return v
}

type apiResult struct {
	Link     string
	Warnings []string
	Surface  struct {
		Domain            [4]float64
		Train, Validation [][]float64
	}
	Runs []struct {
		Method, Status, Reason string
		Best                   struct{ W [2]float64 }
		Steps                  []struct {
			K, Evals int
			W        [2]float64
			Cost     *float64
			Grad     []float64
			Values   map[string]*float64
		}
	}
}

func TestTheAPIGivesTheEnginesNumbers(t *testing.T) {
	s := newSite(t, Config{})
	const link = "surface=regression,n:20&steps=3000&run=lms&run=nelder-mead&utm=1"
	want := enginetest.Run(t, link)
	got := decode[apiResult](t, s.get("/api/run?"+link).body)
	if len(got.Warnings) != 1 || len(got.Surface.Train) != 16 || len(got.Surface.Validation) != 4 || len(got.Runs) != 2 {
		t.Fatalf("warnings %v, surface %v, %d runs", got.Warnings, got.Surface, len(got.Runs))
	}
	if again := s.get("/api/run?" + got.Link).body; decode[apiResult](t, again).Link != got.Link {
		t.Error("the canonical link does not give itself")
	}
	rows, err := csv.NewReader(strings.NewReader(s.get("/api/run.csv?" + link).body)).ReadAll()
	if err != nil || len(rows) != 1+len(got.Runs[0].Steps)+len(got.Runs[1].Steps) || len(got.Runs[0].Steps) != len(want.Steps) {
		t.Fatalf("%d rows of CSV, error %v", len(rows), err)
	}
	validation := slices.Index(rows[0], "values.validation")
	for k, step := range got.Runs[0].Steps {
		x, _ := strconv.ParseFloat(rows[k+1][3], 64)
		held, _ := strconv.ParseFloat(rows[k+1][validation], 64)
		w := want.Steps[k]
		if step.K != k || step.W != [2]float64{w.W.X, w.W.Y} || *step.Cost != w.Cost || step.Evals != w.Evals ||
			x != w.W.X || held != want.Reading(k, "validation") || *step.Values["validation"] != held {
			t.Fatalf("step %d: JSON %+v, CSV %v, engine %+v", k, step, rows[k+1], w)
		}
	}
	if step := got.Runs[1].Steps[0]; step.Grad != nil || step.Values == nil {
		t.Errorf("Nelder–Mead's first step: %+v", step)
	}
}

func TestOverflowIsNull(t *testing.T) {
	run := decode[apiResult](t, newSite(t, Config{}).get("/api/run?f=exp(x^2)+y^2&start=3,0&run=gd,eta:1").body).Runs[0]
	if last := run.Steps[len(run.Steps)-1]; run.Status != "diverged" || last.Cost != nil {
		t.Errorf("%s, ending at %+v", run.Status, last)
	}
}

func TestBadInputGetsAJSONError(t *testing.T) {
	s := newSite(t, Config{})
	for path, want := range map[string]int{
		"/api/run?run=nope": 400, "/api/run.csv?steps=-1": 400, "/api/run?f=" + strings.Repeat("x", 20000): 400,
		"/api/qr.svg?text=" + strings.Repeat("x", 2000): 400, "/api/nowhere": 404, "/static/x/static.go": 404, "/static/x/app": 404,
	} {
		if got := s.get(path); got.status != want || decode[map[string]string](t, got.body)["error"] == "" {
			t.Errorf("%.40s: %d %s", path, got.status, got.body)
		}
	}
}

func TestTheCatalogSaysWhereMethodsRun(t *testing.T) {
	type item struct {
		ID       string
		Surfaces []string
	}
	got := decode[map[string][]item](t, newSite(t, Config{}).get("/api/catalog").body)
	runsOn := map[string][]string{}
	for _, m := range got["methods"] {
		runsOn[m.ID] = m.Surfaces
	}
	if len(got["surfaces"]) != 19 || len(runsOn["gd"]) != 19 || !slices.Equal(runsOn["em"], []string{"mixture"}) {
		t.Errorf("%d surfaces; gd runs on %v, em on %v", len(got["surfaces"]), runsOn["gd"], runsOn["em"])
	}
}

func TestABadLinkOpensThePageAndStaysText(t *testing.T) {
	got := newSite(t, Config{}).get("/?run=" + url.PathEscape("</script><b>") + "&" + url.PathEscape("<i>") + "=1")
	if got.status != http.StatusOK || !strings.Contains(got.body, "There is no method") || strings.Contains(got.body, "<b>") {
		t.Errorf("%d %s", got.status, got.body)
	}
}

func TestOnlyTheEmbedMayBeFramed(t *testing.T) {
	s := newSite(t, Config{})
	for path, framed := range map[string]bool{"/": false, "/embed": true} {
		policy := s.get(path).header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || strings.Contains(policy, "frame-ancestors") == framed {
			t.Errorf("%s: %s", path, policy)
		}
	}
}

func TestAPathPrefixWorksStrippedOrNot(t *testing.T) {
	s := newSite(t, Config{BaseURL: url.URL{Scheme: "https", Host: "example.org", Path: "/maths/zigzag/"}})
	for _, root := range []string{"/", "/maths/zigzag/"} {
		page := s.get(root).body
		script := regexp.MustCompile(`src="(/maths/zigzag/static/[^"]+)"`).FindStringSubmatch(page)
		if script == nil || !strings.Contains(page, "https://example.org/maths/zigzag/api/figure.png") {
			t.Fatalf("%s: %s", root, page)
		}
		if asset := s.get(script[1]); asset.status != http.StatusOK || !strings.Contains(asset.header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %d", script[1], asset.status)
		}
	}
}

func TestAScriptIsTheSameCompressedOrNot(t *testing.T) {
	s := newSite(t, Config{})
	const path = "/static/x/app/main.js"
	plain, packed := s.get(path, "Accept-Encoding", "identity"), s.get(path, "Accept-Encoding", "br, gzip")
	if h := packed.header; h.Get("Content-Encoding") != "gzip" || h.Get("Vary") != "Accept-Encoding" || !strings.Contains(h.Get("Content-Type"), "javascript") {
		t.Errorf("%v", h)
	}
	if unpacked := s.get(path); unpacked.body != plain.body || len(packed.body) > len(plain.body)/2 {
		t.Errorf("%d bytes were packed into %d, and came out as %d", len(plain.body), len(packed.body), len(unpacked.body))
	}
}
