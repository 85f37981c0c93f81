// Package screen reads the keys of a link that only say what is on screen. They change no number
// of any run.
package screen

import (
	"regexp"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// MaxRuns is the most runs that one screen can tell apart.
const MaxRuns = 8

// latestTime bounds the playhead, in steps or in evaluations.
const latestTime = 1e12

// State is what a link says is on screen.
type State struct {
	// At is the playhead, in steps or, with ByEvals, in evaluations; −1 is the end.
	At      int
	ByEvals bool
	// Box is what is in sight: the domain, unless the link zooms.
	Box r2.Box
	// Focus is the index of the run whose details are shown.
	Focus int
	// Phase is the part of the step on show, from 1; 0 is the finished step.
	Phase                 int
	Linear, Stretch, Dark bool
	// Map is the value of the key "map", which package maps reads.
	Map   string
	Stage Stage
	// Panel is the open tab beside the stage, or "" if the link leaves that to the page.
	Panel string
	// Span zooms the charts' horizontal axis, and LogX makes it logarithmic.
	Span Span
	LogX bool
	// ThreeD says that the plot is seen through a camera. Present is presenter mode.
	ThreeD, Present bool

	layers []string
}

// Default is the state of a link that has none of the keys.
func Default(domain r2.Box) State { return State{At: -1, Box: domain, Stage: Stage{Picture: Plot}} }

// Shows reports whether a layer is on.
func (s *State) Shows(layer *draw.Layer) bool {
	for _, name := range s.layers {
		if id, off := strings.CutPrefix(name, "no-"); id == layer.ID {
			return !off
		}
	}
	return !layer.Off
}

// Key is one key of the screen.
type Key struct {
	Name string
	Read Reader
}

// Reader stores a key's value in the state and returns its canonical form; "" leaves the key out.
type Reader func(s *State, key, typed string) (canonical string, err error)

// Keys lists the keys in their canonical order.
var Keys = []Key{
	{"at", count(0, latestTime, func(s *State, n int) { s.At = n })},
	{"by", either("step", "evals", func(s *State) { s.ByEvals = true })},
	{"phase", count(0, 9, func(s *State, n int) { s.Phase = n })},
	{"focus", count(1, MaxRuns, func(s *State, n int) { s.Focus = n - 1 })},
	{"view", readZoom},
	{"stretch", either("0", "1", func(s *State) { s.Stretch = true })},
	{"camera", readCamera},
	{"layers", names(func(s *State, list string) { s.layers = strings.Split(list, ",") })},
	{"stage", readStage},
	{"panel", names(func(s *State, tab string) { s.Panel = tab })},
	{"scale", either("log", "linear", func(s *State) { s.Linear = true })},
	{"span", readSpan},
	{"xscale", either("linear", "log", func(s *State) { s.LogX = true })},
	{"map", names(func(s *State, spec string) { s.Map = spec })},
	{"sliders", names(func(*State, string) {})},
	{"present", either("0", "1", func(s *State) { s.Present = true })},
	{"theme", either("light", "dark", func(s *State) { s.Dark = true })},
}

// count reads a whole number.
func count(least, most float64, set func(*State, int)) Reader {
	return func(s *State, key, typed string) (string, error) {
		n, err := (&param.Param{Key: key, Allowed: param.Between(least, most), Integer: true}).Parse(typed)
		if err == nil {
			set(s, int(n))
		}
		return param.Format(n), err
	}
}

// either reads one of two words, and calls set for the second.
func either(usual, other string, set func(*State)) Reader {
	choices := []param.Choice{{ID: usual}, {ID: other}}
	return func(s *State, key, typed string) (string, error) {
		if chosen, err := (&param.Param{Key: key, Choices: choices}).Parse(typed); chosen == 0 {
			return "", err
		}
		set(s)
		return other, nil
	}
}

var namePattern = regexp.MustCompile(`^([\pL\d.:,-]*[\pL\d])?$`)

// names reads a list of words. Whoever uses the list checks what they mean.
func names(set func(*State, string)) Reader {
	separators := strings.NewReplacer("%2C", ",", "%3A", ":")
	return func(s *State, key, typed string) (string, error) {
		list := strings.Trim(strings.ReplaceAll(param.Fold(typed), " ", ""), ",")
		if !namePattern.MatchString(list) {
			return "", msg.T("“{key}” must be names separated by commas, not “{typed}”.", "key", key, "typed", msg.Quote(typed))
		}
		set(s, list)
		return separators.Replace(linktext.Escape(list)), nil
	}
}

func readZoom(s *State, key, typed string) (_ string, err error) {
	s.Box, err = linktext.ParseBox(key, typed)
	return linktext.FormatBox(s.Box), err
}

func readCamera(s *State, key, typed string) (string, error) {
	s.ThreeD = true
	numbers, err := linktext.ParseNumbers(key, "yaw,pitch,distance", typed)
	if err == nil && !(param.Between(0, 89).Contains(numbers[1]) && param.Between(2, 12).Contains(numbers[2])) {
		err = msg.T("The camera’s pitch is from 0 to 89 degrees, and its distance from 2 to 12.")
	}
	return linktext.FormatNumbers(numbers...), err
}
