// Package wasm carries the page's requests and replies inside a browser's worker, where there is no
// server. Its two programs are core, which answers the page, and figures, which is loaded on demand.
package wasm
