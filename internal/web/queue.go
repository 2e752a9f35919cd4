package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxBody has room for a student's CNF of a 16x16 grid.
	maxBody = 4 << 20
	// maxWaiting has room for a lecture hall, and bounds the bodies in memory.
	maxWaiting = 200
	// maxTransfer is the time to send a request, or to take its answer.
	maxTransfer = time.Minute
)

// A queue gives requests their turn to work, in order of arrival.
type queue struct {
	admitted, working *semaphore.Weighted
	timeout           time.Duration
}

func newQueue(jobs int, timeout time.Duration) *queue {
	return &queue{semaphore.NewWeighted(int64(jobs + maxWaiting)), semaphore.NewWeighted(int64(jobs)), timeout}
}

func (q *queue) serve(r route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		// A client that stalls must not keep its place. The deadlines are lifted
		// by net/http once the body is read and the answer is written.
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(maxTransfer))
		answer, err := q.run(request.Context(), r, http.MaxBytesReader(w, request.Body, maxBody))
		_ = control.SetWriteDeadline(time.Now().Add(maxTransfer))
		if err != nil {
			writeError(w, err)
			return
		}
		writeJSON(w, http.StatusOK, answer)
	})
}

func (q *queue) run(ctx context.Context, r route, body io.Reader) (any, error) {
	if !q.admitted.TryAcquire(1) {
		return nil, refuse(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
	}
	defer q.admitted.Release(1)

	// Read before waiting: net/http notices a closed tab only after the body.
	request, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	if err := q.working.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer q.working.Release(1)

	ctx, cancel := context.WithTimeout(ctx, q.timeout)
	defer cancel()
	answer, err := r(ctx, request)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, refuse(http.StatusGatewayTimeout, "gave up after %v: %v", q.timeout, err)
	}
	return answer, err
}
