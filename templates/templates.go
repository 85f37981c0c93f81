// Package templates embeds the pages, the lessons and the translations.
package templates

import "embed"

// Files holds the pages (*.html; those that begin with _ are shared parts) and lessons/*.md.
//
//go:embed *.html lessons
var Files embed.FS

// Messages holds messages/LANG/*.json. It is apart so that the WebAssembly engine holds nothing else.
//
//go:embed messages
var Messages embed.FS
