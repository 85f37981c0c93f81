// Package templates embeds the pages, the lessons and the translations.
package templates

import "embed"

// Files holds the pages (*.html; those that begin with _ are shared parts), lessons/*.md and messages/LANG/*.json.
//
//go:embed *.html lessons messages
var Files embed.FS
