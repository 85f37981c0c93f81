package scheduler

// So many long jobs may be under way before the next gets ErrBusy. Each group may have only a part
// of them, so that none can crowd out the rest.
const (
	MaxLongJobs = 192
	// MaxPageJobs is for one connection, and is more than a page needs.
	MaxPageJobs   = 12
	MaxAPIJobs    = 48
	MaxFigureJobs = 48
)

// MaxConnections is the most websockets that one server holds.
const MaxConnections = 2500

// Use is a purpose for which jobs reserve memory. Each has a budget of its own, so that a flood of
// one kind of request does not hold up the other kinds.
type Use int

// The uses.
const (
	Maps Use = iota
	// Histories are what methods remember of their steps while a run is watched.
	Histories
	FineContours
	DraftContours
	Figures
	uses
)

// MiB is a mebibyte.
const MiB = 1 << 20

var memoryLimits = [uses]struct {
	// A job reserves at most largest, so that small jobs still pass beside a large one.
	total, largest int64
	// refuse is for work that lasts too long to be waited for in silence.
	refuse bool
}{
	Maps:          {80 * MiB, 64 * MiB, true},
	Histories:     {80 * MiB, 64 * MiB, false},
	FineContours:  {100 * MiB, 80 * MiB, false},
	DraftContours: {32 * MiB, 16 * MiB, false},
	Figures:       {80 * MiB, 64 * MiB, false},
}
