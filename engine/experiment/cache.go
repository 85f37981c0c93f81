package experiment

import (
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"zigzag/engine/iterates"
	"zigzag/engine/methods/rule"
	"zigzag/surfaces/base/memo"
)

// Cache remembers landscapes, rules and pasted iterates, so that a slider move does not compile a formula, draw samples or
// look for minima again. It is safe for concurrent use. A nil Cache remembers nothing.
type Cache struct {
	landscapes *memo.Cache[*Landscape]
	rules      *lru.Cache[[2]string, *rule.Typed]
	paths      *lru.Cache[string, *iterates.Path]
}

const landscapeBytes = 32 << 20

// Bytes estimates what the experiment holds, apart from the state of its runs.
func (e *Experiment) Bytes() int {
	const perCharacterOfRule, perIterate = 100, 100
	bytes := e.bytes()
	for _, own := range e.own {
		if own.rule != nil {
			bytes += perCharacterOfRule * len(own.rule.Source)
		} else {
			bytes += perIterate * len(own.path.W)
		}
	}
	if e.View.Pin != nil {
		bytes += e.View.Pin.Bytes()
	}
	return bytes
}

// bytes estimates what a landscape holds once its derivatives, minima and outline have been made.
func (l *Landscape) bytes() int {
	const fixed, perOperation, perRow = 48 << 10, 500, 100
	operations, rows := l.constraintOperations(), 0
	if l.formula != nil {
		operations += l.formula.Operations()
	}
	if l.Data != nil {
		operations += l.Data.operations
	}
	if samples := l.Surface.Samples; samples != nil {
		rows = len(samples.Train) + len(samples.Validation)
	}
	return fixed + perOperation*operations + perRow*rows
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	c := &Cache{landscapes: memo.New(landscapeBytes, (*Landscape).bytes)}
	c.rules, _ = lru.New[[2]string, *rule.Typed](64) // only a size below one is refused
	c.paths, _ = lru.New[string, *iterates.Path](8)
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

func (c *Cache) path(points string) (*iterates.Path, error) {
	if c == nil {
		return iterates.Parse(points)
	}
	if p, ok := c.paths.Get(points); ok {
		return p, nil
	}
	p, err := iterates.Parse(points)
	if err == nil {
		c.paths.Add(points, p)
	}
	return p, err
}

func (r Reader) landscape(q *query) (*Landscape, error) {
	if r.Cache == nil {
		return r.buildLandscape(q)
	}
	key := cacheKey(q, r.FillLetters)
	if l, ok := r.Cache.landscapes.Peek(key); ok {
		return l, nil
	}
	if typed := q.has("f") || q.hasData() || len(q.lists["st"]) > 0; typed && r.Reserve != nil {
		free, err := r.Reserve()
		if err != nil {
			return nil, err
		}
		defer free()
	}
	// It looks again first: while this reader waited, another may have built the same.
	return r.Cache.landscapes.GetAlone(key, func() (*Landscape, error) { return r.buildLandscape(q) })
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
