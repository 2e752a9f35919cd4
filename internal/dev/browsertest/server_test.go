package browsertest

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/clausal-sat/clausal/internal/web"
)

// A server is the real handler, which a test can swap for another.
type server struct {
	*httptest.Server
	handler atomic.Pointer[http.Handler]
}

// newServer keeps its port until all tests are done, so that no later test finds its storage.
func newServer() *server {
	s := new(server)
	s.restart()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*s.handler.Load()).ServeHTTP(w, r)
	}))
	return s
}

func (s *server) use(handler http.Handler) { s.handler.Store(&handler) }

func (s *server) restart() { s.use(web.NewHandler(web.Options{})) }

// goAway drops every connection, but keeps the port from other programs.
func (s *server) goAway() {
	s.use(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
}
