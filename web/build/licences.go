package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)licen[cs]e|notice|patents`)

// licences gathers the licences of all that an export holds: Zigzag, Go, the page's libraries, and
// those at the top of each module and package in the WebAssembly programs, where the fonts' are too.
func licences(goRoot string) error {
	listed, err := output(goForWasm("list", "-deps", "-f",
		`{{if and .Module (not .Module.Main)}}{{.Module.Path}} {{.Module.Dir}}{{"\n"}}{{.ImportPath}} {{.Dir}}{{end}}`, "./server/wasm/..."))
	if err != nil {
		return err
	}
	folders := slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(listed)), "\n")))
	var text []byte
	var errs []error
	for _, line := range append([]string{"Zigzag .", "Go " + goRoot, "npm " + thirdParty}, folders...) {
		name, folder, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(folder)
		errs = append(errs, err)
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				licence, err := os.ReadFile(filepath.Join(folder, entry.Name()))
				text, errs = fmt.Appendf(text, "==== %s: %s\n\n%s\n", name, entry.Name(), licence), append(errs, err)
			}
		}
	}
	return errors.Join(append(errs, os.WriteFile(filepath.Join(engineFolder, "licences.txt"), text, 0o644))...)
}
