package limit

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"
)

var garbage []byte

func TestOnlyLiveDataCounts(t *testing.T) {
	runtime.GC()
	ctx := WithHeap(t.Context(), int64(heapInUse())+8*megabyte)
	garbage = make([]byte, 32*megabyte)
	if err := Check(ctx); !errors.Is(err, ErrMemory) || !errors.Is(err, errors.ErrUnsupported) || len(garbage) == 0 {
		t.Errorf("with a full heap: %v", err)
	}
	if err := errors.Join(Step(ctx, 0), Reserve(ctx, 1000, 8)); err != nil {
		t.Errorf("small work is refused: %v", err)
	}
	garbage = nil
	if err := Reserve(ctx, 4, megabyte); err != nil {
		t.Errorf("garbage counts: %v", err)
	}
	for _, count := range []int{16, math.MaxInt} {
		if err := Reserve(ctx, count, megabyte); !errors.Is(err, ErrMemory) {
			t.Errorf("%d megabytes: %v", count, err)
		}
	}
}

func TestEachCheckSeesTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for i, err := range []error{Check(ctx), Step(ctx, 0), Reserve(ctx, 1, 1), Reserve(ctx, math.MaxInt, 8)} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("check %d: %v", i, err)
		}
	}
}
