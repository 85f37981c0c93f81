// Package texcheck asks KaTeX, the page's own typesetter, whether it can read a formula.
// It runs KaTeX in a JavaScript interpreter that has no access to files or to the network.
package texcheck

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/dop251/goja"
	lru "github.com/hashicorp/golang-lru/v2"

	"zigzag/static"
)

// The options are those of web/src/base/tex.ts that change what is accepted.
const checkFunction = `(tex, displayMode) => {
	try {
		katex.__parse(tex, { displayMode, strict: false });
		return "";
	} catch (error) {
		return error.rawMessage ?? error.message;
	}
}`

type formula struct {
	tex       string
	displayed bool
}

// New returns a function that gives KaTeX's complaint about a formula, or nil. In a build
// without the page's libraries nothing is typeset, and New returns nil.
func New() func(tex string, displayed bool) error {
	script, err := fs.ReadFile(static.Files, "third_party/katex-script.js")
	if err != nil {
		return nil
	}
	var (
		mu    sync.Mutex
		check func(tex string, displayed bool) (string, error)
	)
	load := sync.OnceValue(func() error {
		vm := goja.New()
		vm.SetMaxCallStackSize(2000)
		function, err := vm.RunString(string(script) + ";\n" + checkFunction)
		if err != nil {
			return fmt.Errorf("KaTeX did not load: %w", err)
		}
		return vm.ExportTo(function, &check)
	})
	// Saving one file reads the whole folder again.
	results, _ := lru.New[formula, error](20_000)
	return func(tex string, displayed bool) error {
		if result, found := results.Get(formula{tex, displayed}); found {
			return result
		}
		if err := load(); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		complaint, err := check(tex, displayed)
		if err != nil {
			complaint = "Too deeply nested"
		}
		var result error
		if complaint != "" {
			result = errors.New(complaint)
		}
		results.Add(formula{tex, displayed}, result)
		return result
	}
}
