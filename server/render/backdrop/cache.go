package backdrop

import (
	"zigzag/surfaces/base/memo"
	"zigzag/surfaces/contour"
)

// Cache remembers backdrops, meshes and scales. It is safe for concurrent use.
type Cache struct {
	backdrops *memo.Cache[*Backdrop]
	meshes    *memo.Cache[*Mesh]
	scales    *memo.Cache[contour.Scale]
}

// NewCache returns an empty cache, which will hold up to 21 MiB.
func NewCache() *Cache {
	return &Cache{
		backdrops: memo.New(16<<20, func(b *Backdrop) int { return cap(b.Payload) + 16*len(b.Shades) + 2*fieldBytes }),
		meshes:    memo.New(4<<20, func(m *Mesh) int { return 4*len(m.Grid) + 16*len(m.Costs) }),
		scales:    memo.New(1<<20, func(contour.Scale) int { return 0 }),
	}
}

// ensureCache gives a request that shares no cache one of its own.
func (r *Request) ensureCache() {
	if r.Cache == nil {
		r.Cache = NewCache()
	}
}
