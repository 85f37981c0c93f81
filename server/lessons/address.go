package lessons

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// stepInAddress matches the address of a lesson or of its step: on a server, in a site, or after an interactive file's "#".
var stepInAddress = regexp.MustCompile(`^(?:[^?#=]*/|[^#]*#/)?lessons/([^/?#]+)(?:/(\d+))?(?:/|/index[.a-z]*\.html)?(?:[?#]|$)`)

// PathIn returns the path of the lesson or the step that a link's address names, such as "/lessons/zigzag/2", or "".
func PathIn(link string) string {
	match := stepInAddress.FindStringSubmatch(strings.TrimSpace(link))
	if match == nil {
		return ""
	}
	return strings.TrimSuffix("/lessons/"+match[1]+"/"+match[2], "/")
}

// Resolve returns the keys that a lesson's address stands for: those of its step, with any that the
// address adds. It returns any other link as it is, and so too one with an experiment of its own.
func (l *Library) Resolve(link string) (string, error) {
	path := PathIn(link)
	if path == "" || slices.ContainsFunc([]string{"v", "surface", "f", "data", "run"}, func(key string) bool { return experiment.Lookup(link, key) != "" }) {
		return link, nil
	}
	name, step, _ := strings.Cut(strings.TrimPrefix(path, "/lessons/"), "/")
	slug, _ := url.PathUnescape(name) // a bad one names no lesson
	number, _ := strconv.Atoi(cmp.Or(step, "1"))
	course, _ := l.Current()
	place := course.Find(slug)
	if place < 0 || number < 1 || number > len(course[place].Steps) {
		return "", msg.T("There is nothing at “{path}”.", "path", msg.Quote(path))
	}
	own, added := course[place].Steps[number-1].Link, experiment.Query(link)
	for pair := range strings.SplitSeq(added, "&") {
		key, _, _ := strings.Cut(pair, "=")
		_, own = experiment.Take(own, param.Fold(key))
	}
	return strings.TrimSuffix(own+"&"+added, "&"), nil
}
