package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"zigzag/web/npm"
)

const engineFolder = "static/engine"

// engine builds what a site and an interactive file need besides the page.
func engine() error {
	if err := os.RemoveAll(engineFolder); err != nil {
		return err
	}
	goRoot, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return err
	}
	root := strings.TrimSpace(string(goRoot))
	scripts := options(engineFolder, "web/src/transport/worker/worker.ts", "web/src/arrive.ts")
	scripts.Format, scripts.Splitting = api.FormatIIFE, false
	scripts.Alias = map[string]string{"go-runtime": filepath.Join(root, "lib", "wasm", "wasm_exec.js")}
	if _, err := build(scripts); err != nil {
		return err
	}
	// The names do not end in .xz or .gz, or some hosts would take it on themselves to decode them.
	return errors.Join(
		fileParts(), translations(), licences(root),
		program("./server/wasm/core", "core.xz.bin", compressXZ), program("./server/wasm/figures", "figures.gz.bin", compressGzip),
	)
}

// fileParts bundles the page and its libraries for an interactive file, where no part can name another.
func fileParts() error {
	libraries, err := filepath.Glob("web/libraries/*")
	if err != nil {
		return err
	}
	page := options(engineFolder+"/file", "web/src/main.ts")
	page.Splitting = false
	if _, err := build(page); err != nil {
		return err
	}
	packed := options(engineFolder+"/file/third_party", libraries...)
	packed.Splitting, packed.Write, packed.Loader = false, false, map[string]api.Loader{".woff2": api.LoaderDataURL}
	parts, err := build(packed)
	errs := []error{err, os.MkdirAll(packed.Outdir, 0o755)}
	for _, part := range parts {
		compressed, err := compressGzip(part.Contents)
		errs = append(errs, err, os.WriteFile(part.Path+".gz", compressed, 0o644))
	}
	return errors.Join(errs...)
}

// translations joins each language's files into one, which only that language's readers download.
func translations() error {
	languages, err := os.ReadDir("templates/messages")
	errs := []error{err}
	for _, language := range languages {
		files, err := filepath.Glob(filepath.Join("templates/messages", language.Name(), "*.json"))
		errs = append(errs, err)
		words := map[string]json.RawMessage{}
		for _, file := range files {
			if filepath.Base(file) != "page.json" { // those are in the page
				text, err := os.ReadFile(file)
				errs = append(errs, err, json.Unmarshal(text, &words))
			}
		}
		text, marshalErr := json.Marshal(words)
		compressed, err := compressXZ(text)
		errs = append(errs, marshalErr, err, os.WriteFile(filepath.Join(engineFolder, "words-"+language.Name()+".xz.bin"), compressed, 0o644))
	}
	return errors.Join(errs...)
}

func goForWasm(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	return command
}

func output(command *exec.Cmd) ([]byte, error) {
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	return out, nil
}

// inlined lists the packages with the innermost loops. All others are compiled without inlining,
// which makes the download about a tenth smaller.
var inlined = []string{
	"runtime", "internal/...", "sync/...", "math/...", "encoding/binary", "gonum.org/...",
	"zigzag/surfaces", "zigzag/surfaces/base/plane", "zigzag/surfaces/interval", "zigzag/surfaces/contour", "zigzag/surfaces/objective",
	"zigzag/engine", "zigzag/engine/methods/firstorder", "zigzag/engine/methods/descent", "zigzag/engine/methods/linesearch",
	"zigzag/server/protocol", "zigzag/server/render/backdrop", "zigzag/server/render/canvas", "golang.org/x/image/...", "compress/...",
	"github.com/klauspost/compress/...",
}

// program compiles a package to WebAssembly, and compresses it. Both take seconds, so the last result is kept.
func program(pkg, name string, compress func([]byte) ([]byte, error)) error {
	cache := filepath.Join(npm.Modules, ".cache", "zigzag", name)
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", cache + ".wasm", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := output(goForWasm(append(args, pkg)...)); err != nil {
		return err
	}
	code, err := os.ReadFile(cache + ".wasm")
	if err != nil {
		return err
	}
	sum := sha256.Sum256(code)
	kept, _ := os.ReadFile(cache) // there may be none
	compressed, current := bytes.CutSuffix(kept, sum[:])
	if !current {
		if compressed, err = compress(code); err != nil {
			return err
		}
	}
	return errors.Join(os.WriteFile(cache, slices.Concat(compressed, sum[:]), 0o644), os.WriteFile(filepath.Join(engineFolder, name), compressed, 0o644))
}

// compressXZ gives a file 30% smaller than gzip does, which is worth its time for what every reader downloads.
func compressXZ(data []byte) ([]byte, error) {
	sevenZip, err := filepath.Abs(filepath.Join(npm.Modules, "7z-wasm", "cli.js"))
	if err != nil {
		return nil, err
	}
	// WebAssembly's instructions are not aligned, which pb=0 tells the compressor.
	command := exec.Command("node", sevenZip, "a", "-txz", "-mmt=off", "-mcrc=4", "-m0=lzma2:d=16m:fb=273:pb=0:lc=4", "code.xz", "code")
	if command.Dir, err = os.MkdirTemp("", "zigzag-xz"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(command.Dir) //nolint:errcheck // it is temporary
	if err := os.WriteFile(filepath.Join(command.Dir, "code"), data, 0o600); err != nil {
		return nil, err
	}
	if _, err := output(command); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(command.Dir, "code.xz"))
}

func compressGzip(data []byte) ([]byte, error) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(data)
	err = errors.Join(err, writer.Close())
	return compressed.Bytes(), err
}
