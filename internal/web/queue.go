package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/clausal-sat/clausal/internal/web/api"
)

const (
	// maxBody has room for a student's CNF of a 16x16 grid.
	maxBody = 4 * megabyte
	// maxWaiting has room for a lecture hall.
	maxWaiting = 200
	// Bodies larger than smallBody may take bodyPool bytes together. The small
	// ones are bounded well enough by their number.
	smallBody, bodyPool = 64 << 10, 64 * megabyte
	// maxTransfer is the time to send a request, or to take its answer.
	maxTransfer = time.Minute
)

func busy() api.Reply {
	return api.Failure(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
}

// A route does the work of a request, within its claim on the memory.
type route func(ctx context.Context, body []byte, c *claim) api.Reply

// A queue gives requests their turn to work, in order of arrival, as far as
// there is memory for them.
type queue struct {
	admitted, bodies, working *semaphore.Weighted
	memory                    memory
	ceiling                   int64
	timeout                   time.Duration
}

func newQueue(jobs int, timeout time.Duration) *queue {
	return &queue{
		admitted: semaphore.NewWeighted(int64(jobs + maxWaiting)),
		bodies:   semaphore.NewWeighted(bodyPool),
		working:  semaphore.NewWeighted(int64(jobs)),
		memory:   newMemory(),
		ceiling:  api.MaxHeap,
		timeout:  timeout,
	}
}

func (q *queue) serve(r route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		c := &claim{memory: q.memory}
		defer c.release() // not before the answer is written, because that is memory too

		// A client that stalls must not keep its place. The deadlines are lifted
		// by net/http once the body is read and the answer is written.
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(maxTransfer))
		request.Body = http.MaxBytesReader(w, request.Body, maxBody)
		begun := false
		write := func(reply api.Reply) {
			_ = control.SetWriteDeadline(time.Now().Add(maxTransfer))
			if begun {
				_ = reply.Write(w) // the status has gone out with an interim answer
			} else {
				send(w, reply)
			}
			begun = true
		}
		if request.Header.Get("Accept") == "application/x-ndjson" {
			request = request.WithContext(api.WithInterim(request.Context(), func(interim api.Reply) {
				write(interim)
				_ = control.Flush()
			}))
		}
		write(q.run(request, r, c))
	})
}

func (q *queue) run(request *http.Request, r route, c *claim) api.Reply {
	if !q.admitted.TryAcquire(1) {
		return busy()
	}
	defer q.admitted.Release(1)
	size := request.ContentLength
	if size < 0 || size > maxBody {
		size = maxBody
	}
	if size > smallBody {
		if !q.bodies.TryAcquire(size) {
			return busy()
		}
		defer q.bodies.Release(size)
	}

	// Read before waiting: net/http notices a closed tab only after the body.
	body := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := body.ReadFrom(request.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return api.Failure(http.StatusRequestEntityTooLarge, "a request may hold at most %d MiB", maxBody/megabyte)
	}
	if err != nil {
		return brokenOff(err)
	}
	for {
		if err := c.await(request.Context()); err != nil {
			return brokenOff(err)
		}
		if reply := q.work(request.Context(), r, c, body.Bytes()); !errors.Is(reply.Err, api.ErrNoRoom) {
			return reply
		}
	}
}

func brokenOff(err error) api.Reply {
	return api.Failure(http.StatusBadRequest, "the request was broken off: %v", err)
}

func (q *queue) work(ctx context.Context, r route, c *claim, body []byte) api.Reply {
	if err := q.working.Acquire(ctx, 1); err != nil {
		return brokenOff(err)
	}
	defer q.working.Release(1)

	return api.Within(ctx, q.timeout, q.ceiling, func(ctx context.Context) api.Reply { return r(ctx, body, c) })
}
