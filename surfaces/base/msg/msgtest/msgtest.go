// Package msgtest checks the sentences with which input is refused.
package msgtest

import (
	"errors"
	"regexp"
	"slices"
	"testing"

	"zigzag/surfaces/base/msg"
)

// longest leaves room for a list of all methods, and not for a copy of a long input.
const longest = 1200

var gap = regexp.MustCompile(`\{(\w+)\}`)

// Refused reports whether there is an error. It fails the test unless the error is a sentence of
// ours, which can be translated, has all its gaps filled, and is short enough to read.
func Refused(t testing.TB, err error) bool {
	t.Helper()
	if err == nil {
		return false
	}
	text, ok := errors.AsType[msg.Text](err)
	if !ok || text.IsZero() || text.English == msg.Raw("").English {
		t.Fatalf("not one of our sentences: %q", err)
	}
	if !filled(text) {
		t.Fatalf("a gap is not filled: %q", err)
	}
	if len([]rune(text.Error())) > longest {
		t.Fatalf("too long to read: %q", err)
	}
	return true
}

func filled(text msg.Text) bool {
	for _, match := range gap.FindAllStringSubmatch(text.English, -1) {
		at := slices.Index(text.Args, any(match[1]))
		if at < 0 {
			return false
		}
		if inner, ok := text.Args[at+1].(msg.Text); ok && !filled(inner) {
			return false
		}
	}
	return true
}
