//go:build !wasm

package engine

// Slowdown is how much longer work takes in this build than its estimate says. It shortens turns and
// first pictures. Limits and defaults ignore it, so that a link gives the same result in every build.
const Slowdown = 1
