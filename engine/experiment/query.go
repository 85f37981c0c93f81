package experiment

import (
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// query is a link cut into its keys and their decoded values.
type query struct {
	values map[string]string
	// lists holds the values of the keys that may repeat, in the link's order.
	lists    map[string][]string
	warnings []msg.Text
}

// has reports whether the link gives a key that does not repeat.
func (q *query) has(key string) bool {
	_, given := q.values[key]
	return given
}

// linkInFragment matches a link after "#", as opposed to the name of a place in a page. In an
// interactive file, the path of a lesson's step comes first. web/src/base/address.ts has the same rule.
var linkInFragment = regexp.MustCompile(`(?s)^(?:/[^?]*)?\??([A-Za-z]+=.*)`)

// Query returns the keys of a whole URL, after "?" and after "#", or the text itself if it is only a query.
func Query(link string) string {
	_, query := SplitURL(link)
	return query
}

// SplitURL is Query that also returns what comes before the keys, if anything does.
func SplitURL(link string) (address, query string) {
	query, fragment, hasFragment := strings.Cut(strings.TrimSpace(link), "#")
	before, rest, found := strings.Cut(query, "?")
	if !strings.ContainsAny(before, "=&") && (found || strings.Contains(before, "/") || hasFragment) {
		address, query = before, rest
	}
	if match := linkInFragment.FindStringSubmatch(fragment); match != nil {
		query = strings.TrimPrefix(query+"&"+match[1], "&")
	}
	return address, query
}

func splitQuery(link string) (*query, error) {
	link = Query(link)
	if len(link) > MaxLinkSize {
		return nil, msg.Sentences(msg.T("The link is {size} bytes long. The limit is {limit} (16 KiB).", "size", len(link), "limit", MaxLinkSize), rowsThatFit(link))
	}
	q := &query{values: make(map[string]string, 8), lists: map[string][]string{}}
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
	declared := findKey(key)
	if declared == nil {
		q.ignore(key)
		return nil
	}
	value, err := decode(rawValue)
	if err != nil {
		return Refuse(key, err)
	}
	if declared.Repeats {
		q.lists[key] = append(q.lists[key], value)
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
		q.warnings = append(q.warnings, msg.Sentences(msg.T("The key “{key}” is unknown and was ignored.", "key", msg.Quote(key)),
			msg.DidYouMean(key, keyNames())))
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

// Lookup returns the decoded value of one key of a link, or "", whatever else the link holds.
func Lookup(link, key string) string {
	value, _ := Take(link, key)
	return value
}

// Take is Lookup that also returns the query without that key, for keys that belong to an
// endpoint and not to the experiment.
func Take(link, key string) (value, rest string) {
	var kept []string
	for pair := range strings.SplitSeq(Query(link), "&") {
		if name, raw, _ := strings.Cut(pair, "="); param.Fold(name) != key {
			kept = append(kept, pair)
		} else if decoded, err := url.PathUnescape(raw); err == nil {
			value = decoded
		} else {
			value = raw
		}
	}
	return value, strings.Join(kept, "&")
}
