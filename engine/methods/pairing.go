package methods

import (
	"sync"

	"zigzag/engine"
	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
)

var library = sync.OnceValue(func() []*surfaces.Surface {
	built := make([]*surfaces.Surface, len(surfaces.Library))
	for i, entry := range surfaces.Library {
		built[i] = entry.Build(param.Defaults(entry.Params))
	}
	return built
})

// SurfacesFor lists the ids of the library's surfaces on which a method can run.
func SurfacesFor(m *engine.Method) []string {
	ids := []string{}
	for i, s := range library() {
		if m.RunsOn(s) == nil {
			ids = append(ids, surfaces.Library[i].ID)
		}
	}
	return ids
}

// Home returns the part of a link that names a cost on which the method can run.
func Home(m *engine.Method) string {
	if m.Variables == 1 {
		return "f=x^4-3x^2%2Bx"
	}
	return "surface=" + SurfacesFor(m)[0]
}
