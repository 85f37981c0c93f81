// Package static embeds what is served as it stands: the built page and its libraries.
package static

import (
	"embed"
	"io/fs"
)

// Files holds app/, which is committed, and third_party/ and engine/ if go generate has filled them.
//
//go:embed *
var Files embed.FS

// HasLibraries reports whether the binary holds the libraries for charts, mathematics and 3-D.
func HasLibraries() bool {
	_, err := fs.Stat(Files, "third_party/echarts.js")
	return err == nil
}

// Engine is the WebAssembly program that answers the page in an exported site or file.
const Engine = "engine/core.xz.bin"

// EngineSize is the size of Engine in bytes, or 0 if the binary does not hold it.
func EngineSize() int {
	info, err := fs.Stat(Files, Engine)
	if err != nil {
		return 0
	}
	return int(info.Size())
}
