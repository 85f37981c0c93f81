// A browser has chosen its language before it starts the engine, and the tables for matching are large.
//go:build !js

package lang

import (
	"sync"

	"golang.org/x/text/language"

	"zigzag/engine/experiment"
)

var matcher = sync.OnceValue(func() language.Matcher {
	tags := make([]language.Tag, len(experiment.Languages))
	for i, id := range experiment.Languages {
		tags[i] = language.Make(id)
	}
	return language.NewMatcher(tags)
})

// Match returns the language that best fits the wishes, each a tag or an Accept-Language header.
func Match(wishes ...string) *Language {
	_, i := language.MatchStrings(matcher(), wishes...)
	return loaders[i]()
}
