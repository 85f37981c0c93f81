// Package static embeds what is served as it stands: the built page and its libraries.
package static

import (
	"embed"
	"io/fs"
)

// Files holds app/, which is committed, and third_party/ if go generate has filled it.
//
//go:embed *
var Files embed.FS

// HasLibraries reports whether the binary holds the libraries for charts, mathematics and 3-D.
func HasLibraries() bool {
	_, err := fs.Stat(Files, "third_party/echarts.js")
	return err == nil
}
