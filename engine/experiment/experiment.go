// Package experiment turns a link into runs that are ready to go, and back into a canonical link.
// The page, the API and the command line all read links here.
package experiment

import (
	"slices"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// The limits of a link.
const (
	Version     = 1
	MaxLinkSize = 16 << 10
	MaxRuns     = 8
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

	core   string
	reader Reader
}

// Parse reads a whole URL, or only its query. Its error is a *InputError.
func Parse(link string) (*Experiment, error) { return Reader{}.Parse(link) }

// Reader reads links with options.
type Reader struct {
	// FillLetters is for a formula that is being typed: letters with no value yet get 1.
	FillLetters bool
	// Wait, unless nil, is called before each run's defaults are suited to a dear surface, which
	// takes milliseconds. Its error ends the reading.
	Wait func() error
}

// Parse is the package's Parse.
func (r Reader) Parse(link string) (*Experiment, error) {
	q, err := splitQuery(link)
	if err != nil {
		return nil, Refuse("", err)
	}
	ground, err := findGround(q, r.FillLetters)
	if err != nil {
		return nil, err
	}
	e := &Experiment{Landscape: ground, Warnings: slices.Concat(q.warnings, ground.warnings), reader: r}
	for _, read := range []func(*query) error{e.readProblem, e.readRuns, e.readView} {
		if err := read(q); err != nil {
			return nil, err
		}
	}
	e.core = e.spell()
	if size := len(e.Link()); size > MaxLinkSize {
		return nil, Refuse("", msg.T("With every value spelled out, the link would be {size} bytes long. The limit is {limit} (16 KiB).",
			"size", size, "limit", MaxLinkSize))
	}
	return e, CheckWork(e.Work())
}

// Work estimates what all the runs cost if they take all their steps, in about nanoseconds.
func (e *Experiment) Work() float64 {
	work := 0.0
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
