package server

import (
	"image"
	"net/http"
	"strings"
	"sync"
	"testing"
)

func TestFigures(t *testing.T) {
	s := newSite(t, Config{})
	for format, mediaType := range map[string]string{"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "gif": "image/gif"} {
		got := s.get("/api/figure." + format + "?run=cg&size=320x200")
		if got.status != http.StatusOK || got.header.Get("Content-Type") != mediaType || format != "pdf" && !strings.Contains(got.body, s.URL+"/?v=1&") {
			t.Fatalf("%s: status %d, %v, %.200q", format, got.status, got.header, got.body)
		}
		if size, _, err := image.DecodeConfig(strings.NewReader(got.body)); (format == "png" || format == "gif") && (err != nil || size.Width != 320 || size.Height != 200) {
			t.Errorf("%s: %v, %v", format, size, err)
		}
	}
	for path, want := range map[string]int{
		"figure.bmp": http.StatusNotFound, "figure.svg?run=nothing": http.StatusBadRequest,
		"figure.pdf?camera=0,30,4": http.StatusBadRequest, "figure.gif?stage=chart": http.StatusBadRequest,
		"figure.png?size=big": http.StatusBadRequest, "figure.gif?size=1601x600": http.StatusBadRequest,
	} {
		if got := s.get("/api/" + path); got.status != want || decode[map[string]string](t, got.body)["error"] == "" {
			t.Errorf("%s: status %d, %s", path, got.status, got.body)
		}
	}
}

func TestManyFiguresOfOneSurfaceAtOnce(t *testing.T) {
	s := newSite(t, Config{})
	var readers sync.WaitGroup
	for i := range 24 {
		readers.Go(func() {
			if got := s.get("/api/figure.svg?surface=eggholder&" + []string{"run=newton&steps=2&map=basins&size=64x64&", "", ""}[i%3] + "at=" + strings.Repeat("1", i%8+1)); got.status != http.StatusOK {
				t.Errorf("status %d: %s", got.status, got.body)
			}
		})
	}
	readers.Wait()
}
