package msg

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is fewest edits from the one typed.
func Nearest(typed string, names []string) string {
	nearest, least := "", -1
	for _, name := range names {
		edits := levenshtein.ComputeDistance(typed, name)
		if len(typed) > 2 && (strings.HasPrefix(name, typed) || len(name) > 2 && strings.HasPrefix(typed, name)) {
			edits = min(edits, 1)
		}
		if least < 0 || edits < least {
			nearest, least = name, edits
		}
	}
	return nearest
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
