package sudoku

import "sync"

// A cache keeps what many puzzles share. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	// most is how many values it holds before it starts afresh.
	most  int
	mutex sync.RWMutex
	known map[K]V
}

// get returns the value of a key, and builds it if need be. It keeps no failure.
func (c *cache[K, V]) get(key K, build func() (V, error)) (V, error) {
	c.mutex.RLock()
	value, found := c.known[key]
	c.mutex.RUnlock()
	if found {
		return value, nil
	}
	value, err := build()
	if err != nil {
		return value, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.known == nil || len(c.known) >= c.most {
		c.known = map[K]V{}
	}
	c.known[key] = value
	return value, nil
}
