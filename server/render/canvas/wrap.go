package canvas

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Wrap breaks a text into at most so many lines of a width. The last ends in … if the text does not fit.
func (f Font) Wrap(text string, width float64, most int) []string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	lines, word := []string{""}, ""
	for state := -1; text != ""; word = "" {
		// A setting such as "η = 0.1", a fraction, or a few words in brackets stay in one piece.
		for text != "" && (word == "" || text[0] == '=' || strings.HasSuffix(word, "= ") || strings.HasSuffix(word, "/") || f.inShortBrackets(word, text, width)) {
			var segment string
			segment, text, _, state = uniseg.FirstLineSegmentInString(text, state)
			word += segment
		}
		last := &lines[len(lines)-1]
		if *last != "" && len(lines) < most && f.Width(strings.TrimSpace(*last+word)) > width {
			lines = append(lines, word)
		} else {
			*last += word
		}
	}
	for i, line := range lines {
		lines[i] = f.shorten(strings.TrimSpace(line), width)
	}
	return lines
}

// inShortBrackets reports whether a word opens brackets that the rest of the text closes within a width.
func (f Font) inShortBrackets(word, rest string, width float64) bool {
	end := strings.IndexAny(rest, ")）")
	return end >= 0 && strings.LastIndexAny(word, "(（") > strings.LastIndexAny(word, ")）") && f.Width(word+rest[:end]+"）.") <= width
}

func (f Font) shorten(line string, width float64) string {
	if f.Width(line) <= width {
		return line
	}
	used := f.Width("…")
	for i, r := range line {
		if used += f.Width(string(r)); used > width {
			return line[:i] + "…"
		}
	}
	return line
}
