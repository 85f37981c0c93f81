package experiment

import (
	"strings"

	"golang.org/x/text/width"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Setting is one key:value of a list such as gd,eta:0.1.
type Setting struct{ Key, Value string }

// SplitSpec reads id,key:value,… with the id and the keys folded.
func SplitSpec(spec string) (id string, settings []Setting, err error) {
	id, rest, _ := strings.Cut(width.Fold.String(spec), ",")
	settings, err = splitSettings(rest)
	return param.Fold(id), settings, err
}

func splitSettings(list string) ([]Setting, error) {
	settings := make([]Setting, 0, strings.Count(list, ":"))
	for item := range strings.SplitSeq(width.Fold.String(list), ",") {
		key, value, found := strings.Cut(item, ":")
		if found {
			settings = append(settings, Setting{param.Fold(key), value})
			continue
		}
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		if _, isNumber := param.ParseNumber(item); isNumber && len(settings) > 0 {
			last := settings[len(settings)-1]
			return nil, msg.T("In a link, commas only separate. For a decimal, write “{key}:{whole}.{fraction}”.",
				"key", msg.Quote(last.Key), "whole", msg.Quote(last.Value), "fraction", msg.Quote(item))
		}
		return nil, msg.T("“{typed}” must be written as name:value.", "typed", msg.Quote(item))
	}
	return settings, nil
}

// SetAll parses each setting into v. Owner names the list in an error.
func SetAll(v param.Values, owner string, settings []Setting) error {
	for _, s := range settings {
		if err := v.Parse(owner, s.Key, s.Value); err != nil {
			return err
		}
	}
	return nil
}
