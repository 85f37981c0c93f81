package experiment

import "slices"

// Role says what a key of a link describes.
type Role int

// The roles.
const (
	// OfLandscape keys make the surface and its domain. Links that agree in them share a Landscape.
	OfLandscape Role = iota
	// OfRuns keys say what is computed on the landscape.
	OfRuns
	// OfScreen keys say what is shown. They change no number.
	OfScreen
	// OfReader keys belong to whoever opens the link, and not to the experiment.
	OfReader
)

// Key is one key of a link.
type Key struct {
	Name string
	Role Role
	// Repeats says that a link may give the key several times.
	Repeats bool

	// read fills in the key's part of the experiment, whether the link gives the key or not.
	// The keys of the landscape need none: buildLandscape reads those together.
	read func(e *Experiment, q *query) error
	// write appends "&name=value" to the canonical link. It is nil for a key of the landscape,
	// which is part of Landscape.Key, and for one whose read adds it to View.canonical.
	write func(e *Experiment, link []byte) []byte
}

// Keys lists every key, in the order in which they are read and written.
var Keys []Key

// The table cannot be an initialiser, because reading "pin" parses a link with it.
func init() {
	Keys = slices.Concat([]Key{
		{Name: "v", Role: OfRuns}, // splitQuery checks it before any other
		{Name: "surface", Role: OfLandscape},
		{Name: "f", Role: OfLandscape},
		{Name: "model", Role: OfLandscape},
		{Name: "loss", Role: OfLandscape},
		{Name: "delta", Role: OfLandscape},
		{Name: "standardise", Role: OfLandscape},
		{Name: "holdout", Role: OfLandscape},
		{Name: "columns", Role: OfLandscape},
		{Name: "data", Role: OfLandscape, read: (*Experiment).warnOfUnusedFitKeys},
		{Name: "let", Role: OfLandscape},
		{Name: "st", Role: OfLandscape, Repeats: true},
		{Name: "lasso", Role: OfLandscape},
		{Name: "domain", Role: OfLandscape},
		{Name: "start", Role: OfRuns, read: (*Experiment).readStart, write: (*Experiment).writeStart},
		{Name: "steps", Role: OfRuns, read: (*Experiment).readSteps, write: (*Experiment).writeSteps},
		{Name: "evals", Role: OfRuns, read: (*Experiment).readEvals, write: (*Experiment).writeEvals},
		{Name: "seed", Role: OfRuns, read: (*Experiment).readSeed, write: (*Experiment).writeSeed},
		{Name: "stop", Role: OfRuns, read: (*Experiment).readStop, write: (*Experiment).writeStop},
		{Name: "def", Role: OfRuns, Repeats: true, read: (*Experiment).readRules, write: (*Experiment).writeRules},
		{Name: "path", Role: OfRuns, Repeats: true, read: (*Experiment).readPaths, write: (*Experiment).writePaths},
		{Name: "run", Role: OfRuns, Repeats: true, read: (*Experiment).readRuns, write: (*Experiment).writeRuns},
	}, screenKeys(), []Key{
		viewKey("pin", OfScreen, (*Experiment).readPin),
		viewKey("lang", OfReader, (*Experiment).readLang),
	})
}

// findKey returns the key with that name, or nil.
func findKey(name string) *Key {
	for i := range Keys {
		if Keys[i].Name == name {
			return &Keys[i]
		}
	}
	return nil
}

func keyNames() []string {
	names := make([]string, len(Keys))
	for i, key := range Keys {
		names[i] = key.Name
	}
	return names
}
