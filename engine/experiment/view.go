package experiment

import (
	"errors"
	"slices"
	"strings"

	"zigzag/engine/experiment/linktext"
	"zigzag/engine/experiment/screen"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// View is the part of a link that changes no number of any run.
type View struct {
	screen.State
	// Pin is an experiment to draw as a ghost, or nil.
	Pin *Experiment

	// canonical is the end of the canonical link: "&name=value" for each of these keys.
	canonical string
}

// viewKey declares a key that the canonical link has only if it was given. Read returns its
// canonical value, or "" to leave it out.
func viewKey(name string, role Role, read func(e *Experiment, typed string) (string, error)) Key {
	return Key{Name: name, Role: role, read: func(e *Experiment, q *query) error {
		typed := q.values[name]
		if typed == "" {
			return nil
		}
		value, err := read(e, typed)
		if value != "" {
			e.View.canonical += "&" + name + "=" + value
		}
		return err
	}}
}

func screenKeys() []Key {
	keys := make([]Key, len(screen.Keys))
	for i, key := range screen.Keys {
		keys[i] = viewKey(key.Name, OfScreen, func(e *Experiment, typed string) (string, error) {
			return key.Read(&e.View.State, key.Name, typed)
		})
	}
	return keys
}

func (e *Experiment) readPin(typed string) (string, error) {
	if q, err := splitQuery(typed); err == nil && q.values["pin"] != "" {
		return "", msg.T("A pinned link cannot have a pin of its own.")
	}
	reader := e.reader
	reader.FillLetters, reader.Rows = false, nil
	pin, err := reader.Parse(typed)
	if problem, badLink := errors.AsType[msg.Text](err); badLink {
		return "", msg.T("The pinned link: {problem}", "problem", problem)
	}
	if err != nil {
		return "", err
	}
	if pin.curve != e.curve {
		return "", msg.T("A curve and a surface cannot be pinned to each other.")
	}
	e.View.Pin = pin
	return linktext.Escape(pin.Core()), nil
}

func (e *Experiment) readLang(typed string) (string, error) {
	lang, _, _ := strings.Cut(param.Fold(typed), "-") // es-MX is es
	if !slices.Contains(Languages, lang) {
		return "", msg.Sentences(msg.T("There is no language “{id}”.", "id", msg.Quote(typed)), msg.Suggest(lang, Languages))
	}
	e.Lang = lang
	return lang, nil
}
