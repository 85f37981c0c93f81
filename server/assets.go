package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"zigzag/static"
)

// assetVersion is part of every asset's path, so that browsers may keep them for good.
var assetVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(static.Files, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := static.Files.ReadFile(name) // a folder has none
		sum.Write(content)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) error {
	name := pathParam(r, "*")
	if info, err := fs.Stat(static.Files, name); err != nil || info.IsDir() || path.Ext(name) == ".go" {
		return notFound(w, r)
	}
	if chi.URLParam(r, "version") == assetVersion() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if kind := path.Ext(name); kind != ".js" && kind != ".css" || !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		http.ServeFileFS(w, r, static.Files, name)
		return nil
	}
	compressed, err := s.compressedAssets.Get(r.Context(), name, func() ([]byte, error) { return compressAsset(name) })
	if err != nil {
		return err
	}
	w.Header().Set("Content-Encoding", "gzip")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(compressed))
	return nil
}

// compressAsset compresses well, and slowly: a whole hall shares the result.
func compressAsset(name string) ([]byte, error) {
	content, err := static.Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression) // only an unknown level is refused
	_, err = writer.Write(content)
	err = errors.Join(err, writer.Close())
	return compressed.Bytes(), err
}
