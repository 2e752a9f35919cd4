// Package limit stops work that has run out of time or of memory.
//
// The Go runtime cannot recover from an allocation that fails, so a stage asks first. It
// calls [Step] or [Check] as it goes, and [Reserve] before it allocates much at once.
// What is measured is the heap of the whole process, so no stage has to know what the
// stages before it, or beside it, still hold.
package limit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"sync"
)

const megabyte = 1 << 20

// ErrMemory is wrapped by the error for work that does not fit. That error also wraps
// [errors.ErrUnsupported], as do those of all other limits.
var ErrMemory = errors.New("not enough memory")

// Err returns the context's error. A search that may go on for long asks here, or by Check
// or Step, because in a browser that is the only time at which a deadline can pass.
func Err(ctx context.Context) error {
	yield()
	return ctx.Err()
}

// Check returns the context's error if it has ended, and ErrMemory if the heap is full.
// It takes about as long as a few allocations.
func Check(ctx context.Context) error { return check(ctx, 0) }

// Step is Check for step i of a loop, counted from 0. It looks at the heap only once in a
// thousand steps, so each should allocate no more than some kilobytes.
func Step(ctx context.Context, i int) error {
	const stepsPerCheck = 1024
	if (i+1)%stepsPerCheck != 0 {
		return ctx.Err()
	}
	return Check(ctx)
}

// Reserve is Check for a stage that is about to allocate count things of so many bytes
// each. Less than a megabyte is granted without a look at the heap.
func Reserve(ctx context.Context, count, bytesEach int) error {
	bytes := float64(count) * float64(bytesEach) // an int could overflow
	if bytes < megabyte {
		return ctx.Err()
	}
	return check(ctx, bytes)
}

// alwaysFits spares a small problem the system calls of Heap.
const alwaysFits = 16 * megabyte

func check(ctx context.Context, more float64) error {
	if err := Err(ctx); err != nil {
		return err
	}
	needed := heapInUse() + more
	allowed, isSet := ctx.Value(heapKey{}).(int64)
	if !isSet {
		if needed <= alwaysFits {
			return nil
		}
		allowed = Heap()
	}
	// Some of the heap is garbage. The extra eighth keeps a heap that is nearly full
	// from being collected at every call.
	if needed <= float64(allowed)*9/8 {
		return nil
	}
	runtime.GC()
	if heapInUse()+more <= float64(allowed) {
		return nil
	}
	return fmt.Errorf("%w: this takes more than the %d MB that it can have here: %w", ErrMemory, allowed/megabyte, errors.ErrUnsupported)
}

func heapInUse() float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}

// noCap stands for a limit that is not set. It leaves room for the arithmetic on it.
const noCap = math.MaxInt64 / 2

// Heap returns the bytes that the system allows for live data.
func Heap() int64 { return heap() }

var heap = sync.OnceValue(func() int64 { return max(allowance(), alwaysFits) })

type heapKey struct{}

// WithHeap returns a context under which live data may take at most so many bytes.
func WithHeap(ctx context.Context, bytes int64) context.Context {
	return context.WithValue(ctx, heapKey{}, min(bytes, Heap()))
}
