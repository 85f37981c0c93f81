package scheduler

import "time"

// So many long jobs may be under way before the next gets ErrBusy. Each group may have only a part
// of them, so that none can crowd out the rest.
const (
	MaxLongJobs = 192
	// MaxPageJobs is for one connection, and is more than a page needs.
	MaxPageJobs   = 12
	MaxAPIJobs    = 48
	MaxFigureJobs = 48
	// classJobs are in addition to MaxLongJobs, for the clients that have a seat in a live class.
	classJobs = 48

	// Each long job may keep freeHeldBytes, which is more than a usual one does, and all together maxHeldBytes more.
	freeHeldBytes, maxHeldBytes, classHeldBytes = MiB / 4, 64 * MiB, 24 * MiB
)

const (
	// MaxConnections is the most websockets that one server holds.
	MaxConnections = 2500
	// seatsPercent of the connections may be seats. The rest can be displaced, so there is always a way in.
	seatsPercent = 80
	// seatKept is how long a seat waits for its holder to come back.
	seatKept = 10 * time.Minute
	// A client has stalled when one write has waited for so long, and is idle after so long with no request.
	stalledAfter, idleAfter = time.Second, 10 * time.Second

	// Each client may have ownRequests under way, and all together sharedRequests more.
	ownRequests, sharedRequests = 3, 1024
	// MaxReplyBytes bounds the replies that wait to be sent.
	MaxReplyBytes = 64 * MiB
)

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
	// Files are interactive ones. Each may wait for a figure, so they cannot share its budget.
	Files
	// LargeRequests are those that carry a table.
	LargeRequests
	// Tables are being read.
	Tables
	// Landscapes are being built from a user's formulas or rows.
	Landscapes
	uses
)

// MiB is a mebibyte.
const MiB = 1 << 20

// HeapGoal is the size at which Go collects garbage harder. Without it, a full server's garbage may
// grow as large as what is in use.
const HeapGoal = 384 * MiB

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
	Files:         {48 * MiB, 40 * MiB, false},
	LargeRequests: {32 * MiB, 8 * MiB, false},
	Tables:        {80 * MiB, 72 * MiB, false},
	Landscapes:    {32 * MiB, 2 * MiB, false},
}
