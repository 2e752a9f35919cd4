package web

import (
	"context"
	"encoding/json"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Each request reads, and then holds the megabytes that its body names for a second.
func TestRequestsWaitForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inUse atomic.Int64
		handler := newQueue(4, time.Minute).serve(typed(func(ctx context.Context, megabytes int) (any, error) {
			if err := reserve(ctx, megabytes*megabyte); err != nil {
				return nil, err
			}
			defer inUse.Add(-int64(megabytes))
			if inUse.Add(int64(megabytes))*megabyte > lightPool+heavyPool {
				t.Errorf("%d MB are in use", inUse.Load())
			}
			time.Sleep(time.Second)
			return nil, nil
		}))
		var clients sync.WaitGroup
		for i := range 60 {
			clients.Go(func() {
				megabytes, want := []int{380, 200, 60, 385}[i%4], http.StatusOK
				if megabytes*megabyte > heavyPool {
					want = http.StatusUnprocessableEntity
				}
				if got := post(handler, "/", strconv.Itoa(megabytes)).Code; got != want {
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
		handler := newQueue(1, time.Minute).serve(func(context.Context, []byte) (any, error) {
			time.Sleep(time.Second)
			return nil, nil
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
	response := post(q.serve(func(ctx context.Context, _ []byte) (any, error) {
		runtime.GC() // which measures the heap
		<-ctx.Done()
		return nil, ctx.Err()
	}), "/", "")
	if response.Code != http.StatusServiceUnavailable || !strings.Contains(response.Body.String(), "short of memory") {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}

func TestHugeProblemsAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	sandwiches := "size: 25\n"
	for line := range 25 {
		sandwiches += strings.ReplaceAll("sandwich: 100 r#\nsandwich: 100 c#\n", "#", strconv.Itoa(line+1))
	}
	renban := "renban:"
	for column := range 40 {
		renban += " r1c" + strconv.Itoa(column+1)
	}
	handler := NewHandler(Options{})
	for _, c := range []struct {
		route   string
		request object
	}{
		{"dimacs", object{"puzzle": sandwiches}},
		{"clauses", object{"puzzle": sandwiches, "encoding": "extended"}},
		{"check", object{"puzzle": "size: 64\n" + strings.Repeat(renban+"\n", 500)}},
		{"trace", object{"puzzle": "size: 36", "encoding": "extended", "amo": "pairwise"}},
		{"answer", object{"puzzle": "p cnf 4194304 1\n1 0\n"}},
		{"answer", object{"puzzle": "clausal 1\natom p(1..1000, 1..1000)"}},
		{"grade", object{"exercise": "sudoku-4", "data": []byte("p cnf 4194304 1\n1 0\n")}},
		{"grade", object{"exercise": "sudoku-36", "data": []byte("1 0\n")}},
	} {
		body, _ := json.Marshal(c.request)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		response := post(handler, "/api/v1/"+c.route, string(body))
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; response.Code != http.StatusUnprocessableEntity || spent > 100*megabyte {
			t.Errorf("%s %.60s: %d MB, and then %d %.200s", c.route, body, spent/megabyte, response.Code, response.Body)
		}
	}
}
