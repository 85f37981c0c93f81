// Package templates embeds the pages, the lessons and the translations.
package templates

import "embed"

// Files holds the pages (*.html; those that begin with _ are shared parts) and messages/LANG/*.json.
//
//go:embed *.html messages
var Files embed.FS
