package web

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/clausal-sat/clausal/internal/web/api"
)

// Light and heavy requests draw on separate pools, so that a lecture hall's
// hints never wait behind somebody's huge formula.
const (
	megabyte = 1 << 20

	mostLight = 48 * megabyte
	lightPool = 192 * megabyte
	heavyPool = api.MaxMemory
)

// memory is what all requests share.
type memory struct{ light, heavy *semaphore.Weighted }

func newMemory() memory {
	return memory{semaphore.NewWeighted(lightPool), semaphore.NewWeighted(heavyPool)}
}

func (m memory) poolFor(bytes int64) *semaphore.Weighted {
	if bytes <= mostLight {
		return m.light
	}
	return m.heavy
}

// A claim is one request's part of the memory.
type claim struct {
	memory
	held int64
	// stage counts the reservations of this try.
	stage int
	// An earlier try was refused floor bytes at this stage. The claim stays that
	// large until then, so that each try gets further than the last.
	floor        int64
	refusedStage int
}

// resize sets the bytes that the request holds. If they are in use, its work ends, and the
// queue starts it again once they are free. Waiting in place would hold on to the stages
// before, and two requests could then wait for each other for ever.
func (c *claim) resize(wanted int) error {
	bytes := int64(wanted)
	if c.stage++; c.stage <= c.refusedStage {
		bytes = max(bytes, c.floor)
	}
	pool := c.poolFor(bytes)
	if pool == c.poolFor(c.held) && bytes <= c.held {
		pool.Release(c.held - bytes)
		c.held = bytes
		return nil
	}
	if c.release(); !pool.TryAcquire(bytes) {
		c.floor, c.refusedStage = bytes, c.stage
		return api.ErrNoRoom
	}
	c.held = bytes
	return nil
}

// await waits for the memory that was refused, if any was.
func (c *claim) await(ctx context.Context) error {
	c.release()
	if c.stage = 0; c.floor == 0 {
		return nil
	}
	if err := c.poolFor(c.floor).Acquire(ctx, c.floor); err != nil {
		return err
	}
	c.held = c.floor
	return nil
}

func (c *claim) release() {
	c.poolFor(c.held).Release(c.held)
	c.held = 0
}
