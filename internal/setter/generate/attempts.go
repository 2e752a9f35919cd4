package generate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math/rand/v2"
	"sync"

	"github.com/clausal-sat/clausal/internal/lists"
)

// outcomes yields the outcome of attempt 0, 1, 2 and so on without end, while
// up to jobs of them run at once. Once ctx has ended, they are its error.
func outcomes(ctx context.Context, try attempt, jobs int) iter.Seq[outcome] {
	guarded := func(ctx context.Context, number int) outcome {
		if err := ctx.Err(); err != nil {
			return outcome{err: err}
		}
		return try(ctx, number)
	}
	if jobs > 1 {
		return inParallel(ctx, guarded, jobs)
	}
	return func(yield func(outcome) bool) {
		number := 0
		for yield(guarded(ctx, number)) {
			number++
		}
	}
}

// inParallel gives worker w the attempts w, w+jobs, w+2*jobs and so on, and
// reads from the workers in turn.
func inParallel(ctx context.Context, try attempt, jobs int) iter.Seq[outcome] {
	const lead = 16 // how far a worker may run ahead of a slow attempt
	return func(yield func(outcome) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		unread := make(chan struct{})
		defer close(unread)
		results := make([]chan outcome, jobs)
		for w := range results {
			results[w] = make(chan outcome, lead)
			workers.Go(func() {
				for number := w; ; number += jobs {
					select {
					case results[w] <- try(ctx, number):
					case <-unread:
						return
					}
				}
			})
		}
		number := 0
		for yield(<-results[number%jobs]) {
			number++
		}
	}
}

// randomFor returns the random numbers of one attempt. ChaCha8 keeps the streams
// of neighbouring seeds and attempts unrelated.
func randomFor(seed uint64, number int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(number))
	return rand.New(rand.NewChaCha8(key))
}

// shuffled returns a copy of a list in random order.
func shuffled[T any](random *rand.Rand, list []T) []T {
	return lists.Map(random.Perm(len(list)), func(i int) T { return list[i] })
}

// identify returns a short stand-in for a puzzle's text.
func identify(text string) [16]byte {
	sum := sha256.Sum256([]byte(text))
	return [16]byte(sum[:])
}
