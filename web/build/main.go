// Command build bundles the page into static/app, its libraries from npm's lock file into
// static/third_party, and what exports need into static/engine. Run it from the project's root, as
// go generate does.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"zigzag/web/npm"
)

const (
	app        = "static/app"
	thirdParty = "static/third_party"
)

func main() {
	appOnly := flag.Bool("app-only", false, "build only our own code, which needs no npm")
	flag.Parse()
	log.SetFlags(0)
	err := bundlePage()
	if err == nil { // apart, so that the main page's code is not split for their sake
		err = bundle(app+"/lessons", "web/src/lessons/text-page.ts", "web/styles/lessons.css")
	}
	if err == nil && !*appOnly {
		err = libraries()
	}
	if err == nil && !*appOnly {
		err = engine()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func bundle(outdir string, entries ...string) error {
	if err := os.RemoveAll(outdir); err != nil {
		return err
	}
	_, err := build(options(outdir, entries...))
	return err
}

func options(outdir string, entries ...string) api.BuildOptions {
	return api.BuildOptions{
		EntryPoints: entries, Outdir: outdir, EntryNames: "[name]", ChunkNames: "[name]-[hash]", AssetNames: "[name]",
		Bundle: true, Splitting: true, Write: true, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		// The styles need color-mix(), :has() and the unit lh, which esbuild cannot lower.
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "111"}, {Name: api.EngineFirefox, Version: "121"}, {Name: api.EngineSafari, Version: "16.4"},
		},
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
		// Every browser that runs the page reads WOFF2, so KaTeX's other font formats stay out.
		Loader:   map[string]api.Loader{".woff2": api.LoaderFile},
		External: []string{"*.woff", "*.ttf"},
		LogLevel: api.LogLevelWarning,
	}
}

func build(o api.BuildOptions) ([]api.OutputFile, error) {
	result := api.Build(o)
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("could not build %s", o.Outdir)
	}
	return result.OutputFiles, nil
}

func libraries() error {
	if err := npm.Install(); err != nil {
		return err
	}
	entries, err := filepath.Glob("web/libraries/*")
	if err != nil {
		return err
	}
	if err := bundle(thirdParty, entries...); err != nil {
		return err
	}
	return copyFiles()
}

// copyFiles copies the licences, and KaTeX as a plain script, with which the server checks lessons.
func copyFiles() error {
	// ogl ships no licence file: its Unlicense stands in its README.
	files := map[string]string{
		"katex/dist/katex.min.js": "katex-script.js",

		"echarts/LICENSE": "echarts.LICENSE.txt", "echarts/NOTICE": "echarts.NOTICE.txt", "zrender/LICENSE": "zrender.LICENSE.txt",
		"tslib/LICENSE.txt": "tslib.LICENSE.txt", "katex/LICENSE": "katex.LICENSE.txt", "ogl/README.md": "ogl.LICENSE.txt",
		"mediabunny/LICENSE": "mediabunny.LICENSE.txt",
	}
	var errs []error
	for from, to := range files {
		text, err := os.ReadFile(filepath.Join(npm.Modules, from))
		errs = append(errs, err, os.WriteFile(filepath.Join(thirdParty, to), text, 0o644))
	}
	return errors.Join(errs...)
}
