package batch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func upTo(n int, taken *atomic.Int64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
			taken.Add(1)
		}
	}
}

func TestStepsKeepTheInputOrder(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		var got, want [][2]int
		steps := func(input int) int { return input * 37 % (3 * heldPerTask) }
		for input := range 300 {
			for step := range steps(input) {
				want = append(want, [2]int{input, step})
			}
		}
		err := Run(t.Context(), Options{Workers: workers}, upTo(300, new(atomic.Int64)), func(_ context.Context, task *Task, input int) {
			for step := range steps(input) {
				runtime.Gosched()
				task.InOrder(func() error { got = append(got, [2]int{input, step}); return nil })
			}
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%d workers: out of order, %v", workers, err)
		}
	}
}

func TestASlowInputBoundsTheReadAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var taken atomic.Int64
		err := Run(t.Context(), Options{Workers: 2}, upTo(10_000, &taken), func(_ context.Context, _ *Task, input int) {
			if input == 0 {
				synctest.Wait()
				if taken.Load() > 2*aheadPerWorker {
					t.Errorf("read %d inputs ahead", taken.Load())
				}
			}
		})
		if err != nil || taken.Load() != 10_000 {
			t.Errorf("read %d inputs, %v", taken.Load(), err)
		}
	})
}

func TestAFailedStepStopsTheRunWhileInputIsAwaited(t *testing.T) {
	full, more := errors.New("disk full"), make(chan struct{})
	defer close(more)
	inputs := func(yield func(int) bool) {
		yield(0)
		<-more
	}
	err := Run(t.Context(), Options{Workers: 3}, inputs, func(_ context.Context, task *Task, _ int) {
		task.InOrder(func() error { return full })
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestIdleLetsAFeederWaitForEachAnswer(t *testing.T) {
	flushed, answers := make(chan struct{}, 1), 0
	inputs := func(yield func(int) bool) {
		for i := 0; i < 20 && yield(i); i++ {
			<-flushed
		}
	}
	idle := func() error { flushed <- struct{}{}; return nil }
	err := Run(t.Context(), Options{Workers: 2, Idle: idle}, inputs, func(_ context.Context, task *Task, _ int) {
		task.InOrder(func() error { answers++; return nil })
	})
	if err != nil || answers != 20 {
		t.Errorf("%d answers, %v", answers, err)
	}
}

func TestAFileAppearsWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		text   string
		commit bool
		want   string
	}{{"old", true, "old"}, {"half", false, "old"}, {"new", true, "new"}} {
		file, err := Create(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err = file.Write([]byte(c.text)); err == nil && c.commit {
			err = file.Commit()
		}
		file.Discard()
		got, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(got) != c.want || len(entries) != 1 {
			t.Errorf("after %q: %q among %d files, %v", c.text, got, len(entries), err)
		}
	}
}
