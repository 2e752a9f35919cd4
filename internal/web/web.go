// Package web serves the game and the lab: an embedded page, and the routes of
// package api, through which it reaches the rules. The server keeps no state.
// Each request carries its puzzle as text, and games are saved in the browser.
package web

import (
	"cmp"
	"context"
	"embed"
	"io/fs"
	"net/http"
	"runtime"
	"time"

	"github.com/clausal-sat/clausal/internal/web/api"
)

//go:embed static
var embedded embed.FS

// Page returns the files of the page.
func Page() fs.FS {
	static, _ := fs.Sub(embedded, "static") // fails only for a malformed name
	return static
}

// DefaultTimeout is how long one request may work, unless Options say otherwise.
const DefaultTimeout = api.DefaultTimeout

// Options say whom a server answers, and how much work it does for them.
type Options struct {
	// Hosts are the names that it answers to, besides localhost.
	Hosts []string
	// Public makes it answer to any IP address, and not only to loopback.
	Public bool
	// Timeout limits the work on one request. Waiting for a turn does not count.
	Timeout time.Duration
	// Jobs is how many requests are worked on at once. The default is several
	// for each core, so that a few hard puzzles do not hold up the easy ones.
	Jobs int
}

// NewHandler returns the handler of the page and of the API.
func NewHandler(o Options) http.Handler {
	q := newQueue(cmp.Or(o.Jobs, 4*runtime.GOMAXPROCS(0)), cmp.Or(o.Timeout, DefaultTimeout))
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(Page()))
	mux.Handle("GET /api/", http.HandlerFunc(noRoute))
	mux.Handle("POST /api/", http.HandlerFunc(noRoute))
	for _, name := range api.Routes() {
		mux.Handle("POST /api/v1/"+name, q.serve(func(ctx context.Context, body []byte, c *claim) api.Reply {
			return api.Call(api.WithReserve(ctx, c.resize), name, body)
		}))
	}
	return o.guard(mux)
}

func noRoute(w http.ResponseWriter, _ *http.Request) {
	send(w, api.Failure(http.StatusNotFound, "no such route: the API takes POST requests under /api/v1/"))
}

func send(w http.ResponseWriter, reply api.Reply) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	_ = reply.Write(w) // it fails only when the client has gone
}
