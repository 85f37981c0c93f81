// Package lang picks a reader's language and holds its translations.
package lang

import "zigzag/surfaces/base/msg"

// Language is one language that Zigzag speaks.
type Language struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Words holds every translation, and Page the ones that the page's script uses.
	Words msg.Dictionary `json:"-"`
	Page  msg.Dictionary `json:"-"`
}

// Translate gives a text in the language.
func (l *Language) Translate(t msg.Text) string { return t.In(l.Words) }

// TranslateAll gives texts in the language; the list is never nil.
func (l *Language) TranslateAll(texts []msg.Text) []string {
	translated := make([]string, len(texts))
	for i, t := range texts {
		translated[i] = l.Translate(t)
	}
	return translated
}
