package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// bundlePage puts all the code of the first picture in main.js, which the deferred code imports.
//
// esbuild would split off what the two share as a chunk, which costs a round trip and 2 kB. So the
// deferred code is made to share all of main.ts, and that chunk takes the place of the empty main.js.
func bundlePage() error {
	o := options(app, "web/src/main.ts", "web/styles/main.css")
	o.Write = false
	o.Plugins = []api.Plugin{{Name: "share-main", Setup: func(b api.PluginBuild) {
		b.OnLoad(api.OnLoadOptions{Filter: `src.deferred\.ts$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			source, err := os.ReadFile(file.Path)
			code := `import "./main";` + string(source)
			return api.OnLoadResult{Contents: &code, Loader: api.LoaderTS}, err
		})
	}}}
	files, err := build(o)
	if err != nil {
		return err
	}
	const main = "main.js"
	chunks := slices.DeleteFunc(slices.Clone(files), func(f api.OutputFile) bool {
		isChunk, _ := filepath.Match("chunk-*.js", filepath.Base(f.Path))
		return !isChunk
	})
	shared := filepath.Base(slices.MaxFunc(chunks, func(a, b api.OutputFile) int { return cmp.Compare(len(a.Contents), len(b.Contents)) }).Path)
	errs := []error{os.RemoveAll(app), os.MkdirAll(app, 0o755)}
	for _, file := range files {
		if name := filepath.Base(file.Path); name != main {
			if name == shared {
				name = main
			}
			errs = append(errs, os.WriteFile(filepath.Join(app, name), bytes.ReplaceAll(file.Contents, []byte(shared), []byte(main)), 0o644))
		}
	}
	return errors.Join(errs...)
}
