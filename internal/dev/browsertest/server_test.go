package browsertest

import (
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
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
		if strings.HasSuffix(r.URL.Path, blankPath) {
			serveBlank(w)
		} else {
			(*s.handler.Load()).ServeHTTP(w, r)
		}
	}))
	if *static {
		s.URL += sitePath
	}
	return s
}

var shared *server

// sharedServer has the same address for all tests, so that the browser fetches and compiles
// the page only once. A test that asks twice wants other storage, and gets another address.
func sharedServer(t *testing.T) *server {
	switch {
	case shared == nil:
		shared = newServer(t)
	case shared.t == t:
		return newServer(t)
	default:
		shared.t = t
		shared.restart()
	}
	return shared
}

const blankPath = "/blank"

// blank is the address of an empty page, where a tab waits between tests.
func (s *server) blank() string { return s.URL + blankPath }

func serveBlank(w http.ResponseWriter) {
	if !*static {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin") // as the page has, so that they share a process
	}
	_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`)
}

// cached lets the browser keep the page's scripts, styles and program. Fetching those
// seventy files takes more work than most tests do.
func cached(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) != "" {
			w = cacheable{w}
		}
		handler.ServeHTTP(w, r)
	})
}

type cacheable struct{ http.ResponseWriter }

func (c cacheable) WriteHeader(status int) {
	c.Header().Set("Cache-Control", "max-age=3600")
	c.ResponseWriter.WriteHeader(status)
}

func (s *server) serve(handler http.Handler) { s.handler.Store(&handler) }

func (s *server) restart() {
	if *static {
		s.serve(onlineOnly(cached(webSpace(siteFolder(s.t)))))
	} else {
		s.serve(cached(web.NewHandler(web.Options{})))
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
