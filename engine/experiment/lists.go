package experiment

import (
	"math"
	"strings"

	"golang.org/x/text/width"
	"gonum.org/v1/gonum/spatial/r2"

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

// SetAll parses each setting into v. Owner names the list in a refusal.
func SetAll(v param.Values, owner string, settings []Setting) error {
	for _, s := range settings {
		if err := v.Parse(owner, s.Key, s.Value); err != nil {
			return err
		}
	}
	return nil
}

// splitNumbers reads a list of numbers in the given form, such as "x,y".
func splitNumbers(key, form, typed string) ([]float64, error) {
	items := strings.Split(strings.Trim(width.Fold.String(typed), " ()[]"), ",")
	numbers := make([]float64, len(items))
	ok := len(items) == strings.Count(form, ",")+1
	for i := 0; ok && i < len(items); i++ {
		numbers[i], ok = param.ParseNumber(items[i])
	}
	if !ok {
		return nil, msg.T("“{key}” must be the numbers {form}, with a point for decimals, not “{typed}”.",
			"key", key, "form", form, "typed", msg.Quote(typed))
	}
	return numbers, nil
}

func joinNumbers(numbers ...float64) string {
	items := make([]string, len(numbers))
	for i, x := range numbers {
		items[i] = param.Format(x)
	}
	return strings.Join(items, ",")
}

func parseBox(key, typed string) (r2.Box, error) {
	n, err := splitNumbers(key, "xmin,xmax,ymin,ymax", typed)
	if err != nil {
		return r2.Box{}, err
	}
	return Box(key, [4]float64(n))
}

// Box makes a box from xmin, xmax, ymin, ymax, if it is one that can be drawn.
func Box(key string, n [4]float64) (r2.Box, error) {
	const largest, finest = 1e100, 1e-13
	for _, side := range [][2]float64{{n[0], n[1]}, {n[2], n[3]}} {
		size := max(math.Abs(side[0]), math.Abs(side[1]))
		switch {
		case side[0] >= side[1]:
			return r2.Box{}, msg.T("“{key}” is xmin,xmax,ymin,ymax, and each least value must be below its greatest.", "key", key)
		case size > largest:
			return r2.Box{}, msg.T("The numbers of “{key}” must lie within ±1e100.", "key", key)
		case side[1]-side[0] < max(finest*size, 1/largest):
			return r2.Box{}, msg.T("“{key}” is too narrow for its points to be told apart.", "key", key)
		}
	}
	return r2.Box{Min: r2.Vec{X: n[0], Y: n[2]}, Max: r2.Vec{X: n[1], Y: n[3]}}, nil
}

func formatBox(b r2.Box) string { return joinNumbers(b.Min.X, b.Max.X, b.Min.Y, b.Max.Y) }
