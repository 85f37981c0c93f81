// Package experiment turns a link into runs that are ready to go, and back into a canonical link.
// The page, the API and the command line all read links here.
package experiment

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/experiment/screen"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// The limits of a link.
const (
	Version     = 1
	MaxLinkSize = 16 << 10
	MaxRuns     = screen.MaxRuns
	// MaxWork caps one request, in the units of engine.Setup.Work: about half a minute of one core.
	MaxWork = 3e10
)

// Languages lists the values of the key "lang".
var Languages = []string{"en", "es", "ja"}

// Experiment is a link with every default filled in.
type Experiment struct {
	*Landscape
	Problem engine.Problem
	// Steps bounds the runs that do not set their own.
	Steps int
	Runs  []*Run
	// Lang is empty unless the link chose a language.
	Lang string
	View View
	// Warnings name what was ignored.
	Warnings []msg.Text

	own    []ownMethod
	core   string
	reader Reader
}

// Parse reads a whole URL, or only its query. Its error is an *InputError.
func Parse(link string) (*Experiment, error) { return Reader{}.Parse(link) }

// Reader reads links with options.
type Reader struct {
	// FillLetters is for a formula or a rule that is being typed: letters with no value yet get 1,
	// and values of names that have gone are dropped.
	FillLetters bool
	// Wait, unless nil, is called before an expensive surface is framed or constrained, and before each
	// run's defaults are fitted to it, which takes milliseconds or more. Its error ends the reading.
	// It is told about how many bytes the landscape holds.
	Wait func(bytes int) error
	// Reserve, unless nil, sets memory aside while a typed landscape is built for the Cache.
	Reserve func() (free func(), err error)
	// Cache, unless nil, remembers landscapes from one link to the next.
	Cache *Cache
	// Rows, unless nil, take the place of the link's "data". They may be more than a link can hold.
	Rows *Rows
}

// Parse is the package's Parse.
func (r Reader) Parse(link string) (*Experiment, error) {
	q, err := splitQuery(link)
	if err != nil {
		return nil, Refuse("", err)
	}
	landscape, err := r.findLandscape(q)
	if err != nil {
		return nil, err
	}
	e := &Experiment{Landscape: landscape, Warnings: slices.Concat(q.warnings, landscape.warnings), reader: r}
	e.Problem.Surface, e.View.State = e.Surface, screen.Default(e.Surface.Window())
	if err := e.readKeys(q); err != nil {
		return nil, err
	}
	e.View.Focus = min(e.View.Focus, len(e.Runs)-1)
	if size := len(e.Link()); size > MaxLinkSize {
		return nil, Refuse("", msg.T("With every value spelled out, the link would be {size} bytes long. The limit is {limit} (16 KiB).",
			"size", size, "limit", MaxLinkSize))
	}
	return e, CheckWork(e.Work())
}

// readKeys reads every key that is not the landscape's, and writes the canonical link.
func (e *Experiment) readKeys(q *query) error {
	for i := range Keys {
		if key := &Keys[i]; key.read != nil {
			if err := key.read(e, q); err != nil {
				return Refuse(key.Name, err)
			}
		}
	}
	link := appendAll(make([]byte, 0, 256+len(e.Key)), "v=", strconv.Itoa(Version), "&", e.Key)
	for i := range Keys {
		if write := Keys[i].write; write != nil {
			link = write(e, link)
		}
	}
	e.core = string(link)
	return nil
}

// Core returns the canonical link of what is computed, with no language and nothing of the screen.
func (e *Experiment) Core() string { return e.core }

// Link returns the canonical link: every value is spelled out, and parsing it gives itself.
func (e *Experiment) Link() string { return e.core + e.View.canonical }

// Box makes a box from xmin, xmax, ymin, ymax, if it is one that can be drawn.
func Box(key string, n [4]float64) (r2.Box, error) { return linktext.Box(key, n) }

// Work estimates what all the runs cost if they take all their steps, in about nanoseconds.
func (e *Experiment) Work() float64 {
	work := e.comparisonWork()
	for _, run := range e.Runs {
		work += run.Work(&e.Problem)
	}
	if e.View.Pin != nil {
		work += e.View.Pin.Work()
	}
	return work
}

// CheckWork refuses a request whose estimated work is over the cap.
func CheckWork(work float64) error {
	if work <= MaxWork {
		return nil
	}
	return Refuse("steps", msg.T("That is {work} operations, and the limit on one request’s work is {limit}. Use fewer steps, runs or samples, or set a budget of evaluations.",
		"work", param.Round(work, 3), "limit", float64(MaxWork)))
}
