package experiment

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// View is what a link says is on screen. It changes no number of any run.
type View struct {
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
	Map string
	// Pin is an experiment to draw as a ghost, or nil.
	Pin *Experiment

	layers  []string
	spelled string
}

// Shows reports whether a layer is on.
func (v *View) Shows(layer *draw.Layer) bool {
	for _, name := range v.layers {
		if id, off := strings.CutPrefix(name, "no-"); id == layer.ID {
			return !off
		}
	}
	return !layer.Off
}

// viewKey reads one key into the experiment, and returns its canonical value; "" leaves it out.
type viewKey struct {
	name string
	read func(e *Experiment, key, typed string) (string, error)
}

var (
	viewKeys     []viewKey
	viewKeyNames []string
)

// A pinned link is parsed in turn, so the table cannot be an initialiser.
func init() {
	viewKeys = []viewKey{
		{"at", count(0, 1e12, func(e *Experiment, n int) { e.View.At = n })},
		{"by", either("step", "evals", func(v *View) { v.ByEvals = true })},
		{"phase", count(0, 9, func(e *Experiment, n int) { e.View.Phase = n })},
		{"focus", count(1, MaxRuns, func(e *Experiment, n int) { e.View.Focus = min(n, len(e.Runs)) - 1 })},
		{"view", readZoom},
		{"stretch", either("0", "1", func(v *View) { v.Stretch = true })},
		{"camera", readCamera},
		{"layers", names(func(v *View, list string) { v.layers = strings.Split(list, ",") })},
		{"panel", names(func(*View, string) {})},
		{"scale", either("log", "linear", func(v *View) { v.Linear = true })},
		{"map", names(func(v *View, spec string) { v.Map = spec })},
		{"sliders", names(func(*View, string) {})},
		{"present", either("0", "1", func(*View) {})},
		{"theme", either("light", "dark", func(v *View) { v.Dark = true })},
		{"pin", readPin},
	}
	for _, key := range viewKeys {
		viewKeyNames = append(viewKeyNames, key.name)
	}
	viewKeys = append(viewKeys, viewKey{"lang", readLang})
}

func (e *Experiment) readView(q *query) error {
	e.View = View{At: -1, Box: e.Surface.Domain}
	for _, key := range viewKeys {
		typed := q.values[key.name]
		if typed == "" {
			continue
		}
		value, err := key.read(e, key.name, typed)
		if err != nil {
			return Refuse(key.name, err)
		}
		if value != "" {
			e.View.spelled += "&" + key.name + "=" + value
		}
	}
	return nil
}

func count(least, most float64, set func(*Experiment, int)) func(*Experiment, string, string) (string, error) {
	return func(e *Experiment, key, typed string) (string, error) {
		n, err := (&param.Param{Key: key, Allowed: param.Between(least, most), Integer: true}).Parse(typed)
		if err == nil {
			set(e, int(n))
		}
		return param.Format(n), err
	}
}

func either(usual, other string, set func(*View)) func(*Experiment, string, string) (string, error) {
	choices := []param.Choice{{ID: usual}, {ID: other}}
	return func(e *Experiment, key, typed string) (string, error) {
		if chosen, err := (&param.Param{Key: key, Choices: choices}).Parse(typed); chosen == 0 {
			return "", err
		}
		set(&e.View)
		return other, nil
	}
}

var namePattern = regexp.MustCompile(`^([\pL\d.:,-]*[\pL\d])?$`)

// names reads a list whose items mean something to the page alone.
func names(set func(*View, string)) func(*Experiment, string, string) (string, error) {
	separators := strings.NewReplacer("%2C", ",", "%3A", ":")
	return func(e *Experiment, key, typed string) (string, error) {
		list := strings.Trim(strings.ReplaceAll(param.Fold(typed), " ", ""), ",")
		if !namePattern.MatchString(list) {
			return "", msg.T("“{key}” must be names separated by commas, not “{typed}”.", "key", key, "typed", msg.Quote(typed))
		}
		set(&e.View, list)
		return separators.Replace(escape(list)), nil
	}
}

func readZoom(e *Experiment, key, typed string) (_ string, err error) {
	e.View.Box, err = parseBox(key, typed)
	return formatBox(e.View.Box), err
}

func readCamera(_ *Experiment, key, typed string) (string, error) {
	numbers, err := splitNumbers(key, "yaw,pitch,distance", typed)
	if err == nil && !(param.Between(0, 89).Contains(numbers[1]) && param.Between(2, 12).Contains(numbers[2])) {
		err = msg.T("The camera’s pitch is from 0 to 89 degrees, and its distance from 2 to 12.")
	}
	return joinNumbers(numbers...), err
}

func readPin(e *Experiment, _, typed string) (string, error) {
	if q, err := splitQuery(typed); err == nil && q.values["pin"] != "" {
		return "", msg.T("A pinned link cannot have a pin of its own.")
	}
	pin, err := Reader{Wait: e.reader.Wait}.Parse(typed)
	if problem, badLink := errors.AsType[msg.Text](err); badLink {
		return "", msg.T("The pinned link: {problem}", "problem", problem)
	}
	if err != nil {
		return "", err
	}
	e.View.Pin = pin
	return escape(pin.Core()), nil
}

func readLang(e *Experiment, _, typed string) (string, error) {
	lang, _, _ := strings.Cut(param.Fold(typed), "-") // es-MX is es
	if !slices.Contains(Languages, lang) {
		return "", msg.Sentences(msg.T("There is no language “{id}”.", "id", msg.Quote(typed)), msg.Suggest(lang, Languages))
	}
	e.Lang = lang
	return lang, nil
}
