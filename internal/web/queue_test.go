package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/clausal-sat/clausal/internal/web/api"
)

func post(handler http.Handler, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("POST", "http://localhost"+path, strings.NewReader(body)))
	return response
}

func replyOf(err error) api.Reply {
	if err != nil {
		return api.Reply{Status: http.StatusUnprocessableEntity, Err: err}
	}
	return api.Reply{Status: http.StatusOK}
}

// The clock in a synctest bubble is simulated.
func TestQueueLimitsWorkAndWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var working, answered, refused atomic.Int32
		handler := newQueue(3, 2*time.Second).serve(func(ctx context.Context, _ []byte, _ *claim) api.Reply {
			defer working.Add(-1)
			if working.Add(1) > 3 {
				t.Error("more than 3 requests are worked on at once")
			}
			time.Sleep(time.Second)
			return replyOf(ctx.Err()) // the long wait for a turn must not count
		})
		var clients sync.WaitGroup
		for range 3 + maxWaiting + 5 {
			clients.Go(func() {
				switch post(handler, "/", "").Code {
				case http.StatusOK:
					answered.Add(1)
				case http.StatusServiceUnavailable:
					refused.Add(1)
				}
			})
		}
		clients.Wait()
		if answered.Load() != 3+maxWaiting || refused.Load() != 5 {
			t.Errorf("%d answered and %d refused", answered.Load(), refused.Load())
		}
	})
}

func TestQueueGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		response := post(newQueue(1, time.Minute).serve(func(ctx context.Context, _ []byte, _ *claim) api.Reply {
			<-ctx.Done()
			return replyOf(ctx.Err())
		}), "/", "")
		if response.Code != http.StatusGatewayTimeout || !strings.Contains(response.Body.String(), "gave up after 1m0s") {
			t.Errorf("got %d %s", response.Code, response.Body)
		}
	})
}

func TestWorkStopsWhenTheClientGoes(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	stopped := make(chan error)
	server := httptest.NewServer(newQueue(1, time.Minute).serve(func(ctx context.Context, _ []byte, _ *claim) api.Reply {
		leave()
		<-ctx.Done()
		stopped <- ctx.Err()
		return replyOf(ctx.Err())
	}))
	defer server.Close()
	request, _ := http.NewRequestWithContext(ctx, "POST", server.URL, strings.NewReader("{}"))
	if _, err := server.Client().Do(request); !errors.Is(err, context.Canceled) {
		t.Errorf("the client got %v", err)
	}
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the work ended with %v", err)
	}
}

func TestBodyLimit(t *testing.T) {
	if response := post(NewHandler(Options{}), "/api/v1/read", strings.Repeat(" ", maxBody)+"{}"); response.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}

func TestThirtyStudentsAtOnce(t *testing.T) {
	server := httptest.NewServer(NewHandler(Options{Jobs: 2}))
	defer server.Close()
	var catalog struct {
		Levels []struct {
			Number int
			Puzzle string
		}
	}
	if err := json.Unmarshal(post(NewHandler(Options{}), "/api/v1/catalog", "{}").Body.Bytes(), &catalog); err != nil {
		t.Fatal(err)
	}
	var students sync.WaitGroup
	for _, level := range catalog.Levels[:30] {
		students.Go(func() {
			body, _ := json.Marshal(map[string]string{"puzzle": level.Puzzle})
			for _, route := range []string{"check", "hint", "clauses", "trace"} {
				response, err := server.Client().Post(server.URL+"/api/v1/"+route, "application/json", strings.NewReader(string(body)))
				if err != nil {
					t.Error(err)
					return
				}
				if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
					t.Errorf("level %d, %s: status %d", level.Number, route, response.StatusCode)
				}
			}
		})
	}
	students.Wait()
}
