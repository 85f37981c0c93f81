package server

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"sync"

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

func serveAsset(w http.ResponseWriter, r *http.Request) error {
	name := chi.URLParam(r, "*")
	if info, err := fs.Stat(static.Files, name); err != nil || info.IsDir() || path.Ext(name) == ".go" {
		return notFound(w, r)
	}
	if chi.URLParam(r, "version") == assetVersion() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, static.Files, name)
	return nil
}
