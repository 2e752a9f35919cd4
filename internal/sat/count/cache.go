package count

import (
	"math/big"

	"github.com/clausal-sat/clausal/internal/limit"
)

const (
	// maxCache is the most bytes that cached counts may take, or a third of the heap if
	// that is less. Then the older half goes.
	maxCache = 512 << 20
	// entryOverhead is about what an entry takes beside its key and its digits.
	entryOverhead = 120
)

// A cache holds the counts of components, in the order in which they were found.
type cache struct {
	counts  map[string]*big.Int
	keys    []string
	dropped int // how many keys stood before those
	bytes   int
}

func (c *cache) put(key string, count *big.Int) {
	if c.counts == nil {
		c.counts = map[string]*big.Int{}
	}
	c.counts[key], c.keys = count, append(c.keys, key)
	if c.bytes += size(key, count); int64(c.bytes) > min(maxCache, limit.Heap()/3) {
		half := (len(c.keys) + 1) / 2
		c.remove(c.keys[:half])
		c.keys, c.dropped = c.keys[half:], c.dropped+half
	}
}

func size(key string, count *big.Int) int { return entryOverhead + len(key) + count.BitLen()/8 }

// mark returns the moment to which forget goes back.
func (c *cache) mark() int { return c.dropped + len(c.keys) }

func (c *cache) forget(mark int) {
	kept := max(0, mark-c.dropped)
	c.remove(c.keys[kept:])
	c.keys = c.keys[:kept]
}

func (c *cache) remove(keys []string) {
	for _, key := range keys {
		c.bytes -= size(key, c.counts[key])
		delete(c.counts, key)
	}
	clear(keys)
}
