package msg

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that was most likely meant by the one typed.
func Nearest(typed string, names []string) string {
	nearest, _ := Likely(typed, names)
	return nearest
}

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

// Suggest names the nearest of the allowed names, and lists them all.
func Suggest(typed string, names []string) Text {
	return T("Did you mean “{nearest}”? Allowed: {names}.",
		"nearest", Nearest(typed, names), "names", strings.Join(names, ", "))
}

// Quote shortens a user's words to what a message has room for.
func Quote(typed string) string {
	const most = 40
	if letters := []rune(typed); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return typed
}
