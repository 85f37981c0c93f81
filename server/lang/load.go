// A browser fetches the words of one language, so its engine must not hold those of all.
//go:build !js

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
