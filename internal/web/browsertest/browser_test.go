package browsertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/web"
)

// All tests share one browser, which the first of them starts.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.ctx != nil {
		_ = chromedp.Cancel(chromium.ctx)
	}
}

func sharedBrowser(t *testing.T) context.Context {
	path := testenv.Program(t, "chromium")
	chromium.once.Do(func() {
		chromium.ctx, _ = chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root cannot have the sandbox
		))
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.ctx
}

// A server is the real handler, which a test can swap for another.
type server struct {
	*httptest.Server
	handler atomic.Pointer[http.Handler]
}

func newServer(t *testing.T) *server {
	s := new(server)
	s.restart()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*s.handler.Load()).ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) use(handler http.Handler) { s.handler.Store(&handler) }

func (s *server) restart() { s.use(web.NewHandler(web.Options{})) }

// goAway drops every connection, but keeps the port from other programs.
func (s *server) goAway() {
	s.use(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
}
