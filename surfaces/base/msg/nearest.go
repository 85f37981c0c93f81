package msg

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Likely returns the name that was most likely meant, and whether a slip explains the difference.
// Of names that are equally likely, the first wins.
func Likely(typed string, names []string) (nearest string, close bool) {
	typed = strings.ToLower(Quote(typed))
	least := math.Inf(1)
	for _, name := range names {
		if d := distance(typed, strings.ToLower(name)); d < least {
			nearest, least = name, d
		}
	}
	return nearest, least <= 1.5+float64(utf8.RuneCountInString(typed)/6)
}

// distance counts the slips that turn name into typed. Swapping two neighbours is the most common
// slip, and a wrong first letter the least.
func distance(typed, name string) float64 {
	slips := float64(levenshtein.ComputeDistance(typed, name))
	letters := []rune(typed)
	for i := 1; i < len(letters) && slips > 1; i++ {
		swapped := slices.Clone(letters)
		swapped[i-1], swapped[i] = swapped[i], swapped[i-1]
		slips = min(slips, 0.5+float64(levenshtein.ComputeDistance(string(swapped), name)))
	}
	if len(typed) > 2 && (strings.HasPrefix(name, typed) || len(name) > 2 && strings.HasPrefix(typed, name)) {
		slips = min(slips, 1.2)
	}
	if typed != "" && !strings.HasPrefix(name, string(letters[:1])) {
		slips += 0.4
	}
	return slips
}

// DidYouMean offers the name that a slip explains. It is empty if none is close.
func DidYouMean(typed string, names []string) Text {
	if nearest, close := Likely(typed, names); close {
		return T("Did you mean “{nearest}”?", "nearest", nearest)
	}
	return Text{}
}

// Allowed lists the names that may be used.
func Allowed(names []string) Text { return T("Allowed: {names}.", "names", strings.Join(names, ", ")) }

// Suggest lists the allowed names, after the one that was meant if any is close.
func Suggest(typed string, names []string) Text {
	return Sentences(DidYouMean(typed, names), Allowed(names))
}

// Quote shortens a user's words to what a message has room for.
func Quote(typed string) string {
	const most = 40
	if letters := []rune(typed); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return typed
}
