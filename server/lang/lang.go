// Package lang picks a reader's language and holds its translations.
package lang

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"sync"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/templates"
)

// Language is one language that Zigzag speaks.
type Language struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Words holds every translation, and Page the ones that the page's script uses.
	Words msg.Dictionary `json:"-"`
	Page  msg.Dictionary `json:"-"`
}

var names = map[string]string{"en": "English", "es": "Español", "ja": "日本語"}

// loaders has a function for each language that loads it once, so that a command reads only the one that it speaks.
var loaders = func() (all []func() *Language) {
	for _, id := range experiment.Languages {
		all = append(all, sync.OnceValue(func() *Language {
			l := &Language{ID: id, Name: names[id], Words: msg.Dictionary{}, Page: msg.Dictionary{}}
			if err := l.load(); err != nil {
				panic(err) // the files are embedded, and the tests load them
			}
			return l
		}))
	}
	return all
}()

// All lists the languages, English first.
var All = sync.OnceValue(func() (all []*Language) {
	for _, load := range loaders {
		all = append(all, load())
	}
	return all
})

func (l *Language) load() error {
	files, err := fs.Glob(templates.Files, "messages/"+l.ID+"/*.json")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := templates.Files.ReadFile(file)
		if err != nil {
			return err
		}
		var words msg.Dictionary
		if err := json.Unmarshal(text, &words); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		maps.Copy(l.Words, words)
		if path.Base(file) == "page.json" {
			l.Page = words
		}
	}
	return nil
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
