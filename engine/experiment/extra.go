package experiment

import (
	"net/url"
	"strings"

	"zigzag/surfaces/param"
)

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
