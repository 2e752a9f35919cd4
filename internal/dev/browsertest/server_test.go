package browsertest

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/web"
)

var static = flag.Bool("static", false, "test the static site, in place of the server of clausal play")

// site is the static site, which the first test that needs it builds.
var site struct {
	once   sync.Once
	folder string
	err    error
}

func siteFolder(t *testing.T) string {
	site.once.Do(func() {
		if site.folder, site.err = os.MkdirTemp("", "clausal-site-"); site.err == nil {
			build := exec.Command(testenv.Program(t, "go"), "run", "./cmd/site", site.folder)
			build.Dir, build.Stderr = testenv.Root(t), os.Stderr
			site.err = build.Run()
		}
	})
	must(t, site.err)
	return site.folder
}

// sitePath is where the static site is on its web space.
const sitePath = "/~lecturer/logic"

func webSpace(folder string) http.Handler {
	files := http.StripPrefix(sitePath, http.FileServer(http.Dir(folder)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "application/octet-stream") // as an old server would
		}
		files.ServeHTTP(w, r)
	})
}

// onlineOnly empties the service worker, which would copy the whole site once for every test.
func onlineOnly(files http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Service-Worker") == "script" {
			w.Header().Set("Content-Type", "text/javascript")
		} else {
			files.ServeHTTP(w, r)
		}
	})
}

// A server is the real handler, which a test can swap for another, or else a plain web space.
type server struct {
	*httptest.Server
	t       *testing.T
	handler atomic.Pointer[http.Handler]
}

// newServer keeps its port until all tests are done, so that no later test finds its storage.
func newServer(t *testing.T) *server {
	s := &server{t: t}
	s.restart()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*s.handler.Load()).ServeHTTP(w, r)
	}))
	if *static {
		s.URL += sitePath
	}
	return s
}

func (s *server) serve(handler http.Handler) { s.handler.Store(&handler) }

func (s *server) restart() {
	if *static {
		s.serve(onlineOnly(webSpace(siteFolder(s.t))))
	} else {
		s.serve(web.NewHandler(web.Options{}))
	}
}

// use puts a handler in the place of the API's.
func (s *server) use(handler http.Handler) {
	if *static {
		s.t.Skip("the rest is about the server's API")
	}
	s.serve(handler)
}

// away drops every connection, but keeps the port from other programs.
var away = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

func (s *server) goAway() { s.use(away) }
