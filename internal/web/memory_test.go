package web

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/web/api"
)

// Each request holds the megabytes that its body names for a second.
func TestRequestsWaitForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inUse atomic.Int64
		handler := newQueue(4, time.Minute).serve(func(_ context.Context, body []byte, c *claim) api.Reply {
			megabytes, _ := strconv.Atoi(string(body))
			if err := c.resize(megabytes * megabyte); err != nil {
				return replyOf(err)
			}
			defer inUse.Add(-int64(megabytes))
			if inUse.Add(int64(megabytes))*megabyte > lightPool+heavyPool {
				t.Errorf("%d MB are in use", inUse.Load())
			}
			time.Sleep(time.Second)
			return replyOf(nil)
		})
		var clients sync.WaitGroup
		for i := range 60 {
			clients.Go(func() {
				megabytes := []int{380, 200, 60}[i%3]
				if got := post(handler, "/", strconv.Itoa(megabytes)).Code; got != http.StatusOK {
					t.Errorf("%d MB: status %d", megabytes, got)
				}
			})
		}
		time.Sleep(3 * time.Second)
		start := time.Now()
		if got := post(handler, "/", "1").Code; got != http.StatusOK || time.Since(start) > 2*time.Second {
			t.Errorf("a light request got status %d after %v", got, time.Since(start))
		}
		clients.Wait()
	})
}

func TestLargeBodiesDoNotPileUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newQueue(1, time.Minute).serve(func(context.Context, []byte, *claim) api.Reply {
			time.Sleep(time.Second)
			return replyOf(nil)
		})
		var clients sync.WaitGroup
		var refused atomic.Int32
		body := strings.Repeat(" ", maxBody)
		for range bodyPool/maxBody + 3 {
			clients.Go(func() {
				if post(handler, "/", body).Code == http.StatusServiceUnavailable {
					refused.Add(1)
				}
			})
		}
		if clients.Wait(); refused.Load() != 3 {
			t.Errorf("%d were refused", refused.Load())
		}
	})
}

func TestWorkEndsAtTheCeiling(t *testing.T) {
	q := newQueue(1, time.Minute)
	q.ceiling = 1
	response := post(q.serve(func(ctx context.Context, _ []byte, _ *claim) api.Reply {
		return replyOf(limit.Check(ctx))
	}), "/", "")
	if response.Code != http.StatusServiceUnavailable || !strings.Contains(response.Body.String(), "short of memory") {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}
