package engine

// Slowdown is explained in slowdown.go. WebAssembly takes four to five times as long for a step.
const Slowdown = 5
