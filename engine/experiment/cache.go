package experiment

import (
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"zigzag/engine/methods/rule"
)

// Cache remembers landscapes and rules, so that a slider move does not compile a formula, draw samples or
// look for minima again. It is safe for concurrent use. A nil Cache remembers nothing.
type Cache struct {
	// Landscapes with samples are large, so fewer of them are kept.
	plain, sampled *lru.Cache[string, *Landscape]
	rules          *lru.Cache[[2]string, *rule.Typed]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	c := &Cache{}
	// Only a size below one is refused.
	c.plain, _ = lru.New[string, *Landscape](512)
	c.sampled, _ = lru.New[string, *Landscape](32)
	c.rules, _ = lru.New[[2]string, *rule.Typed](64)
	return c
}

func (c *Cache) rule(name, source string) (*rule.Typed, error) {
	if c == nil {
		return rule.New(name, source)
	}
	if r, ok := c.rules.Get([2]string{name, source}); ok {
		return r, nil
	}
	r, err := rule.New(name, source)
	if err == nil {
		c.rules.Add([2]string{name, source}, r)
	}
	return r, err
}

func (c *Cache) landscape(q *query, fillLetters bool) (*Landscape, error) {
	if c == nil {
		return buildLandscape(q, fillLetters)
	}
	key := cacheKey(q, fillLetters)
	if l, ok := c.plain.Get(key); ok {
		return l, nil
	}
	if l, ok := c.sampled.Get(key); ok {
		return l, nil
	}
	l, err := buildLandscape(q, fillLetters)
	switch {
	case err != nil:
	case l.Surface.Samples == nil:
		c.plain.Add(key, l)
	default:
		c.sampled.Add(key, l)
	}
	return l, err
}

// cacheKey joins all that buildLandscape reads. Each value follows its length, so that no text
// in it can be taken for another key.
func cacheKey(q *query, fillLetters bool) string {
	text := strconv.AppendBool(make([]byte, 0, 128), fillLetters)
	text = strconv.AppendBool(text, q.inPlane())
	add := func(name, value string) {
		text = strconv.AppendInt(appendAll(text, " ", name, " "), int64(len(value)), 10)
		text = appendAll(text, " ", value)
	}
	for i := range Keys {
		key := &Keys[i]
		if key.Role != OfLandscape {
			continue
		}
		if value, given := q.values[key.Name]; given {
			add(key.Name, value)
		}
		for _, value := range q.lists[key.Name] {
			add(key.Name, value)
		}
	}
	return string(text)
}
