// Package memo remembers costly results up to a bound in bytes. Callers who ask for the same
// result at once share one computation.
package memo

import (
	"context"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache drops what was least recently used. It is safe for concurrent use.
type Cache[V any] struct {
	size func(V) int

	mu      sync.Mutex
	entries *simplelru.LRU[string, V]
	room    int
	// making holds a channel for each value in the making, which is closed when its maker stops.
	making map[string]chan struct{}
}

// overhead is about what an entry costs besides its key and value, in bytes.
const overhead = 256

// New makes a cache of so many bytes, with values measured by size.
func New[V any](bytes int, size func(V) int) *Cache[V] {
	c := &Cache[V]{size: size, room: bytes, making: map[string]chan struct{}{}}
	// Only a count below one is refused.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(key string, v V) { c.room += c.weigh(key, v) })
	return c
}

func (c *Cache[V]) weigh(key string, v V) int { return len(key) + c.size(v) + overhead }

// Peek returns the value if it is at hand.
func (c *Cache[V]) Peek(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries.Get(key)
}

// Get returns the value, computing it on this goroutine unless another caller is doing so already.
// Errors are not remembered or shared: when one caller gives up, the next takes over.
//
// It may wait for that caller, so it must not be called while the job holds a core.
func (c *Cache[V]) Get(ctx context.Context, key string, compute func() (V, error)) (V, error) {
	for {
		v, ok := c.Peek(key)
		if err := ctx.Err(); ok || err != nil {
			return v, err
		}
		done, mine := c.claim(key)
		if mine {
			defer c.release(key)
			return c.GetAlone(key, compute)
		}
		// Unlike singleflight's, this wait ends when the caller leaves.
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

func (c *Cache[V]) claim(key string) (done chan struct{}, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if mine = c.making[key] == nil; mine {
		c.making[key] = make(chan struct{})
	}
	return c.making[key], mine
}

func (c *Cache[V]) release(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.making[key])
	delete(c.making, key)
}

// GetAlone is Get for a caller that must not wait for another.
func (c *Cache[V]) GetAlone(key string, compute func() (V, error)) (V, error) {
	if v, ok := c.Peek(key); ok {
		return v, nil
	}
	v, err := compute()
	if err == nil {
		c.add(key, v)
	}
	return v, err
}

func (c *Cache[V]) add(key string, v V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, v)
	for c.room -= c.weigh(key, v); c.room < 0; {
		c.entries.RemoveOldest()
	}
}
