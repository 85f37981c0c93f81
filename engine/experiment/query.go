package experiment

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

var experimentKeys = []string{"v", "surface", "f", "let", "domain", "start", "run", "steps", "evals", "seed", "stop", "lang"}

// query is a link cut into its keys and their decoded values.
type query struct {
	values   map[string]string
	runs     []string
	warnings []msg.Text
}

// Query returns the query of a whole URL, or the text itself if it is only a query.
func Query(link string) string {
	link, _, _ = strings.Cut(strings.TrimSpace(link), "#")
	address, rest, found := strings.Cut(link, "?")
	isAddress := !strings.ContainsAny(address, "=&")
	if isAddress && (found || strings.Contains(address, "/")) {
		return rest
	}
	return link
}

func splitQuery(link string) (*query, error) {
	link = Query(link)
	if len(link) > MaxLinkSize {
		return nil, msg.T("The link is {size} bytes long. The limit is {limit} (16 KiB).", "size", len(link), "limit", MaxLinkSize)
	}
	q := &query{values: make(map[string]string, 8)}
	var firstErr error
	for pair := range strings.SplitSeq(link, "&") {
		if err := q.add(pair); firstErr == nil {
			firstErr = err
		}
	}
	// A newer format may well hold what this one refuses, and its version is the real cause.
	if err := checkVersion(q.values); err != nil {
		return nil, Refuse("v", err)
	}
	return q, firstErr
}

func (q *query) add(pair string) error {
	// A link copied out of HTML source has &amp; for &.
	rawKey, rawValue, _ := strings.Cut(strings.TrimPrefix(pair, "amp;"), "=")
	key, err := decode(rawKey)
	if err != nil {
		key = strings.ToValidUTF8(rawKey, "\ufffd")
	}
	if key = param.Fold(key); key == "" && rawValue == "" {
		return nil
	}
	if !slices.Contains(experimentKeys, key) && !slices.Contains(viewKeyNames, key) {
		q.ignore(key)
		return nil
	}
	value, err := decode(rawValue)
	if err != nil {
		return Refuse(key, err)
	}
	if key == "run" {
		q.runs = append(q.runs, value)
		return nil
	}
	if earlier, twice := q.values[key]; twice && earlier != value {
		return Refuse(key, msg.T("The link gives “{key}” twice, with different values.", "key", key))
	}
	q.values[key] = value
	return nil
}

func (q *query) ignore(key string) {
	const mostWarnings = 20
	if len(q.warnings) < mostWarnings {
		q.warnings = append(q.warnings, msg.T("The key “{key}” is unknown and was ignored. The nearest is “{nearest}”.",
			"key", msg.Quote(key), "nearest", msg.Nearest(msg.Quote(key), slices.Concat(experimentKeys, viewKeyNames))))
	}
}

func checkVersion(values map[string]string) error {
	typed, given := values["v"]
	version, isNumber := param.ParseNumber(typed)
	switch {
	case !given || version == Version:
		return nil
	case isNumber && version > Version:
		return msg.T("This link is in format version {version}, and this Zigzag reads only version {known}. Open it with a newer Zigzag.",
			"version", param.Format(version), "known", Version)
	}
	return msg.T("“v” is the link’s format version and must be {known}, not “{typed}”.", "known", Version, "typed", msg.Quote(typed))
}

// decode follows RFC 3986, in which + is a plus sign.
func decode(raw string) (string, error) {
	value, err := url.PathUnescape(raw)
	if err != nil || !utf8.ValidString(value) {
		return "", msg.T("“{typed}” is not percent-encoded UTF-8. Was the link cut short? A percent sign itself is written %25.",
			"typed", msg.Quote(strings.ToValidUTF8(raw, "\ufffd")))
	}
	return value, nil
}

// escape percent-encodes all but letters, digits, "." and "-", which is stricter than URLs need:
// Markdown and chat programs give meanings to *, _, ~ and brackets.
func escape(s string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, 3*len(s))
	for _, c := range []byte(s) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '.' || c == '-' {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(out)
}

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

func setAll(v param.Values, owner string, settings []Setting) error {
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
